// Where the repository's files stand in the site. A source is a path from the repository's root,
// and an address one from the site's.

import { posix } from "node:path";

export const INDEX = "docs/README.md";
export const STYLE_SHEET = "docs/manual.css";

export function addressOf(source: string): string {
  if (source === INDEX) return "docs/index.html";
  if (source.startsWith("docs/")) return source.replace(/\.md$/, ".html");
  // Flat and as text, because hosts hide folders such as .github, and browsers download unknown types.
  const name = source.replace(/^\./, "").replaceAll("/", "-");
  return `docs/files/${name.endsWith(".md") ? name.replace(/md$/, "html") : `${name}.txt`}`;
}

/** A relative link, so that the site works from any folder of a server. */
export function linkFrom(source: string, address: string): string {
  return posix.relative(`/${posix.dirname(addressOf(source))}`, `/${address}`);
}
