import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Frame, LayoutProblem } from "policygraph/overcooked";
import { allowsMotion } from "../../../js/ui/frames.js";
import { messageOf } from "../../../js/ui/long-call.js";
import { Playback } from "../../../js/ui/playback.js";
import { selectField } from "../../../js/ui/select.js";
import { percent, rounded } from "../../../js/ui/words.js";
import { allKitchens, KITCHENS } from "../kitchens/choices.js";
import { adoptKitchen, envTitle, kitchenFacts } from "../kitchens/registry.js";
import { faq } from "../parts/faq.js";
import { amountField, seedField } from "../parts/fields.js";
import { SitePage } from "../parts/site-page.js";
import { linkTo, quote } from "../settings/link.js";
import { LONGEST_TITLE, type OwnAgent, type OwnItem, savedItems } from "../storage/saved-items.js";
import { confirmAndDelete } from "./deletion.js";
import { type Board, draft, UNTITLED } from "./draft.js";
import { Editor } from "./editor.js";
import { layoutFile, moveAgent, openFile } from "./files.js";
import { layoutOf, planOf } from "./floor-plan.js";
import { learningCurve } from "./learning-curve.js";
import { problemList, problemsOf } from "./problems.js";
import { SavedItemsCard } from "./saved-items-card.js";
import { SETTINGS, type TrainSettings } from "./settings.js";
import { trainedAgentCard } from "./trained-agent-card.js";
import { trainer } from "./training.js";

const STEP_CHOICES = [1e6, 3e6, 1e7, 3e7];

const FAQ = {
  "What happens when I press Train?":
    "A small neural network plays both cooks, at first at random. After every batch of games it is nudged towards the moves that led to soup. The method is called proximal policy optimisation (PPO), and it runs on your own processor.",
  "Why does the curve wobble?":
    "Each point is the average of the last few whole games, and the agent keeps trying new things as it learns. The same kitchen, steps and seed always give the same agent. Another seed may settle on quite another routine.",
  "What makes an interesting kitchen?":
    "Wall the cooks apart, with the onions on one side and the pot on the other, and they must learn to pass things over a counter. Or give them one narrow corridor. Long walks make soup rare, so a large kitchen needs more steps.",
  "Why explain an agent that I trained myself?":
    "Because training gave you thousands of weights, and no account of them. Nobody told the agent who fetches the dishes. Its policy graph shows the routine that it settled on.",
};

