// What the embedded elements show and answer.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator } from "@playwright/test";
import { PolicyGraph, type State } from "policygraph";
import { Kitchen, loadAgent, recordGames } from "policygraph/overcooked";
import { root } from "../../scripts/lib/run.mjs";
import { expectAccessible } from "./accessible.js";
import {
  demoIn,
  expectSize,
  frames,
  graph,
  HUMAN_DEMO,
  setAttributes,
  stateAt,
  stepOf,
  VIEW,
  viewIn,
} from "./embed-helpers.js";
import { documented, test } from "./embed-hosts.js";
import { envStudy, featuresOf, foundStudy, LANDER, whole } from "./env-helpers.js";
import { button, itemAt, labelsOf } from "./watch-helpers.js";

const sentence = (scope: Locator) => scope.locator(".sentence");
const whyNotMenu = (scope: Locator) => scope.getByRole("combobox", { name: "Why didn’t you…" });
const whyNot = (action: string, state: State) =>
  graph.whyNot(action, state, { preferWellSupported: true }).text;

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
  const state = stateAt(357);
  await expect(sentence(demo)).toHaveText(graph.what(state).text);
  await button(demo, /^\s*\+\d+ more/).click();
  const labels = labelsOf(graph.vocabulary, state);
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

  await button(view, "Your rules?").click();
  await expect(sentence(view)).toContainText(graph.summary({ maxRules: 4 }).conclusion);
  await button(view, "What will you do?").click();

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

test("the demo plays a lander, says how far to trust it, and refuses a kitchen's attributes", async ({
  page,
  host,
}) => {
  const study = await envStudy(LANDER);
  const { steps, score, states } = study.episode;
  await host.open(
    `<main><h1>Host</h1><policygraph-demo env="${LANDER}" predicates="cuts"></policygraph-demo></main>`,
  );
  const demo = demoIn(page);
  await expectSize(demo, study.graph);
  await demo.getByRole("slider").fill("40");
  const state = study.discretizer.describe(itemAt(states, 40));
  await expect(sentence(demo)).toHaveText(study.graph.what(state).text);
  await button(demo, "When do you").click();
  await expect(sentence(demo)).toHaveText(study.graph.when("2").text);
  const { surrogate } = await study.tryOut("stochastic");
  await expect(demo.locator(".note")).toContainText(`it scores ${whole(surrogate.mean)},`);
  await demo.getByRole("slider").press("End");
  await expect(demo.locator(".clock")).toHaveText(`step ${steps} · score ${whole(score)}`);
  await expect(demo.getByRole("img")).toHaveAccessibleName(/Landed/);
  await expectAccessible(page);

  await setAttributes(demo, { env: "CartPole-v1", agent: "ppo-early" });
  await expect(demo).toContainText('agent is "ppo-early"; expected one of: ppo, random');
  await setAttributes(demo, { agent: "ppo", seat: "green" });
  await expect(demo).toContainText("seat is for kitchens");
  await setAttributes(demo, { env: "Acrobot-v1" });
  await expect(demo).toContainText("expected one of: CartPole-v1, MountainCar-v0, LunarLander-v3");
});

test("the demo finds the predicates for numbers, and in a kitchen when told to", async ({
  page,
  host,
}) => {
  const { env, graph, episode, tryOut } = await foundStudy("MountainCar-v0");
  await host.open('<policygraph-demo env="MountainCar-v0"></policygraph-demo>');
  const demo = demoIn(page);
  await expectSize(demo, graph);
  await demo.getByRole("slider").fill("40");
  await expect(sentence(demo)).toHaveText(
    graph.what(featuresOf(env, itemAt(episode.states, 40))).text,
  );
  const { surrogate } = await tryOut(graph);
  await expect(demo.locator(".note")).toContainText(`it scores ${whole(surrogate.mean)},`);

  await setAttributes(demo, { env: "CartPole-v1", agent: "random" });
  await expect(demo.locator(".note")).toContainText("does not clearly beat random play");

  await setAttributes(demo, { env: "", agent: "human", states: "4" });
  await expect(demo).toContainText('states is "4"; expected it only with predicates="found"');
  await setAttributes(demo, { predicates: "found" });
  await expect(demo.locator(".size")).toHaveText(/^4 states/);
});
