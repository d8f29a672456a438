import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  join(process.env.PROGRAMFILES ?? "", "Google/Chrome/Application/chrome.exe"),
];

/** The path of Chrome or Chromium: `CHROME_PATH`, the system's, or else Playwright's. */
export async function findBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  const { chromium } = await import("@playwright/test");
  const places = [process.env.CHROME_PATH, ...onPath, ...USUAL_PLACES, chromium.executablePath()];
  return places.find((place) => place && existsSync(place));
}

/** Options for Playwright's `launch`. */
export async function launchOptions() {
  return { executablePath: await findBrowser(), args: ["--disable-quic"] };
}
