import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { init, PolicyGraph, type State } from "policygraph";
import { humanGames, Kitchen, loadAgent, recordGames } from "policygraph/overcooked";
import { root, run } from "../../scripts/lib/run.mjs";
import { installPythonTools } from "../../scripts/lib/test-tools.mjs";
import { dist, documented, SCRIPT, serve, styleHost, test } from "./embed-hosts.js";
import { itemAt, labelsOf, sizeOf } from "./watch-helpers.js";

await init();
const kitchen = new Kitchen("cramped_room");
const discretizer = kitchen.predicates("D11");
const games = await humanGames(kitchen);
const graph = await PolicyGraph.fromGames(games, { discretizer, player: 0 });
const frames = games.reduce((best, game) => (game.score > best.score ? game : best)).replay();

const HUMAN_DEMO = '<policygraph-demo agent="human"></policygraph-demo>';
const VIEW = '<policygraph-view src="graph.json"></policygraph-view>';
const PAPER = { light: "rgb(255, 255, 255)", dark: "rgb(28, 33, 43)" };

const demoIn = (page: Page) => page.locator("policygraph-demo");
const viewIn = (page: Page) => page.locator("policygraph-view");
const button = (scope: Locator, name: string | RegExp) =>
  scope.getByRole("button", { name, exact: true });
const sentence = (scope: Locator) => scope.locator(".sentence");
const whyNotMenu = (scope: Locator) => scope.getByRole("combobox", { name: "Why didn’t you…" });
const whyNot = (action: string, state: State) =>
  graph.whyNot(action, state, { preferWellSupported: true }).text;
const stateAt = (step: number) => discretizer.describe(itemAt(frames, step).state, 0);
const stepOf = async (demo: Locator) => Number(await demo.locator(".clock b").first().innerText());

function setAttributes(element: Locator, attributes: Record<string, string>): Promise<void> {
  return element.evaluate((node, values) => {
    for (const [name, value] of Object.entries(values)) node.setAttribute(name, value);
  }, attributes);
}

function expectSize(element: Locator, shown: PolicyGraph): Promise<void> {
  return expect(element.locator(".size")).toHaveText(sizeOf(shown));
}

/** Presses the Here view's button for the first successor that differs from `state`. */
async function chooseSuccessor(element: Locator, of: PolicyGraph, state: Record<string, string>) {
  const order = of.vocabulary.actions.map(({ name }) => name);
  const successors = of
    .neighbourhood(state)
    .actions.toSorted((a, b) => order.indexOf(a.action) - order.indexOf(b.action))
    .flatMap((action) => action.successors);
  const index = successors.findIndex(({ changes }) => changes.length > 0);
  await element.locator("canvas button").nth(index).press("Enter");
  return successors[index]?.state ?? {};
}

test.beforeEach(({ host }) => host.write("graph.json", graph.save()));
test.use({ viewport: { width: 1100, height: 1200 } });

test("the manual's example works from another origin, under its policy", async ({ page, host }) => {
  await host.open(documented("html"));
  const [demo, view] = [demoIn(page), viewIn(page)];
  await expectSize(demo, graph);
  const first = await stepOf(demo);
  await expect.poll(() => stepOf(demo)).toBeGreaterThan(first);

  await demo.getByRole("slider").fill("356");
  await button(demo, "Step forward").press("Enter");
  await expect(demo.locator(".clock")).toHaveText(`step 357 · score ${frames[357]?.score}`);
  const state = discretizer.describe(frames[357]?.state ?? kitchen.state, 0);
  await expect(sentence(demo)).toHaveText(graph.what(state).text);
  await button(demo, /^\s*\+\d+ more/).click();
  const labels = graph.vocabulary.variables.map(
    ({ name, values }) => values.find((value) => value.name === state[name])?.label,
  );
  expect((await demo.locator(".chip").allInnerTexts()).sort()).toEqual(labels.sort());
  await button(demo, "When do you").click();
  await expect(sentence(demo)).toHaveText(graph.when("Interact").text);
  await whyNotMenu(demo).selectOption("Left");
  await expect(sentence(demo)).toHaveText(whyNot("Left", state));

  const next = await chooseSuccessor(demo, graph, state);
  await expect(sentence(demo)).toHaveText(whyNot("Left", next));
  await button(demo, "Back to the game").press("Enter");
  await expect(button(demo, "Play")).toBeFocused();
  await expect(sentence(demo)).toHaveText(whyNot("Left", state));

  await expectSize(view, graph);
  const start = graph.neighbourhood("held(Onion)").state;
  await expect(sentence(view)).toHaveText(graph.what(start).text);
  const onward = await chooseSuccessor(view, graph, start);
  await expect(sentence(view)).toHaveText(graph.what(onward).text);
  await button(view, "Go back").click();
  await expect(sentence(view)).toHaveText(graph.what(start).text);
});

