// The slider among Watch's controls, and the curve that is measured in the background.

import { html, nothing } from "lit";
import { withResources } from "../../../js/ui/disposable-stack.js";
import { LongCall } from "../../../js/ui/long-call.js";
import { keptShare } from "../evaluation/estimates.js";
import { type LearnedGraphs, statesOf } from "../evaluation/learned-graphs.js";
import { SIZES, sizeCurve, sizeSlider } from "../predicates/size-slider.js";
import { learnedStates } from "../settings/predicates.js";
import type { Panel, PanelHost } from "./lazy-panel.js";
import type { Subject } from "./subject.js";

export class SizeControl implements Panel {
  readonly #host: PanelHost;
  #measuring: { readonly subject: Subject; readonly call: LongCall<void> } | null = null;
  /** Where the slider is held, beyond the tree that has been learned. */
  #held: number | null = null;

  constructor(host: PanelHost) {
    this.#host = host;
  }

  render(subject: Subject) {
    const { session, choose, refresh } = this.#host;
    const { settings, ready } = session;
    const usual = learnedStates({ ...settings, states: null });
    const states = settings.states ?? usual;
    if (this.#measuring?.subject !== subject) this.dispose();
    // The graph on show is measured first.
    if (ready && subject.learned && subject.fidelity?.result) {
      this.#measuring ??= { subject, call: this.#measure(subject, subject.learned, usual) };
    }
    const onMove = (moved: number, isFinal: boolean) => {
      const isPruned = Math.max(moved, states) <= usual;
      this.#held = isFinal || isPruned ? null : moved;
      if (this.#held === null && moved !== states) choose({ states: moved });
      refresh();
    };
    return html`<div class="sizes">
      ${sizeSlider(this.#held ?? states, onMove)} ${subject.run ? this.#curve(subject, states) : nothing}
    </div>`;
  }

  dispose(): void {
    this.#measuring?.call.cancel();
    this.#measuring = null;
  }

  #curve(subject: Subject, wanted: number) {
    const { session } = this.#host;
    const measured = measuredSizes(subject);
    const curve = sizeCurve({
      title: "score kept",
      points: measured.flatMap(({ states, share }) => (share === null ? [] : { states, share })),
      shown: subject.learned?.measured.get(wanted)?.states ?? null,
      floor: 0,
      isStale: !session.ready || !subject.graph,
    });
    if (session.settings.hide?.some((part) => part === "more" || part === "answer")) return curve;
    return html`<button type="button" title="How this curve is made" @click=${() => this.#host.reveal("sizes")}>${curve}</button>`;
  }

  #measure(subject: Subject, learned: LearnedGraphs, usual: number): LongCall<void> {
    return new LongCall(
      (controls) =>
        withResources(async (use) => {
          const tree = use(await subject.learn(usual, controls));
          for (const size of [usual, ...SIZES.filter((it) => it < statesOf(tree)).reverse()]) {
            const graph = use(learned.prune(tree, size));
            await learned.measure(graph, size, () => subject.evaluate(graph, controls.signal));
            this.#host.refresh();
          }
        }),
      this.#host.refresh,
    );
  }
}

/** The smallest first. Where a tree stops growing early, several limits give one graph. */
export function measuredSizes({ learned }: Subject) {
  const sizes = [...(learned?.measured ?? [])].sort(([a], [b]) => a - b);
  return sizes
    .map(([limit, it]) => ({ limit, ...it, share: keptShare(it.fidelity) }))
    .filter(({ states }, at) => states !== sizes[at - 1]?.[1].states)
    .sort((a, b) => a.states - b.states);
}
