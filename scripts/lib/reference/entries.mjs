// Finds what the package's type declarations export. TypeScript 7 has no API for that, so this uses 6.

import ts from "typescript-6";
import { publicModules } from "../modules.mjs";
import { stop } from "../run.mjs";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} module The first that exports it, or names it.
 * @property {boolean} exported If not, an exported declaration names it.
 * @property {ts.Declaration[]} declarations Several, for a function with overloads.
 */

/** @returns {Entry[]} */
export function readEntries() {
  const modules = publicModules();
  const program = ts.createProgram(
    modules.map(({ types }) => types),
    { module: ts.ModuleKind.NodeNext, types: [], noLib: true },
  );
  const checker = program.getTypeChecker();
  /** @type {Map<ts.Symbol, Entry>} */
  const entries = new Map();

  /** @type {(found: ts.Symbol, module: string, exported: boolean) => void} */
  const add = (found, module, exported) => {
    const symbol = found.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
    const declarations = symbol.declarations?.filter(isTopLevel) ?? [];
    if (entries.has(symbol) || declarations.length === 0) return;
    entries.set(symbol, { name: found.name, module, exported, declarations });
  };
  /** @type {(node: ts.Node, module: string) => void} */
  const addNamedIn = (node, module) => {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol) add(symbol, module, false);
    if (isPublic(node)) node.forEachChild((child) => addNamedIn(child, module));
  };

  for (const { module, types } of modules) {
    const source = program.getSourceFile(types);
    const symbol = (source && checker.getSymbolAtLocation(source)) ?? stop(`expected ${types}`);
    for (const found of checker.getExportsOfModule(symbol)) add(found, module, true);
  }
  // The loop also visits what it adds.
  for (const { declarations, module } of entries.values()) {
    for (const declaration of declarations) addNamedIn(declaration, module);
  }
  return [...entries.values()];
}

/** @param {ts.Node} node */
export function isPublic(node) {
  if (!ts.isClassElement(node)) return true;
  const hidden =
    ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  return !hidden && !(node.name && ts.isPrivateIdentifier(node.name));
}

/** @param {ts.Declaration} declaration */
function isTopLevel(declaration) {
  return ts.isSourceFile(declaration.parent) || ts.isVariableDeclaration(declaration);
}
