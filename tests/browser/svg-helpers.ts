import type { Page } from "@playwright/test";

/** Each text of an SVG file, with its box in a browser, measured from the picture's top left. */
export function textsIn(page: Page, svg: Buffer | string) {
  return page.evaluate((source) => {
    const file = new DOMParser().parseFromString(source, "image/svg+xml");
    if (file.querySelector("parsererror")) throw new Error("The SVG is not well formed.");
    const root = document.body.appendChild(file.documentElement);
    const frame = root.getBoundingClientRect();
    const texts = [...root.querySelectorAll("text")].map((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const inside =
        left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom;
      return {
        text: element.textContent,
        left: left - frame.left,
        right: right - frame.left,
        top: top - frame.top,
        bottom: bottom - frame.top,
        inside,
      };
    });
    root.remove();
    return texts;
  }, svg.toString());
}