/** A kitchen editor, and PPO in the tab. */
export class TrainPage extends SitePage<TrainSettings> {
  readonly #preview = new Playback(this.refresh);
  readonly #editor = new Editor({
    plan: () => this.#plan,
    canUndo: () => draft.canUndo,
    onDraw: (plan, continuesStroke) => {
      this.adjust({ plan: plan === this.#savedPlan ? null : plan });
      if (continuesStroke) draft.amend(this.settings);
      else draft.push(this.settings);
    },
    onUndo: () => this.adjust(draft.undo() ?? {}),
    onChange: this.refresh,
  });
  readonly #savedItemsCard = new SavedItemsCard({
    refresh: this.refresh,
    kitchen: () => this.settings.kitchen,
    open: (file) => this.#openFile(file),
    onFault: (text) => this.notify(text),
    onEdit: (kitchen) => {
      this.#edit(kitchen);
      this.querySelector(".drawing")?.scrollIntoView({ block: "nearest" });
    },
    onMove: (orphan) => this.#move(orphan),
    onDelete: (item) => confirmAndDelete(item, () => this.#release(item)),
  });
  #previewed: readonly Frame[] | undefined;
  #checked: { board: string; problems: LayoutProblem[] } | null = null;

  constructor() {
    super(SETTINGS);
    this.#preview.speed = "real";
  }

  override connectedCallback(): void {
    super.connectedCallback();
    trainer.onChange = this.refresh;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#preview.dispose();
  }

  /** A link that names no board opens the unsaved drawing, if there is one. */
  override open(link: string, remarks: readonly string[]): void {
    const parameters = new URLSearchParams(link.slice(1));
    const drawing = parameters.has("kitchen") || parameters.has("plan") ? null : draft.drawing;
    super.open(drawing ? `${linkTo(drawing)}&${parameters}` : link, remarks);
  }

  protected override start(): void {
    this.#editor.reset(draft.push(this.settings));
  }

  /** Training belongs to `trainer`, and continues when the page is left. */
  protected override stop(): void {}

  protected override willUpdate(): void {
    const frames = trainer.run?.trained?.frames;
    if (frames === this.#previewed) return;
    this.#previewed = frames;
    this.#preview.load(frames ? frames.length - 1 : 0, 0);
    if (frames && allowsMotion()) this.#preview.play();
  }

  get #savedPlan(): string {
    return planOf(kitchenFacts(this.settings.kitchen));
  }

  get #plan(): string {
    return this.settings.plan ?? this.#savedPlan;
  }

  get #problems(): LayoutProblem[] {
    const { plan, kitchen } = this.settings;
    const board = plan ?? kitchen;
    if (this.#checked?.board !== board) {
      const layout = plan ? layoutOf(plan) : layoutFile(kitchen);
      this.#checked = { board, problems: problemsOf(this.#plan, layout) };
    }
    return this.#checked.problems;
  }

  #edit(kitchen: string): void {
    this.adjust({ kitchen, plan: null });
    this.start();
  }

  /** Changes what the board is called, but not what it shows, so there is nothing to undo. */
  #relabel(board: Board): void {
    this.adjust(board);
    draft.amend(board);
  }

  /** Makes the drawing a saved kitchen. Returns the settings that name it. */
  async #save(): Promise<TrainSettings> {
    const { settings } = this;
    const { plan } = settings;
    if (!plan) return settings;
    const kitchen = await adoptKitchen(draft.title.trim() || UNTITLED, layoutOf(plan));
    if (this.settings.plan === plan) this.#relabel({ kitchen, plan: null });
    return { ...settings, kitchen, plan: null };
  }

  async #train(): Promise<void> {
    trainer.start(await this.#save());
  }

  async #openFile(file: File): Promise<void> {
    const before = savedItems.items;
    const { name, kitchen } = await openFile(file, this.settings.kitchen);
    // An unsaved drawing stays on the board.
    if (!this.settings.plan) this.#edit(kitchen);
    const known = [...KITCHENS, ...before].find((item) => item.name === name);
    this.notices = known ? [`${quote(file.name)} is here already, as “${known.title}”.`] : [];
    this.requestUpdate();
  }

  async #move(orphan: OwnAgent): Promise<void> {
    const { kitchen } = this.settings;
    const misfit = await moveAgent(orphan, kitchen).catch(messageOf);
    const kitchenName = envTitle(kitchen);
    this.notices = misfit
      ? [
          `“${orphan.title}” cannot cook in ${kitchenName}: ${misfit}. Put another kitchen on the board.`,
        ]
      : [];
    this.requestUpdate();
  }

  /** Lets go of an item that is about to be deleted. A drawing that began from it stays. */
  #release({ name }: OwnItem): void {
    const { kitchen, plan } = this.settings;
    if (kitchen === name) this.#relabel({ kitchen: SETTINGS.kitchen.byDefault, plan });
    this.querySelector<HTMLElement>(".saved-items input[type=file]")?.focus();
  }

  protected override render() {
    const problems = this.#problems;
    const usable = !problems.some(({ fatal }) => fatal);
    return html`
      ${this.noticeBar()}
      <div class="train-cards">
        ${this.#drawingCard(problems, usable)} ${this.#trainingCard(usable)}
        ${trainedAgentCard(trainer.run?.trained ?? null, this.#preview)}
      </div>
      ${this.#savedItemsCard.render()}
      ${faq("How does it learn?", FAQ)}
    `;
  }

  #drawingCard(problems: readonly LayoutProblem[], usable: boolean) {
    const { kitchen, plan } = this.settings;
    const savable = usable && plan !== null;
    const onTitle = ({ target }: Event) => {
      draft.title = (target as HTMLInputElement).value;
    };
    return html`<section class="card drawing">
      <header><h2><i>1</i> Draw a kitchen</h2></header>
      <div class="controls">
        ${selectField("Start from", allKitchens(), kitchen, (name) => this.#edit(name))}
        <label class="field">
          <span>Name for your drawing</span>
          <input type="text" maxlength=${LONGEST_TITLE} .value=${live(draft.title)} @input=${onTitle} />
        </label>
        <button type="button" class="button" aria-disabled=${!savable} @click=${() => savable && this.#save()}>Save</button>
      </div>
      ${this.#editor.render(problems)} ${problemList(problems)}
    </section>`;
  }

  #trainingCard(usable: boolean) {
    const { settings, adjust } = this;
    const training = trainer.run;
    const status = training?.call.status;
    const running = status?.phase === "running";
    const onClick = () => (running ? training?.call.cancel() : usable && this.#train());
    const score = training?.curve.at(-1)?.y;
    return html`<section class="card training">
      <header>
        <h2><i>2</i> Let an agent practise</h2>
        <p class="clock">
          ${running ? html`<b>${percent(status.share)}</b> done` : nothing}
          ${running && score !== undefined ? html`· score <b>${rounded(score)}</b>` : nothing}
        </p>
      </header>
      <div class="controls">
        ${amountField("Steps of practice", STEP_CHOICES, settings.steps, (steps) => adjust({ steps }))}
        ${seedField(settings.seed, adjust)}
        <button type="button" class="button primary" aria-disabled=${!running && !usable} @click=${onClick}>
          ${running ? "Cancel" : "Train"}
        </button>
      </div>
      ${learningCurve(training, settings.steps)}
      <progress aria-label="Training" ?hidden=${!running} value=${running ? status.share : 0}></progress>
      <p class="size" role="status">${this.#trainingNote(usable)}</p>
    </section>`;
  }

  #trainingNote(usable: boolean): string {
    const training = trainer.run;
    const status = training?.call.status;
    if (training?.running) {
      return `Practising in ${envTitle(training.settings.kitchen)}… It goes on while you visit the other pages.`;
    }
    if (!usable) return "No soup can be made in this kitchen yet, so there is nothing to learn.";
    if (training?.trained) {
      const { title, kitchen } = training.trained.agent;
      const restored = training.restoredKitchen
        ? " Another tab had deleted that kitchen, which is back."
        : "";
      return `Saved as “${title}”, for ${envTitle(kitchen)}.${restored}`;
    }
    if (status?.phase === "done") return "That agent has been deleted.";
    if (status?.phase === "failed") return `The training failed: ${status.message}`;
    if (status?.phase === "cancelled") return "Cancelled. No agent was saved.";
    return "It starts knowing nothing. Press Train, and watch its score climb.";
  }
}
