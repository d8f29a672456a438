import { expect, type Locator, type Page } from "@playwright/test";

export function cell(page: Page, column: number, row: number): Locator {
  return page.getByRole("gridcell", { name: `Column ${column}, row ${row}:` });
}

/** The titles of the saved kitchens and agents, on Train. */
export function titles(page: Page): Locator {
  return page.locator(".saved-items li b");
}

/** The version of each record in IndexedDB, by its title. */
export function storedVersions(page: Page): Promise<Record<string, number>> {
  return page.evaluate(async () => {
    const resultOf = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => {
        request.onsuccess = () => resolve(request.result);
      });
    const database = await resultOf(indexedDB.open("policygraph"));
    const items = await resultOf(database.transaction("shelf").objectStore("shelf").getAll());
    database.close();
    return Object.fromEntries(items.map(({ title, version }) => [title, version]));
  });
}

/** The page lists an item before IndexedDB has it, so a reload at once could lose it. */
export async function reloadOnceStored(page: Page, expected: string[]): Promise<void> {
  const storedTitles = async () => Object.keys(await storedVersions(page)).sort();
  await expect.poll(storedTitles).toEqual(expected.toSorted());
  await page.reload();
}

/** Delays every task for the workers until the function returned is called. */
export async function holdWorkers(page: Page): Promise<() => Promise<void>> {
  await page.addInitScript(() => {
    const released = new Promise((releaseWorkers) => Object.assign(window, { releaseWorkers }));
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...message: Parameters<typeof postMessage>) {
      released.then(() => postMessage.apply(this, message));
    };
  });
  return () => page.evaluate("releaseWorkers()");
}

/** Presses a button, answers its prompt, and returns the prompt's text. */
export async function answerPrompt(button: Locator, answer: "accept" | "dismiss"): Promise<string> {
  const answering = button
    .page()
    .waitForEvent("dialog")
    .then(async (dialog) => {
      await dialog[answer]();
      return dialog.message();
    });
  await button.click();
  return answering;
}