test("a demo follows its attributes, and says what is wrong with them", async ({ page, host }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await host.open(HUMAN_DEMO + HUMAN_DEMO);
  const [demo, neighbour] = [demoIn(page).first(), demoIn(page).last()];
  await expect(button(demo, "Play")).toBeVisible();

  for (const [attributes, complaint] of [
    [{ kitchen: "<i>attic</i>" }, 'kitchen is "<i>attic</i>"; expected one of: cramped_room'],
    [{ kitchen: "serving_hatch" }, "serving_hatch has no human games"],
    [{ agent: "gail" }, 'agent is "gail"; expected one of: human, ppo, scripted, random'],
    [{ agent: "ppo", seat: "orange" }, 'seat is "orange"; expected one of: blue, green'],
    [{ seat: "green", seed: "1.5" }, 'seed is "1.5"; expected a whole number'],
    [{ seed: "7", predicates: "mood" }, 'predicates is "mood": unknown predicate'],
  ] as const) {
    await setAttributes(demo, attributes);
    await expect(demo.getByRole("alert")).toContainText(complaint);
  }

  await setAttributes(demo, { predicates: "held pot_state", partner: "scripted" });
  const env = new Kitchen("serving_hatch");
  const agents = [await loadAgent("scripted", env), await loadAgent("ppo", env)];
  const watch = { env, agents, discretizer: env.predicates(["held", "pot_state"]), seed: 7 };
  const fitted = await PolicyGraph.fit({ ...watch, player: 1 });
  const frame = (await recordGames(watch))[0]?.replay()[300];
  await expectSize(demo, fitted);
  await demo.getByRole("slider").fill("300");
  await expect(demo.locator(".clock")).toHaveText(`step 300 · score ${frame?.score}`);
  const state = watch.discretizer.describe(frame?.state ?? env.state, 1);
  await expect(sentence(demo)).toHaveText(fitted.what(state).text);

  await setAttributes(demo, { hide: "everything" });
  await expect(demo.getByRole("alert")).toContainText("any of: playback, graph, questions");
  await setAttributes(demo, { hide: "playback graph questions" });
  await expect(demo.getByRole("button")).toHaveAccessibleName("Play");
  expect(await stepOf(demo)).toBe(300);
  await expectSize(neighbour, graph);
});

test("a view draws a graph three ways", async ({ page, host }) => {
  await host.open('<policygraph-view src="graph.json" view="summary"></policygraph-view>');
  const view = viewIn(page);
  const stops = view.locator("canvas button");
  await expect(stops.first()).toBeAttached();
  const routine = graph
    .project(["held", "pot_state(Pot0)"])
    .routine({ limit: await stops.count() });
  await stops.nth(2).press("Enter");
  const box = graph.what(itemAt(routine.stops, 2).state);
  await expect(sentence(view)).toHaveText(box.text);
  await button(view, "Here").click();
  await expect(view.locator("canvas")).toContainText(
    `of ${box.decisions?.toLocaleString("en")} decisions in all situations where`,
  );

  await button(view, "Whole graph").click();
  for (const key of ["n", "n", "Enter"]) await view.getByRole("application").press(key);
  const layout = await graph.layout({ workers: 0 });
  await expect(sentence(view)).toHaveText(graph.what(layout.stateOf(1)).text);

  await setAttributes(view, { view: "here", hide: "views", state: "held(Soup)" });
  await expect(sentence(view)).toHaveText(graph.what(graph.neighbourhood("held(Soup)").state).text);
  await expect(view.getByRole("group", { name: "The states that follow this one" })).toBeVisible();
  await expect(button(view, "Summary")).toHaveCount(0);
});

