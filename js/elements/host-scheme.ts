// Whether the page around an element is light or dark, however it got that way.

export type Scheme = "light" | "dark";

/** Tells `onChange` the scheme now, and again whenever it changes. */
export function watchHostScheme(
  element: Element,
  signal: AbortSignal,
  onChange: (scheme: Scheme) => void,
): void {
  const ancestors = ancestorsOf(element);
  let known: Scheme | undefined;
  let due = false;
  const check = () => {
    due = false;
    if (signal.aborted) return;
    const scheme = schemeAround(ancestors);
    if (scheme !== known) onChange(scheme);
    known = scheme;
  };
  const checkSoon = () => {
    if (!due) requestAnimationFrame(check);
    due = true;
  };

  // Themes switch by an attribute, a style sheet or a checkbox, and may fade as they do.
  const mutations = new MutationObserver(checkSoon);
  for (const node of ancestors) mutations.observe(node, { attributes: true });
  mutations.observe(document.head, { attributes: true, childList: true, subtree: true });
  signal.addEventListener("abort", () => mutations.disconnect());
  for (const type of ["load", "change", "transitionend"]) {
    document.addEventListener(type, checkSoon, { capture: true, signal });
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", checkSoon, { signal });
  checkSoon();
}

/** The element and all that it is drawn inside, the nearest first. */
function ancestorsOf(element: Element): Element[] {
  const parent = element.assignedSlot ?? element.parentNode;
  const next = parent instanceof ShadowRoot ? parent.host : parent;
  return next instanceof Element ? [element, ...ancestorsOf(next)] : [element];
}

/** The nearest background, or `color-scheme` of one scheme, decides. */
function schemeAround(ancestors: readonly Element[]): Scheme {
  const styles = ancestors.map((node) => getComputedStyle(node));
  for (const [depth, { backgroundColor, backgroundImage, colorScheme }] of styles.entries()) {
    const background = measure(backgroundColor);
    if (background.opaque) return background.dark ? "dark" : "light";
    const [light, dark] = ["light", "dark"].map((name) => colorScheme.split(" ").includes(name));
    const declaredHere = colorScheme !== styles[depth + 1]?.colorScheme;
    if (declaredHere && light !== dark) return dark ? "dark" : "light";
    if (backgroundImage !== "none") break;
  }
  // A picture or the browser's own backdrop cannot be read, but the text on it can.
  return measure(styles[0]?.color ?? "black").dark ? "light" : "dark";
}

let pixel: CanvasRenderingContext2D | null | undefined;

/** Painting a colour is the one way to read every notation, such as `oklch()`. */
function measure(colour: string): { dark: boolean; opaque: boolean } {
  pixel ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!pixel) return { dark: true, opaque: false };
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return { dark: 0.3 * red + 0.59 * green + 0.11 * blue < 128, opaque: alpha > 127 };
}
