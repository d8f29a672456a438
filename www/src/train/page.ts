import "../../styles/train.css";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { LayoutProblem } from "policygraph/overcooked";
import { FEATURE_ENVS, isKitchen, wordsFor } from "../../../js/ui/envs.js";
import { messageOf } from "../../../js/ui/long-call.js";
import { selectField } from "../../../js/ui/select.js";
import { tabs } from "../../../js/ui/tabs.js";
import { percent, rounded } from "../../../js/ui/words.js";
import { allKitchens, KITCHENS } from "../kitchens/choices.js";
import { adoptKitchen, envTitle, kitchenFacts } from "../kitchens/registry.js";
import { faq } from "../parts/faq.js";
import { amountField, seedField } from "../parts/fields.js";
import { SitePage } from "../parts/site-page.js";
import { defaultsOf, linkTo, type Normalized, quote } from "../settings/link.js";
import { LONGEST_TITLE, type OwnAgent, type OwnItem, savedItems } from "../storage/saved-items.js";
import { confirmAndDelete } from "./deletion.js";
import { type Board, draft, UNTITLED } from "./draft.js";
import { Editor } from "./editor.js";
import { KITCHEN_FAQ, TASK_FAQ } from "./faq.js";
import { layoutFile, moveAgent, openFile } from "./files.js";
import { layoutOf, planOf } from "./floor-plan.js";
import { learningCurve } from "./learning-curve.js";
import { Preview } from "./preview.js";
import { problemList, problemsOf } from "./problems.js";
import { SavedItemsCard } from "./saved-items-card.js";
import { SETTINGS, type TrainSettings } from "./settings.js";
import { TaskPanel } from "./task-panel.js";
import { taskOf } from "./tasks.js";
import { trainedAgentCard } from "./trained-agent-card.js";
import { type Training, trainer } from "./training.js";

const KITCHEN_STEP_CHOICES = [1e6, 3e6, 1e7, 3e7];
/** In per cent of an environment's default. */
const STEP_CHOICES = [2, 10, 30, 100, 300];

const INVITATION = "It starts knowing nothing. Press Train, and watch its score climb.";

const KITCHEN_TAB = { name: "kitchen", title: "Kitchen" };

