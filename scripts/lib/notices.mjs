// The licences of what a build bundles, read from the crates and packages themselves.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { WASM_TARGET } from "./build-tools.mjs";
import { output, root, stop } from "./run.mjs";

/**
 * @typedef {object} Component
 * @property {string} title Its name and version.
 * @property {string} licence The whole text.
 *
 * @typedef {object} Crate What `cargo metadata` tells of one.
 * @property {string} name
 * @property {string} version
 * @property {string | null} source
 * @property {string | null} license
 * @property {string[]} authors
 * @property {string} manifest_path
 */

export const NOTICES_FILE = "notices.txt";

const RULE = "=".repeat(80);
const LICENCE_FILE = /^(licen[cs]e|unlicense|copying|notice)/i;

const read = (/** @type {string[]} */ ...path) => readFileSync(join(...path), "utf8").trim();

/**
 * Our own licence and notices, then those of the components.
 * @param {Component[]} components
 */
export function notices(components) {
  return `policygraph\n\n${read(root, "LICENSE")}\n\n${read(root, "NOTICE.md")}\n${listed(components)}`;
}

/**
 * Each licence once, under the names of all that have it.
 * @param {Component[]} components
 */
export function listed(components) {
  /** @type {Map<string, Set<string>>} */
  const titlesByLicence = new Map();
  for (const { title, licence } of components) {
    titlesByLicence.set(licence, (titlesByLicence.get(licence) ?? new Set()).add(title));
  }
  return [...titlesByLicence]
    .map(([licence, titles]) => `\n${RULE}\n${[...titles].join("\n")}\n${RULE}\n\n${licence}\n`)
    .join("");
}

/**
 * What is linked into a crate's binary. Macros and build scripts are not.
 * @param {string} folder
 * @returns {Component[]}
 */
export function cratesIn(folder, target = WASM_TARGET) {
  const cargo = (/** @type {string[]} */ ...args) =>
    output("cargo", [...args, "--locked", "--manifest-path", join(folder, "Cargo.toml")]) ??
    stop(`cargo ${args[0]} failed for ${folder}; expected the crates that it depends on`);
  const edges = ["--edges", "normal,no-proc-macro"];
  const tree = cargo("tree", "--target", target, ...edges, "--prefix", "none");
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  /** @type {{ packages: Crate[] }} */
  const { packages } = JSON.parse(
    cargo("metadata", "--format-version", "1", "--filter-platform", target),
  );
  const crates = packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .flatMap(({ name, version, license, authors, manifest_path }) => {
      const [title, source] = [`${name} ${version}`, dirname(manifest_path)];
      const licence = licenceIn(source, license, authors.join(", ") || `The ${name} authors`);
      return [{ title, licence }, ...(name.endsWith("-sys") ? vendoredIn(source, title) : [])];
    });
  const standardLibrary = {
    title: "The Rust standard library",
    licence: mitLicence("The Rust Project Contributors"),
  };
  return [standardLibrary, ...crates];
}

/**
 * The C libraries that a crate carries in folders of their own.
 * @param {string} folder
 * @param {string} crate
 * @returns {Component[]}
 */
function vendoredIn(folder, crate) {
  return readdirSync(folder)
    .filter((name) => existsSync(join(folder, name, "LICENSE")))
    .map((name) => ({ title: `${name}, in ${crate}`, licence: read(folder, name, "LICENSE") }));
}

/**
 * The npm packages that a bundle has code from.
 * @param {({ type: "chunk", moduleIds: string[] } | { type: "asset" })[]} bundle
 * @returns {Component[]}
 */
export function packagesIn(bundle) {
  const folders = bundle
    .flatMap((file) => (file.type === "chunk" ? file.moduleIds : []))
    .flatMap((id) => /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id.replaceAll("\\", "/")) ?? []);
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version, license, author } = JSON.parse(read(folder, "package.json"));
    const holder = author?.name ?? author ?? `The ${name} authors`;
    return { title: `${name} ${version}`, licence: licenceIn(folder, license, holder) };
  });
}

/**
 * Where there is a choice that includes the MIT licence, we take that.
 * @param {string} folder
 * @param {string | null} expression In SPDX's form, such as `MIT OR Apache-2.0`.
 * @param {string} holder Named if the folder has no licence file.
 */
function licenceIn(folder, expression, holder) {
  const offersMit = expression?.split(/ OR |\//).includes("MIT") && !expression.includes(" AND ");
  const all = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map(({ name }) => name)
    .sort();
  const mit = offersMit ? all.filter((name) => /MIT/i.test(name)) : [];
  const files = mit.length > 0 ? mit : all;
  if (files.length > 0) return files.map((name) => read(folder, name)).join("\n\n");
  return offersMit ? mitLicence(holder) : stop(`expected the text of ${expression} in ${folder}`);
}

/** @param {string} holder */
function mitLicence(holder) {
  return read(root, "LICENSE").replace(/^Copyright .*/m, () => `Copyright (c) ${holder}`);
}
