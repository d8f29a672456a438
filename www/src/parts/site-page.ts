import { LitElement } from "lit";
import {
  changedKeys,
  defaultsOf,
  linkTo,
  type Normalized,
  readSettings,
  type Schema,
  withChanges,
} from "../settings/link.js";
import { noticeBar, onNotice } from "./notices.js";

/** A page of the site. It lets go of all its work when it leaves the document. */
export abstract class Page extends LitElement {
  /** Told the link that reproduces the view, after every change to it. */
  onLink = (_link: string) => {};
  protected readonly refresh = () => this.requestUpdate();

  /** Scrolls to a part of the page once it is drawn, and gives it the focus. */
  protected readonly goTo = async (selector: string) => {
    await this.updateComplete;
    const part = this.querySelector<HTMLElement>(selector);
    part?.setAttribute("tabindex", "-1");
    part?.focus({ preventScroll: true });
    part?.scrollIntoView({ block: "nearest" });
  };

  constructor() {
    super();
    onNotice(this, (notice) => this.notify(notice));
  }

  /** Shows what a link's parameters ask for, with the router's own remarks on the link. */
  abstract open(link: string, remarks: readonly string[]): void;

  protected abstract notify(notice: string): void;

  /** No shadow root: the site's style sheets apply. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** A cancelled call still reports, though what it would show is already freed. */
  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }
}

/**
 * A page that starts its work again when its settings change. It knows nothing of the address: the
 * router makes the history entries, and calls `open` for Back and Forward.
 */
export abstract class SitePage<Settings extends object> extends Page {
  protected settings: Settings;
  protected notices: readonly string[] = [];
  /**
   * The settings that leave the work as it is, such as the question and the view. A link that
   * differs in no others is applied without `stop` and `start`, and `restored` is called.
   */
  protected readonly adjustable: readonly (keyof Settings)[] = [];
  #started = false;
  readonly #schema: Schema<Settings>;

  constructor(schema: Schema<Settings>) {
    super();
    this.#schema = schema;
    this.settings = defaultsOf(schema);
  }

  open(link: string, remarks: readonly string[]): void {
    const read = readSettings(link, this.#schema);
    const { settings, notices } = this.normalized(read.settings);
    const checked = { settings, notices: [...remarks, ...read.notices, ...notices] };
    const changed = changedKeys(this.linked, settings);
    if (!this.#started || changed.some((key) => !this.adjustable.includes(key))) {
      this.#restart(checked);
      return;
    }
    this.notices = checked.notices;
    // Equal values keep their identity, by which pages know that their work still holds.
    const changes = Object.fromEntries(changed.map((key) => [key, settings[key]]));
    this.adjust(changes as Partial<Settings>);
    this.restored(changed);
  }

  /** Starts again with some settings changed. */
  protected readonly choose = (changes: Partial<Settings>) =>
    this.#restart(this.normalized(withChanges(this.#schema, this.settings, changes)));

  /** Changes settings that leave the work under way as it is. */
  protected readonly adjust = (changes: Partial<Settings>) => {
    this.settings = { ...this.settings, ...changes };
    this.requestUpdate();
  };

  /** Passes on to the work under way the adjustable settings that a link has just changed. */
  protected restored(_changed: readonly (keyof Settings)[]): void {}

  /** Replaces the settings that cannot be honoured together. */
  protected normalized(wanted: Settings): Normalized<Settings> {
    return { settings: wanted, notices: [] };
  }

  /** Starts the work that the settings call for. */
  protected abstract start(): void;

  /** Cancels all work, and frees all that it holds. */
  protected abstract stop(): void;

  protected notify(notice: string): void {
    this.notices = [notice];
    this.requestUpdate();
  }

  protected noticeBar() {
    return noticeBar(this.notices, () => {
      this.notices = [];
      this.requestUpdate();
    });
  }

  /** The settings that reproduce what is shown. */
  protected get linked(): Settings {
    return this.settings;
  }

  /** The settings that have no bearing on what is shown, which the link leaves out. */
  protected get unused(): readonly string[] {
    return [];
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#started = false;
    this.stop();
  }

  protected override updated(): void {
    this.onLink(linkTo(this.linked, this.unused));
  }

  #restart({ settings, notices }: Normalized<Settings>): void {
    this.stop();
    this.settings = settings;
    this.notices = notices;
    this.#started = true;
    this.start();
    this.requestUpdate();
  }
}