/** A kitchen editor or another environment, and PPO in the tab. */
export class TrainPage extends SitePage<TrainSettings> {
  readonly #preview = new Preview(this.refresh);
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
    kitchen: () => this.#board.kitchen,
    open: (file) => this.#openFile(file),
    onFault: (text) => this.notify(text),
    onEdit: (kitchen) => {
      this.#edit(kitchen);
      this.querySelector(".drawing")?.scrollIntoView({ block: "nearest" });
    },
    onMove: (orphan) => this.#move(orphan),
    onDelete: (item) => confirmAndDelete(item, () => this.#release(item)),
  });
  /** Null in a kitchen. */
  #taskPanel: TaskPanel | null = null;
  #checked: { board: string; problems: LayoutProblem[] } | null = null;

  constructor() {
    super(SETTINGS);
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
    const { board } = draft;
    const resumes = board.plan && !parameters.has("kitchen") && !parameters.has("plan");
    super.open(resumes ? `${linkTo(board)}&${parameters}` : link, remarks);
  }

  protected override normalized(wanted: TrainSettings): Normalized<TrainSettings> {
    if (!wanted.plan || isKitchen(wanted.kitchen)) return { settings: wanted, notices: [] };
    const notices = ["The link’s plan was ignored, since only a kitchen can be drawn."];
    return { settings: { ...wanted, plan: null }, notices };
  }

  protected override start(): void {
    const { kitchen } = this.settings;
    const task = taskOf(kitchen);
    if (task) this.#taskPanel = new TaskPanel(kitchen, task, this.refresh);
    else this.#editor.reset(draft.push(this.settings));
  }

  /** Training belongs to `trainer`, and continues when the page is left. */
  protected override stop(): void {
    this.#taskPanel?.dispose();
    this.#taskPanel = null;
  }

  protected override willUpdate(): void {
    this.#preview.show(this.#training?.trained ?? null);
  }

  /** The latest run, unless it has ended and belongs to another tab of the first card. */
  get #training(): Training | null {
    const { run } = trainer;
    const isHere = run && tabOf(run.settings.kitchen) === tabOf(this.settings.kitchen);
    return isHere || run?.running ? run : null;
  }

  /** Undefined while the environment that knows its default is loading. */
  get #steps(): number | undefined {
    return this.settings.steps ?? this.#taskPanel?.env?.trainingSteps;
  }

  /** The drawing board, even while another environment is on show. */
  get #board(): Board {
    return this.#taskPanel ? draft.board : this.settings;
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
    if (tabOf(kitchen) === tabOf(this.settings.kitchen)) this.choose({ kitchen, plan: null });
    else this.#switchTo({ kitchen, plan: null });
  }

  /** Steps that suit one environment do not suit the next. */
  #switchTo(board: Board): void {
    this.choose({ ...board, steps: defaultsOf(SETTINGS, board.kitchen).steps });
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

  async #train(steps: number): Promise<void> {
    this.#taskPanel?.pause();
    trainer.start({ ...(await this.#save()), steps });
  }

  async #openFile(file: File): Promise<void> {
    const before = savedItems.items;
    const { name, kitchen, doubts = [] } = await openFile(file, this.#board.kitchen);
    // An unsaved drawing stays on the board.
    if (!this.settings.plan) this.#edit(kitchen);
    const known = [...KITCHENS, ...before].find((item) => item.name === name);
    this.notices = known
      ? [`${quote(file.name)} is here already, as “${known.title}”.`]
      : doubts.map(
          (doubt) => `${quote(file.name)} is saved. ${doubt} You can change that on Watch.`,
        );
    this.requestUpdate();
  }

  async #move(orphan: OwnAgent): Promise<void> {
    const { kitchen } = this.#board;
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
    const { kitchen } = this.settings;
    const panel = this.#taskPanel;
    const problems = panel ? [] : this.#problems;
    const usable = !problems.some(({ fatal }) => fatal);
    const onTab = (tab: string) => {
      if (tab === tabOf(kitchen)) return;
      this.#switchTo(tab === KITCHEN_TAB.name ? draft.board : { kitchen: tab, plan: null });
    };
    return html`
      ${this.noticeBar()}
      <div class="train-cards">
        <section class="card drawing">
          <header>
            <h2><i>1</i> ${panel ? `Meet the ${wordsFor(kitchen).actor}` : "Draw a kitchen"}</h2>
            ${tabs("Environment", [KITCHEN_TAB, ...FEATURE_ENVS], tabOf(kitchen), onTab)}
          </header>
          ${panel?.render() ?? this.#drawingBoard(problems, usable)}
        </section>
        ${this.#trainingCard(usable)}
        ${trainedAgentCard(this.#training?.trained ?? null, this.#preview)}
      </div>
      ${this.#savedItemsCard.render()}
      ${faq("How does it learn?", panel ? TASK_FAQ : KITCHEN_FAQ)}
    `;
  }

  #drawingBoard(problems: readonly LayoutProblem[], usable: boolean) {
    const { kitchen, plan } = this.settings;
    const savable = usable && plan !== null;
    const onTitle = ({ target }: Event) => {
      draft.title = (target as HTMLInputElement).value;
    };
    return html`
      <div class="controls">
        ${selectField("Start from", allKitchens(), kitchen, (name) => this.#edit(name))}
        <label class="field">
          <span>Name for your drawing</span>
          <input type="text" maxlength=${LONGEST_TITLE} .value=${live(draft.title)} @input=${onTitle} />
        </label>
        <button type="button" class="button" aria-disabled=${!savable} @click=${() => savable && this.#save()}>Save</button>
      </div>
      ${this.#editor.render(problems)} ${problemList(problems)}
    `;
  }

  #trainingCard(usable: boolean) {
    const { settings, adjust } = this;
    const [training, steps = 0] = [this.#training, this.#steps];
    const status = training?.call.status;
    const running = status?.phase === "running";
    const canStart = usable && steps > 0;
    const onClick = () => (running ? training?.call.cancel() : canStart && this.#train(steps));
    const usual = this.#taskPanel?.env?.trainingSteps;
    const choices = usual
      ? STEP_CHOICES.map((share) => (share * usual) / 100)
      : KITCHEN_STEP_CHOICES;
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
        ${steps ? amountField("Steps of practice", choices, steps, (steps) => adjust({ steps })) : html`<span class="field"></span>`}
        ${seedField(settings.seed, adjust)}
        <button type="button" class="button primary" aria-disabled=${!running && !canStart} @click=${onClick}>
          ${running ? "Cancel" : "Train"}
        </button>
      </div>
      ${learningCurve(training, { ...settings, steps })}
      <progress aria-label="Training" ?hidden=${!running} value=${running ? status.share : 0}></progress>
      <p class="size" role="status">${this.#trainingNote(usable)}</p>
    </section>`;
  }

  #trainingNote(usable: boolean): string {
    const training = this.#training;
    const status = training?.call.status;
    if (training?.running) {
      return `Practising in ${envTitle(training.settings.kitchen)}… It goes on while you visit the other pages.`;
    }
    if (!usable) return "No soup can be made in this kitchen yet, so there is nothing to learn.";
    // A run may have ended while another environment was on show.
    if (trainer.run?.trained) {
      const { title, kitchen } = trainer.run.trained.agent;
      const restored = trainer.run.restoredKitchen
        ? " Another tab had deleted that kitchen, which is back."
        : "";
      const saved = `“${title}”, for ${envTitle(kitchen)}.${restored}`;
      return training
        ? `Saved as ${saved}`
        : `${INVITATION} Your last agent is kept below: ${saved}`;
    }
    if (status?.phase === "done") return "That agent has been deleted.";
    if (status?.phase === "failed") return `The training failed: ${status.message}`;
    if (status?.phase === "cancelled") return "Cancelled. No agent was saved.";
    return INVITATION;
  }
}

function tabOf(env: string): string {
  return isKitchen(env) ? KITCHEN_TAB.name : env;
}
