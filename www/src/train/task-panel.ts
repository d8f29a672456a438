import { html } from "lit";
import type { FeatureEnv } from "policygraph/envs";
import { callStatus } from "../../../js/ui/call-status.js";
import { LongCall } from "../../../js/ui/long-call.js";
import { listed, rounded } from "../../../js/ui/words.js";
import { openEnv } from "../kitchens/registry.js";
import { type Clip, Preview } from "./preview.js";
import type { Task } from "./tasks.js";

/** Random play may fail at once, so the longest of a few episodes is shown. */
const EPISODES = 5;

/** In place of the editor: an environment in random play, and what an agent has to work with. */
export class TaskPanel {
  readonly #task: Task;
  readonly #preview: Preview;
  readonly #opening: LongCall<Clip>;

  constructor(name: string, task: Task, onChange: () => void) {
    this.#task = task;
    this.#preview = new Preview(onChange);
    this.#opening = new LongCall(async ({ signal }, use) => {
      const shown = use(await openEnv(name));
      const agents = [use(await shown.loadAgent("random"))];
      const episodes = await shown.record({ agents, seed: 1, signal }, EPISODES);
      signal.throwIfAborted();
      const frames = episodes
        .map((it) => it.replay())
        .reduce((a, b) => (b.length > a.length ? b : a));
      this.#preview.show({ shown, frames });
      return { shown, frames };
    }, onChange);
  }

  /** Null until it has loaded. */
  get env(): FeatureEnv | null {
    return (this.#opening.result?.shown.env as FeatureEnv | undefined) ?? null;
  }

  pause(): void {
    this.#preview.pause();
  }

  render() {
    const { env } = this;
    if (!env) {
      const words = { running: "Opening the environment…", again: "Try again" };
      const status = callStatus(this.#opening, words, () => this.#opening.restart());
      return html`<div class="placeholder">${status}</div>`;
    }
    const { goal, threshold } = this.#task;
    return html`
      ${this.#preview.picture()}
      <p class="size">Before training, it acts at random. ${this.#preview.button("the picture")}</p>
      <dl class="task">
        <dt>Its task</dt>
        <dd>${goal} An average of ${rounded(threshold)} counts as solved.</dd>
        <dt>It sees</dt>
        <dd>${env.features.length} numbers: ${listed(env.features.map(({ title }) => title))}.</dd>
        <dt>It can</dt>
        <dd>${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(env.actions.map(({ phrase }) => phrase))}.</dd>
      </dl>
    `;
  }

  dispose(): void {
    this.#preview.dispose();
    this.#opening.dispose();
  }
}