test("a view takes any vocabulary as text, and says why it has no graph", async ({
  page,
  host,
}) => {
  const markup = "<img src=x>";
  const saved = JSON.parse(graph.save().replaceAll("holding nothing", markup));
  const own = PolicyGraph.load(
    JSON.stringify({ ...saved, sources: [] }).replaceAll('"held"', '"mood"'),
  );
  host.write("own.json", own.save());
  host.write("bad.json", '{"format": "other"}');
  host.write("cut.json", graph.save().slice(0, 500));
  host.write("empty.json", "");
  host.write("damaged.json", JSON.stringify({ ...saved, nodes: 3 }));
  host.write("newer.json", JSON.stringify({ ...saved, version: 999 }));
  await host.open("<policygraph-view></policygraph-view>");
  const view = viewIn(page);
  const alert = view.getByRole("alert");
  await expect(alert).toContainText("expected a src attribute or a graph property");

  for (const [attributes, complaint] of [
    [
      { src: "missing.json" },
      'src is "missing.json", which the server answered with 404; expected the address',
    ],
    [{ src: `${host.assets.origin}/graph.json` }, "CORS or the page’s Content Security Policy"],
    [{ src: "http://" }, 'src is "http://", which is not an address; expected'],
    [
      { src: "index.html" },
      'src is "index.html", which is HTML or XML; expected the text that graph.save() returns.',
    ],
    [{ src: "bad.json" }, 'src is "bad.json", which is JSON of another kind; expected'],
    [{ src: "cut.json" }, 'src is "cut.json", which is not JSON, or is cut short; expected'],
    [{ src: "empty.json" }, 'src is "empty.json", which is empty; expected'],
    [{ src: "damaged.json" }, 'src is "damaged.json", which is a damaged graph (nodes: '],
    [{ src: "newer.json" }, /src is "newer.json", which cannot be opened: .*update policygraph/],
    [{ src: "own.json", state: "held(Nothing)" }, /state is "held\(Nothing\)": .*mood/],
  ] as const) {
    await setAttributes(view, attributes);
    await expect(alert).toContainText(complaint);
  }
  expect(host.faults.splice(0).join()).toMatch(/404.*Content Security Policy/s);

  await setAttributes(view, { state: "mood(Nothing)" });
  await expect(view.getByTitle("mood = Nothing")).toHaveText(markup);
  await button(view, "When do you").click();
  await expect(sentence(view)).toHaveText(own.when("Interact").text);
  await expect(view.locator("img")).toHaveCount(0);

  await view.evaluate((element) => Object.assign(element, { graph: {} }));
  await expect(alert).toContainText("expected graph to be a PolicyGraph");
  await view.evaluate((element) => Object.assign(element, { graph: "graph.json" }));
  await expect(alert).toContainText("the graph property is not JSON");
  await view.evaluate((element) => Object.assign(element, { graph: null }));
  await expectSize(view, own);
});

