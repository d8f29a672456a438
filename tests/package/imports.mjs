// Which source file uses which. `sources` maps each path from the project's root to its text.

import { readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";

const { exports } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url)));

/** Every use of one of the project's files by another, as `{ from, to, isPublic }`. */
export function importsIn(sources) {
  const endingIn = (extension) => [...sources].filter(([file]) => file.endsWith(extension));
  const paths = new Map(endingIn(".rs").map(([file, text]) => [file, rustPaths(text)]));
  return [
    ...endingIn(".rs").flatMap(([file]) => rustImports(file, paths)),
    ...endingIn(".ts").flatMap(([file, text]) => typeScriptImports(file, text)),
  ];
}

/** Type imports and dynamic imports count. `isPublic` marks an import by the package's name. */
function typeScriptImports(from, text) {
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName }) => {
    const types = exports[fileName.replace(/^policygraph\b/, ".")]?.types;
    if (fileName.startsWith("policygraph") && types) {
      return { from, to: types.replace(/^\.\/dist\/types(.*)\.d\.ts$/, "js$1.ts"), isPublic: true };
    }
    const to = posix.join(posix.dirname(from), fileName).replace(/\.js$/, ".ts");
    return fileName.startsWith(".") ? { from, to } : [];
  });
}

/** A name that a module only passes on counts as a use of the file that defines it. */
function rustImports(from, paths) {
  const fileOf = (module) =>
    [`${module}.rs`, `${module}/mod.rs`, `${module}/lib.rs`].find((file) => paths.has(file));
  const crateOf = (module) =>
    paths.has(`${module}/lib.rs`) ? module : crateOf(posix.dirname(module));

  /** The file that a path leads to from a module, or undefined if it begins outside the project. */
  function resolve(start, [first, ...rest], isInside = false) {
    const roots = { self: start, super: posix.dirname(start), policygraph: "src" };
    const module = first === "crate" ? crateOf(start) : (roots[first] ?? `${start}/${first}`);
    if (fileOf(module)) return rest.length > 0 ? resolve(module, rest, true) : fileOf(module);
    if (!isInside) return undefined;
    const passedOn = paths
      .get(fileOf(start))
      .find(({ segments, name, isUse }) => isUse && name === first && segments[0] !== first);
    return (passedOn && resolve(start, [...passedOn.segments, ...rest])) ?? fileOf(start);
  }

  const module = from.replace(/(\/mod|\/lib)?\.rs$/, "");
  const used = paths.get(from).map(({ segments }) => resolve(module, segments));
  return [...new Set(used)].flatMap((to) => (to && to !== from ? { from, to } : []));
}

/** Every path with `::` in it, in a `use` or inline, as seen from the file's own module. */
function rustPaths(text) {
  let code = text
    .replace(/"(\\.|[^"\\\n])*"|\/\/.*/g, "")
    // Within an inline module, such as `tests`, the first `super` is the file itself.
    .replace(/^(pub\S* )?mod \w+ \{$.*?^\}/gms, (body) =>
      body.replace(/(?<!::)super::/g, "self::"),
    );
  // Spells out `a::{b, c}` as `a::b, a::c`, innermost first.
  const group = /([\w:]+::)\{([^{}]*)\}/g;
  while (code.match(group)) {
    code = code.replace(group, (_, prefix, names) => names.replace(/(?<=(^|,)\s*)\b/g, prefix));
  }
  return code.split(";").flatMap((statement) =>
    Array.from(statement.matchAll(/(\w+(?:::\w+)+)(?: as (\w+))?/g), ([, path, alias]) => {
      const segments = path.split("::");
      return { segments, name: alias ?? segments.at(-1), isUse: /\buse /.test(statement) };
    }),
  );
}
