// Errors of parsers and of the network, reworded for a visitor.

/**
 * A pattern, and what replaces its match. Messages quote the user's text, so a pattern is anchored
 * to an end of the message, where only the engine's own words stand.
 */
export type Rewording = readonly [pattern: RegExp, replacement: string];

/** Applies the first rewording that matches. */
export function reword(message: string, rewordings: readonly Rewording[]): string {
  const found = rewordings.find(([pattern]) => pattern.test(message));
  return found ? message.replace(...found) : message;
}

const DAMAGED = "expected the file as it was saved";

export const PLAIN_ERRORS: readonly Rewording[] = [
  // serde_json ends each of its messages with the line and column.
  [
    /^.*EOF while parsing [\w ]+ at line (\d+) column \d+$/s,
    "it stops short at line $1; expected the whole file",
  ],
  [/^.*missing field `(\w+)` at line (\d+) column \d+$/s, `"$1" is missing at line $2; ${DAMAGED}`],
  // The engine's own checks already say what they expected, after a semicolon.
  [
    /^(?!.*; expected ).* at line (\d+) column (\d+)$/s,
    `it is damaged at line $1, character $2; ${DAMAGED}`,
  ],
  [
    /^version: this is \S+ (version \d+), and this release reads (up to version \d+); update policygraph$/,
    "it was saved by a newer policygraph, as $1, and this site reads $2",
  ],
  [
    /^this needs more memory than is left; .*/,
    "this needs more memory than the browser has left; reload the page, or try something smaller",
  ],
  [
    /^[\w ]+: it could not be read: .*/s,
    "the browser could not read the file, which may have been moved or changed; open it again",
  ],
  // The package's words for a failed download, then those of Chromium, Firefox and Safari.
  [
    /^(could not load |Failed to fetch|NetworkError |error loading dynamically|Load failed$|Importing a module script failed).*/s,
    "part of this site could not be downloaded; check your connection, and reload the page",
  ],
];