test("a view shows what changed, asks about an action not taken, and lists its rules", async ({
  page,
  host,
}) => {
  const log = readFileSync(join(root, "data", "traces", "tictactoe_aec.csv"), "utf8");
  // A kitchen's rankings would put these two columns last and first.
  const board = await PolicyGraph.fromTraces(
    log.replace("cell_0", "onion_pos").replace("cell_8", "held"),
  );
  const sources = JSON.parse(graph.save()).sources;
  host.write("graph.json", JSON.stringify({ ...JSON.parse(board.save()), sources }));
  await host.open(VIEW);
  const view = viewIn(page);
  const chips = view.locator(".chip");
  const { state, actions } = board.neighbourhood({});
  const labels = labelsOf(board.vocabulary, state);
  await expect(chips).toHaveText(labels.slice(0, 4));

  const [usual, second] = board.what(state).actions.map(({ action }) => action);
  await button(view, "Why didn’t you").click();
  await expect(whyNotMenu(view)).toHaveValue(second ?? "");
  await expect(sentence(view)).toHaveText(
    board.whyNot(second ?? "", state, { preferWellSupported: true }).text,
  );
  await whyNotMenu(view).selectOption(usual ?? "");
  await expect(sentence(view)).toContainText("it is my most common choice");

  const next = actions
    .flatMap(({ successors }) => successors)
    .find(({ changes }) => changes.some(({ variable }) => /held|[4-7]/.test(variable)));
  const changed = labelsOf(
    board.vocabulary,
    Object.fromEntries(next?.changes.map(({ variable, to }) => [variable, to]) ?? []),
  );
  expect(changed.length).toBeGreaterThan(0);
  await view
    .locator("canvas button", { hasText: `then ${changed.join(", ")} (` })
    .first()
    .press("Enter");
  await expect(view.locator(".chip.changed")).toHaveText(changed);

  const { rules, text } = board.when("0");
  expect(text).toMatch(/more rules?/);
  await button(view, "When do you").click();
  await expect(sentence(view)).toHaveText(text);
  await view.getByText(`The ${rules.length} rules`).click();
  await expect(view.getByRole("listitem")).toContainText(rules.map((rule) => `When ${rule.text}:`));
});

test("a demo says when its cook just did what is asked about", async ({ page, host }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await host.open(HUMAN_DEMO);
  const demo = demoIn(page);
  await expectSize(demo, graph);
  const taken = (step: number) => graph.vocabulary.actions[frames[step]?.actions?.[0] ?? -1]?.name;
  const stepWhere = (holds: (step: number) => boolean) => {
    const step = frames.findIndex((_, step) => holds(step));
    expect(step).not.toBe(-1);
    return step;
  };
  const seek = (step: number) => demo.getByRole("slider").fill(String(step));

  const step = stepWhere(
    (step) =>
      taken(step) === "Interact" &&
      taken(step + 1) !== "Interact" &&
      taken(step + 2) !== "Interact",
  );
  await seek(step);
  await button(demo, "Why didn’t you").click();
  const first = await whyNotMenu(demo).inputValue();
  expect([
    taken(step),
    taken(step - 1),
    graph.what(stateAt(step)).actions[0]?.action,
  ]).not.toContain(first);
  await expect(sentence(demo)).toHaveText(whyNot(first, stateAt(step)));

  await whyNotMenu(demo).selectOption("Interact");
  for (const [later, opening] of [
    "I just did: it is the move that I made from here. ",
    "I just did, on the step before this one. ",
    "",
  ].entries()) {
    await seek(step + later);
    await expect(sentence(demo)).toHaveText(opening + whyNot("Interact", stateAt(step + later)));
  }

  const thin = stepWhere(
    (step) => graph.whyNot("Interact", stateAt(step)).text !== whyNot("Interact", stateAt(step)),
  );
  await seek(thin);
  await expect(sentence(demo)).toContainText(whyNot("Interact", stateAt(thin)));

  const next = await chooseSuccessor(demo, graph, stateAt(thin));
  const changes = Object.entries(next).filter(([name, value]) => stateAt(thin)[name] !== value);
  await expect(demo.locator(".chip.changed")).toHaveCount(changes.length);
  expect((await demo.locator(".chip.changed").allInnerTexts()).sort()).toEqual(
    labelsOf(graph.vocabulary, Object.fromEntries(changes)).sort(),
  );
});

