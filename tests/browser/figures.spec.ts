// The views as a program uses them, in a bare page: what they say, and the pictures that they save.

import { expect, type Page } from "@playwright/test";
import type { PolicyGraph, State } from "policygraph";
import type * as Views from "policygraph/views";
import { textsIn } from "./svg-helpers.js";
import { humanStudy, itemAt, labelsOf, test } from "./watch-helpers.js";

// The page's globals.
declare const views: typeof Views;
declare const canvas: HTMLCanvasElement;
declare const shown: PolicyGraph;

const { graph, stateAt } = await humanStudy("cramped_room", "D11", 0);
const seen = stateAt(357);
const unseen = { ...seen, held: "Soup", "pot_state(Pot0)": "Finished", onion_pos: "Stay" };
const WIDTH = 700;
const MARGIN = 12;

test.beforeEach(async ({ page }) => {
  await page.route("**/package/*", (route) =>
    route.fulfill({ path: `dist/${route.request().url().split("/").at(-1)}` }),
  );
  const body = `<!doctype html><canvas id="canvas" style="width: ${WIDTH}px; height: 300px; font-family: sans-serif"></canvas><p style="height: 200vh">`;
  await page.route("**/bare.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("./bare.html");
  await page.evaluate(async (saved) => {
    const [{ init, PolicyGraph }, views] = await Promise.all(
      ["index", "views"].map((entry) => import(`${location.origin}/package/${entry}.js`)),
    );
    await init();
    Object.assign(window, { views, shown: PolicyGraph.load(saved) });
  }, graph.save());
});

/** An SVG's words in one line. None may lie outside the picture. */
async function wordsOf(page: Page, svg: string): Promise<string> {
  const texts = await textsIn(page, svg);
  expect(texts.filter(({ inside }) => !inside)).toEqual([]);
  return texts.map(({ text }) => text).join(" ");
}

/** What the Here view tells a screen reader, and its saved picture with the words in it. */
async function here(page: Page, state: State, pooled: boolean) {
  const { spoken, svg } = await page.evaluate(
    async ([state, pooled]) => {
      const view = new views.HereView(canvas);
      const neighbourhood = shown.neighbourhood(state, { pooled });
      const expected = shown.what(neighbourhood.state).actions;
      view.show({ neighbourhood, vocabulary: shown.vocabulary, expected });
      const result = { spoken: canvas.textContent, svg: await (await view.export("svg")).text() };
      view.dispose();
      return result;
    },
    [state, pooled] as const,
  );
  return { spoken, svg, saved: await wordsOf(page, svg) };
}

const inWords = (state: State) => labelsOf(graph.vocabulary, state).join(", ");
const decisionsIn = (state: State) =>
  `${graph.what(state).decisions?.toLocaleString("en")} decisions`;

test("Here draws a partial state as all its situations, with the answer's shares", async ({
  page,
}) => {
  const state = { held: "Onion", "pot_state(Pot0)": "Cooking" };
  const where = "situations where I am holding an onion and pot 0 is cooking";
  const { spoken, saved } = await here(page, state, true);
  expect(spoken).toContain(`of ${decisionsIn(state)} in all ${where}.`);
  expect(spoken).toContain("stay still, then still the case");
  expect(saved).toContain(`All ${where}`);
  for (const { action, probability } of graph.what(state).actions) {
    const phrase = graph.vocabulary.actions.find(({ name }) => name === action)?.phrase;
    expect(saved).toContain(`${Math.round(100 * probability)}% ${phrase}`);
  }

  const everything = await here(page, {}, true);
  expect(everything.spoken).toContain(`of ${decisionsIn({})} in all situations.`);
  expect(everything.spoken).toContain("interact, then any state");
  expect(everything.spoken + spoken).not.toContain("nothing changes");

  const busiest = graph.neighbourhood(state).state;
  const single = await here(page, state, false);
  expect(single.spoken).toContain(`of ${decisionsIn(busiest)}.`);
  expect(single.saved).toContain(`State: ${inWords(busiest)}`);
});

test("Here says whose decisions stand in for an unseen state", async ({ page }) => {
  const count = graph.what(unseen).nearest?.stateCount;
  expect(count).toBeGreaterThan(1);
  const pooled = await here(page, unseen, true);
  expect(pooled.spoken).toMatch(
    new RegExp(`^Unseen, so the ${count} most similar states: \\S+ of ${decisionsIn(unseen)}`),
  );
  expect(pooled.saved).toContain(`Unseen state: ${inWords(unseen)}`);

  const busiest = graph.neighbourhood(unseen).state;
  const single = await here(page, unseen, false);
  expect(single.spoken).toMatch(
    new RegExp(
      `^Unseen, so one of the ${count} most similar states: \\S+ of ${decisionsIn(busiest)}`,
    ),
  );
  expect(single.saved).toContain(`In place of an unseen state: ${inWords(busiest)}`);
});

test("Here's words stay on the canvas of the smallest phone", async ({ page }) => {
  const width = 264;
  await page.evaluate((width) => canvas.style.setProperty("width", `${width}px`), width);
  for (const step of [0, 100, 200, 357]) {
    const { svg } = await here(page, stateAt(step), false);
    const texts = await textsIn(page, svg);
    expect(texts.map(({ text }) => text)).toContain("what changes next");
    expect(texts.filter(({ right }) => right > MARGIN + width + 1)).toEqual([]);
  }
});

test("a saved picture names its subject and colours, and keeps no mark of a game", async ({
  page,
}) => {
  const label = "where I would interact with whatever lies in front of me, were I to be asked";
  const lit = { states: graph.when("Interact").states.concat(seen), label };
  const trail = [stateAt(340), stateAt(350)];
  for (const width of [WIDTH, 300]) {
    const pictures = await page.evaluate(
      async ({ width, current, trail, lit }) => {
        canvas.style.width = `${width}px`;
        const [graph, { vocabulary }] = [shown, shown];
        const layout = await graph.layout({ workers: 0, limit: 60 });
        const saveTwice = async <Scene>(
          view: { show(scene: Scene): void; export(format: "svg"): Promise<Blob>; dispose(): void },
          scene: Scene,
          marks: Partial<Scene>,
        ) => {
          const save = async (it: Scene) => {
            view.show(it);
            return (await view.export("svg")).text();
          };
          const svgs = { plain: await save(scene), marked: await save({ ...scene, ...marks }) };
          view.dispose();
          return svgs;
        };
        const neighbourhood = graph.neighbourhood(current);
        return [
          await saveTwice<Views.HereScene>(
            new views.HereView(canvas),
            { neighbourhood, vocabulary, lit },
            { taken: "Stay" },
          ),
          await saveTwice<Views.SummaryScene>(
            new views.SummaryView(canvas),
            { graph, variables: ["held"], lit },
            { current },
          ),
          await saveTwice<Views.WholeGraphScene>(
            new views.WholeGraphView(canvas),
            { layout, lit },
            { current, trail },
          ),
        ];
      },
      { width, current: seen, trail, lit },
    );
    const held = "holding nothing holding an onion holding a dish holding a soup";
    const expected = [
      [`State: ${inWords(seen)}`, "the state in the title", "another state next"],
      ["The routine, by “What I hold”", "holding a soup", "stay still", "its usual action"],
      ["The policy graph, coloured by “What I hold”", held],
    ];
    for (const [index, { plain, marked }] of pictures.entries()) {
      expect(marked === plain).toBe(true);
      const words = await wordsOf(page, plain);
      for (const part of [...itemAt(expected, index), label]) expect(words).toContain(part);
      expect(words).not.toMatch(/\b(here|now)\b/);
    }
  }
});

test("a zoomed picture keeps its margins clear, and says that it is a part", async ({ page }) => {
  const { svg, inked } = await page.evaluate(async (margin) => {
    const layout = await shown.layout({ workers: 0 });
    const view = new views.WholeGraphView(canvas);
    view.show({ layout, search: "holding onion" });
    view.zoomBy(4);
    const files = [await view.export("png"), await view.export("svg")] as const;
    const inked = [];
    for (const [index, file] of files.entries()) {
      const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
      await image.decode();
      const { width, height } = image;
      const edge = index === 0 ? 3 * margin : margin;
      const pen = new OffscreenCanvas(width, height).getContext("2d");
      pen?.drawImage(image, 0, 0);
      const hasInk = (...area: [number, number, number, number]) =>
        pen?.getImageData(...area).data.some((level) => level < 255);
      inked.push({
        middle: hasInk(edge, height / 2, width - 2 * edge, edge),
        left: hasInk(0, 0, edge, height),
        right: hasInk(width - edge, 0, edge, height),
        top: hasInk(0, 0, width, edge),
        bottom: hasInk(0, height - edge, width, edge),
      });
    }
    return { svg: await files[1].text(), inked };
  }, MARGIN);
  const clear = { middle: true, left: false, right: false, top: false, bottom: false };
  expect(inked).toEqual([clear, clear]);

  const words = await wordsOf(page, svg);
  expect(words).toContain("Part of the policy graph");
  expect(words).toMatch(/\d+ matches for “holding onion”/);
  expect(words).toMatch(new RegExp(`Showing \\d+ of ${graph.stats.nodes} states$`));
});

test("the Whole graph takes the wheel, unless it is told to leave it to the page", async ({
  page,
}) => {
  const taken = await page.evaluate(async () => {
    const layout = await shown.layout({ workers: 0, limit: 20 });
    return [{}, { wheel: "scroll" as const }].map((options) => {
      const view = new views.WholeGraphView(canvas, options);
      view.show({ layout });
      const turns = [
        { deltaY: 100 },
        { deltaY: -100 },
        { deltaY: -100, ctrlKey: true },
        { deltaY: -100, metaKey: true },
        { deltaY: 100 },
      ];
      const prevented = turns.map(
        (turn) => !canvas.dispatchEvent(new WheelEvent("wheel", { ...turn, cancelable: true })),
      );
      view.dispose();
      return prevented;
    });
  });
  expect(taken).toEqual([
    [false, true, true, true, true],
    [false, false, true, true, false],
  ]);
});
