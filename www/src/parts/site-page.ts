import { LitElement } from "lit";
import {
  changedKeys,
  linkTo,
  type Normalized,
  type Readers,
  readSettings,
} from "../settings/link.js";
import { noticeBar, onNotice } from "./notices.js";

/** Told the link that reproduces the view, after every change to it. */
export type OnLink = (link: string) => void;

/**
 * A page whose settings live in a link. It knows nothing of the address: the router makes a
 * history entry of the first change after each gesture, and calls `open` for Back and Forward.
 */
export abstract class SitePage<Settings extends object> extends LitElement {
  onLink: OnLink = () => {};
  protected settings: Settings;
  protected notices: readonly string[] = [];
  protected readonly refresh = () => this.requestUpdate();
  /**
   * The settings that leave the work as it is, such as the question and the view. A link that
   * differs in no others is applied without `stop` and `start`, and `restored` is called.
   */
  protected readonly adjustable: readonly (keyof Settings)[] = [];
  #started = false;
  readonly #readers: Readers<Settings>;
  readonly #defaults: Settings;

  constructor(readers: Readers<Settings>, defaults: Settings) {
    super();
    this.#readers = readers;
    this.#defaults = defaults;
    this.settings = defaults;
    onNotice(this, (notice) => this.notify(notice));
  }

  open(link: string, remarks: readonly string[]): void {
    const read = readSettings(link, this.#readers, this.#defaults);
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
    this.#restart(this.normalized({ ...this.settings, ...changes }));

  /** Changes settings that leave the work under way as it is. */
  protected readonly adjust = (changes: Partial<Settings>) => {
    this.settings = { ...this.settings, ...changes };
    this.requestUpdate();
  };

  /** Passes on to the work under way the adjustable settings that a link has just changed. */
  protected restored(_changed: readonly (keyof Settings)[]): void {}

  /** Replaces the settings that cannot be honoured together. */
  protected abstract normalized(wanted: Settings): Normalized<Settings>;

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

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#started = false;
    this.stop();
  }

  /** No shadow root: the site's style sheets apply. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** Cancelled work still reports, when what it would show is already freed. */
  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  protected override updated(): void {
    this.onLink(linkTo(this.linked));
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