test("the wheel scrolls the page past a whole graph, and zooms it with Ctrl", async ({
  page,
  host,
}) => {
  const filler = "<br>".repeat(100);
  await host.open(
    `${filler}<policygraph-view src="graph.json" view="whole"></policygraph-view>${filler}`,
  );
  await viewIn(page).scrollIntoViewIfNeeded();
  const map = page.getByRole("application");
  const scrolled = () => page.evaluate(() => scrollY);
  await map.hover();
  const start = await scrolled();
  await page.mouse.wheel(0, -60);
  await expect.poll(scrolled).toBe(start - 60);

  // The view takes over touches once it is zoomed in.
  await expect(map).toHaveCSS("touch-action", "pan-y");
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect(map).toHaveCSS("touch-action", "none");
  await page.mouse.wheel(0, 60);
  await expect.poll(scrolled).toBe(start);
});

test("keeps its colours in a browser without light-dark() or :has()", async ({ page, host }) => {
  await page.addInitScript(() => {
    const { replaceSync } = CSSStyleSheet.prototype;
    CSSStyleSheet.prototype.replaceSync = function (rules) {
      replaceSync.call(this, rules.replace(/(light-dark|:has)\(/g, "$1-unknown("));
    };
  });
  await host.open(VIEW);
  const [frame, asked] = [page.locator(".frame"), page.locator(".question").first()];
  await expect(frame).toHaveCSS("background-color", PAPER.light);
  await expect(asked).toHaveCSS("background-color", "rgb(61, 90, 138)");
  await styleHost(page, "body { background: black }");
  await setAttributes(page.locator("body"), { class: "night" });
  await expect(frame).toHaveCSS("background-color", PAPER.dark);
  await expect(asked).toHaveCSS("background-color", "rgb(157, 187, 240)");
});

test("a policy that lacks a directive gets a plain message", async ({ page, host }) => {
  await host.open(HUMAN_DEMO, (policy) => policy.replace("'wasm-unsafe-eval'", ""));
  await expect(page.getByRole("alert")).toContainText("lacks 'wasm-unsafe-eval'");
  await host.open("<policygraph-demo></policygraph-demo>", (policy) =>
    policy.replace("blob:", "'none'"),
  );
  await expect(page.getByRole("alert")).toContainText("worker-src blob:");
  expect(host.faults.splice(0).join()).toContain("Content Security Policy");
});

test("keeps the host's styles out, and follows its colour scheme", async ({ page, host }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await host.open(`<main>${HUMAN_DEMO}${VIEW}</main>`);
  const demo = demoIn(page);
  await expectSize(demo, graph);
  await expectSize(viewIn(page), graph);
  const looks = () =>
    demo.locator(".frame *").evaluateAll((nodes) =>
      nodes.map((node) => {
        const { font, color, letterSpacing, textTransform, direction } = getComputedStyle(node);
        return [font, color, letterSpacing, textTransform, direction, node.clientHeight].join();
      }),
    );
  const plain = await looks();
  await styleHost(
    page,
    `* { font: italic 30px/3 cursive !important; color: green; letter-spacing: 4px; direction: rtl;
         text-transform: uppercase; --ink: red }
     button, canvas, p { display: none !important }`,
  );
  expect(await looks()).toEqual(plain);

  await styleHost(
    page,
    `html.auto { color-scheme: light dark }
     html.night { color-scheme: dark }
     body.slate { background: oklch(0.25 0.02 260) }
     main.card { background: white }
     policygraph-demo.forced { color-scheme: dark }`,
  );
  const picture = () =>
    demo.getByRole("img").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const light = await picture();
  const expectScheme = async (scheme: keyof typeof PAPER) => {
    await expect(demo.locator(".frame")).toHaveCSS("background-color", PAPER[scheme]);
    await expect.poll(async () => (await picture()) === light).toBe(scheme === "light");
  };
  const expectAccessible = async () => {
    const { violations } = await new AxeBuilder({ page }).include("main > *").analyze();
    expect(violations).toEqual([]);
  };
  await expectAccessible();

  // A page with no dark theme stays light, whatever the visitor prefers.
  await page.emulateMedia({ colorScheme: "dark" });
  await expectScheme("light");
  await setAttributes(page.locator("html"), { class: "auto" });
  await expectScheme("dark");
  await expectAccessible();
  await page.emulateMedia({ colorScheme: "light" });
  await expectScheme("light");
  for (const [selector, name, scheme] of [
    ["html", "night", "dark"],
    ["html", "", "light"],
    ["body", "slate", "dark"],
    ["main", "card", "light"],
    ["policygraph-demo", "forced", "dark"],
  ] as const) {
    await setAttributes(page.locator(selector), { class: name });
    await expectScheme(scheme);
  }

  await page.setViewportSize({ width: 320, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test("starts when seen, and waits while off screen", async ({ page, host }) => {
  await page.clock.install();
  await host.open(`${HUMAN_DEMO}${"<br>".repeat(200)}${HUMAN_DEMO}`);
  const [upper, lower] = [demoIn(page).first(), demoIn(page).last()];
  await expectSize(upper, graph);
  await expect(lower.locator("canvas")).toHaveCount(0);

  await lower.scrollIntoViewIfNeeded();
  await expectSize(lower, graph);
  const [left, arrived] = [await stepOf(upper), await stepOf(lower)];
  await page.clock.runFor(1000);
  expect(await stepOf(lower)).toBeGreaterThan(arrived);
  expect(await stepOf(upper)).toBe(left);
  await upper.scrollIntoViewIfNeeded();
  await expect.poll(() => stepOf(upper)).toBeGreaterThan(left);
});

test("releases its workers and memory when removed, but not when moved", async ({ page, host }) => {
  // Without finalisers, only what the elements free themselves is freed.
  await page.addInitScript(() => {
    Object.assign(window, { FinalizationRegistry: undefined });
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (async (module: WebAssembly.Module, imports: WebAssembly.Imports) => {
      const instance = await instantiate(module, imports);
      Object.assign(window, { engineMemory: instance.exports.memory });
      return instance;
    }) as typeof instantiate;
  });
  // With the clock stopped, no idle worker ends by itself.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(600_000);
  await host.open("<main></main>");
  const fill = (markup: string) =>
    page.locator("main").evaluate((main, html) => {
      main.innerHTML = html;
    }, markup);

  const started = page.waitForEvent("worker");
  await fill('<policygraph-demo kitchen="counter_circuit" predicates="D14"></policygraph-demo>');
  await started;
  await fill("");
  await expect.poll(() => page.workers().length).toBe(0);

  const demo = demoIn(page);
  await fill('<policygraph-demo agent="scripted"></policygraph-demo>');
  await expect(demo.locator(".size")).toBeVisible();
  await demo.getByRole("slider").fill("99");
  await demo.evaluate((element) => element.parentElement?.append(element));
  expect(await stepOf(demo)).toBe(99);
  expect(page.workers().length).toBeGreaterThan(0);
  await fill("");
  await expect.poll(() => page.workers().length).toBe(0);

  const memoryAfterShowing = async () => {
    await fill(VIEW.repeat(2));
    await expect(page.locator(".size")).toHaveCount(2);
    await fill("");
    return page.evaluate<number>("engineMemory.buffer.byteLength");
  };
  const random = await loadAgent("random", kitchen);
  const options = { env: kitchen, agents: [random, random], episodes: 60, seed: 1 };
  const large = await PolicyGraph.fit({ ...options, discretizer: kitchen.predicates("D14") });
  host.write("graph.json", large.save());
  await memoryAfterShowing();
  const settled = await memoryAfterShowing();
  for (let round = 0; round < 4; round++) await memoryAfterShowing();
  expect(await memoryAfterShowing()).toBe(settled);
});

test("the script works from file://, twice, with a graph set before it", async ({ page, host }) => {
  copyFileSync(join(dist, SCRIPT), join(host.folder, SCRIPT));
  host.write(
    "local.html",
    `<!doctype html><meta charset="windows-1252">
     <policygraph-view view="whole"></policygraph-view> ${VIEW} ${HUMAN_DEMO}
     <script>const graph = ${JSON.stringify(graph.save())}; ${documented("js")}</script>
     ${`<script src="${SCRIPT}"></script>`.repeat(2)}`,
  );
  await page.goto(pathToFileURL(join(host.folder, "local.html")).href);
  await expectSize(viewIn(page).first(), graph);
  await expect(page.getByRole("application")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("cannot fetch from file://");
  expect(host.faults.splice(0).join()).toContain("graph.json");
  await expectSize(demoIn(page), graph);
  await expect(button(demoIn(page), "Why didn’t you")).toBeVisible();
});

test("the module imports in Node, and in a page loads only what it shows", async ({
  page,
  host,
}) => {
  expect(Object.keys(await import("policygraph/elements"))).toEqual([]);

  host.assets.headers["access-control-allow-origin"] = "*";
  const loaded: string[] = [];
  page.on("request", (request) => loaded.push(request.url()));
  await host.open(
    `<script src="elements.js" type="module"></script>${"<br>".repeat(200)}${HUMAN_DEMO}`,
    (policy) => `${policy} ${host.assets.origin}`,
  );
  await expect(page.getByRole("status")).toHaveText("Loading the policy graph…");
  expect(loaded.filter((url) => url.endsWith(".wasm"))).toEqual([]);
  await demoIn(page).scrollIntoViewIfNeeded();
  await expectSize(demoIn(page), graph);
  expect(loaded.filter((url) => /cramped_room|counter_circuit|onnx/.test(url))).toHaveLength(1);

  await page.evaluate(`(async () => {
    const { PolicyGraph } = await import("${host.assets.origin}/index.js");
    const graph = PolicyGraph.load(await (await fetch("graph.json")).text());
    document.body.append(Object.assign(document.createElement("policygraph-view"), { graph }));
    graph.dispose();
  })()`);
  await viewIn(page).scrollIntoViewIfNeeded();
  await expectSize(viewIn(page), graph);
});

test("works in a MkDocs build, and follows its theme switch", async ({ page, host }) => {
  test.slow(true, "It may have to install MkDocs.");
  const python = installPythonTools();
  if (!python) return test.skip(true, "MkDocs needs Python 3.11 or later.");

  mkdirSync(join(host.folder, "docs"));
  copyFileSync(join(dist, SCRIPT), join(host.folder, "docs", SCRIPT));
  host.write("docs/graph.json", graph.save());
  const tags = documented("html")
    .replace(/^<script.*/, "")
    .replace("graph.json", "../graph.json");
  host.write("docs/lesson.md", `# A lesson\n${tags}\n`);
  // The theme's highlighter comes from another site, so it is off; its switch still needs the links.
  const links = '<link id="hljs-light"><link id="hljs-dark">';
  mkdirSync(join(host.folder, "own"));
  host.write(
    "own/main.html",
    `{% extends "base.html" %}{% block extrahead %}${links}{% endblock %}`,
  );
  const theme =
    "{ name: mkdocs, custom_dir: own, highlightjs: false, user_color_mode_toggle: true }";
  host.write("mkdocs.yml", `site_name: Lessons\ntheme: ${theme}\n${documented("yaml")}\n`);
  run(python, ["-m", "mkdocs", "build", "--quiet", "-f", join(host.folder, "mkdocs.yml")]);

  const site = await serve(join(host.folder, "site"));
  try {
    await page.goto(`${site.origin}/lesson/`);
    for (const element of [demoIn(page), viewIn(page)]) {
      await element.scrollIntoViewIfNeeded();
      await expectSize(element, graph);
      await expect(element.locator(".frame")).toHaveCSS("background-color", PAPER.light);
    }
    await page.locator("#theme-menu").click();
    await page.locator('[data-bs-theme-value="dark"]').click();
    await expect(demoIn(page).locator(".frame")).toHaveCSS("background-color", PAPER.dark);
  } finally {
    site.close();
  }
});
