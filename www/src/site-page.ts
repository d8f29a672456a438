import { LitElement } from "lit";
import { type Checked, linkTo, type Readers, readSettings } from "./link.js";
import type { OnLink } from "./pages.js";
import { noticeBar } from "./parts/notices.js";

/** A page whose settings live in a link. It knows nothing of the address. */
export abstract class SitePage<Settings extends object> extends LitElement {
  onLink: OnLink = () => {};
  protected settings: Settings;
  protected notices: readonly string[] = [];
  protected readonly refresh = () => this.requestUpdate();
  readonly #readers: Readers<Settings>;
  readonly #defaults: Settings;

  constructor(readers: Readers<Settings>, defaults: Settings) {
    super();
    this.#readers = readers;
    this.#defaults = defaults;
    this.settings = defaults;
  }

  open(link: string, remarks: readonly string[]): void {
    const { settings, notices } = readSettings(link, this.#readers, this.#defaults);
    this.#restart(settings, [...remarks, ...notices]);
  }

  /** Starts again with some settings changed. */
  protected readonly choose = (changes: Partial<Settings>) =>
    this.#restart({ ...this.settings, ...changes }, []);

  /** Changes settings that leave the work under way as it is. */
  protected readonly adjust = (changes: Partial<Settings>) => {
    this.settings = { ...this.settings, ...changes };
    this.requestUpdate();
  };

  /** Replaces the settings that cannot be honoured together. */
  protected abstract settle(wanted: Settings): Checked<Settings>;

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

  #restart(wanted: Settings, remarks: readonly string[]): void {
    const { settings, notices } = this.settle(wanted);
    this.stop();
    this.settings = settings;
    this.notices = [...remarks, ...notices];
    this.start();
    this.requestUpdate();
  }
}
