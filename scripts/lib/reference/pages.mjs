// The API reference as Markdown: a page for each module, with each declaration as it is written.

import { posix } from "node:path";
import Slugger from "github-slugger";
import ts from "typescript-6";
import { markdownTable } from "../markdown.mjs";
import { isPublic } from "./entries.mjs";

/**
 * @typedef {import("./entries.mjs").Entry} Entry
 * @typedef {(code: string) => string} Linker Marks code up, with a link on each type's name.
 */

const SECTIONS = ["Functions", "Classes", "Constants", "Types", "Types that are not exported"];
const printer = ts.createPrinter({ removeComments: true });
const fileOf = (/** @type {string} */ module) => `${posix.basename(module)}.md`;

/**
 * @param {Entry[]} entries
 * @returns {Map<string, string>} The text of each file.
 */
export function referencePages(entries) {
  const sorted = entries.toSorted(
    (a, b) => sectionOf(a) - sectionOf(b) || a.name.localeCompare(b.name, "en"),
  );
  const modules = [...new Set(entries.map(({ module }) => module))].map((module) => ({
    module,
    file: fileOf(module),
    members: sorted.filter((entry) => entry.module === module),
  }));
  /** @type {Map<string, string>} */
  const addresses = new Map();
  for (const { module, file, members } of modules) {
    const slugger = new Slugger();
    // The title has the first claim to its anchor.
    slugger.slug(module);
    for (const { name } of members) addresses.set(name, `${file}#${slugger.slug(name)}`);
  }
  return new Map(
    modules.map(({ module, file, members }) => [file, page(module, members, addresses)]),
  );
}

/** @param {Entry} entry */
function sectionOf({ exported, declarations }) {
  const kinds = [ts.isFunctionDeclaration, ts.isClassDeclaration, ts.isVariableDeclaration];
  const kind = kinds.findIndex((is) => declarations.some(is));
  if (!exported) return SECTIONS.length - 1;
  return kind >= 0 ? kind : kinds.length;
}

/**
 * @param {Map<string, string>} addresses
 * @param {Entry} entry The one whose code it will mark up.
 * @returns {Linker}
 */
function linker(addresses, { name, module }) {
  // Text in quotes is skipped whole, and a name before a colon is a field's.
  const part = /"[^"]*"|(?<![.\w])[A-Z]\w*\b(?!\??:)|[^\w"]/g;
  const escaped = (/** @type {string} */ text) => text.replace(/[<[\]|*`\\]/g, "\\$&");
  return (code) => {
    const linked = code.replace(part, (text) => {
      const address = text !== name && addresses.get(text)?.replace(`${fileOf(module)}#`, "#");
      return address ? `[${text}](${address})` : escaped(text).replaceAll("\\<", "&lt;");
    });
    return `<code>${linked}</code>`;
  };
}

/**
 * @param {string} module
 * @param {Entry[]} entries
 * @param {Map<string, string>} addresses
 */
function page(module, entries, addresses) {
  const blocks = [
    `# ${module}`,
    "Generated from the package's type declarations by `npm run docs`.",
  ];
  for (const [section, title] of SECTIONS.entries()) {
    const here = entries.filter((entry) => sectionOf(entry) === section);
    if (here.length > 0) blocks.push(`## ${title}`);
    if (here.length > 2) {
      const anchorOf = (/** @type {string} */ name) => addresses.get(name)?.replace(/.*#/, "#");
      blocks.push(here.map(({ name }) => `[${name}](${anchorOf(name)})`).join(",\n"));
    }
    for (const entry of here) {
      const link = linker(addresses, entry);
      blocks.push(
        `### ${entry.name}`,
        ...entry.declarations.flatMap((node) => described(node, link)),
      );
    }
  }
  return `${blocks
    .map((block) => block.trim())
    .filter(Boolean)
    .join("\n\n")}\n`;
}

/**
 * @param {ts.Declaration} node
 * @param {Linker} link
 */
function described(node, link) {
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) {
    const parameters = node.typeParameters?.map(codeOf).join(", ");
    const head = [parameters && `<${parameters}>`, ...(node.heritageClauses ?? []).map(codeOf)];
    const rest = head
      .filter(Boolean)
      .join(" ")
      .replace(/^(?!<|$)/, " ");
    const rows = [...node.members].filter(isPublic).flatMap((member) => rowsOf(member, "", link));
    return [
      rest && link(`${node.name?.text}${rest}`),
      commentOn(node),
      rows.length > 0 ? markdownTable(["Member", "About"], rows) : "",
    ];
  }
  const text = withoutKeywords(node.getText());
  const hasComments = text.includes("/**");
  return [hasComments ? `\`\`\`ts\n${text}\n\`\`\`` : link(codeOf(node)), commentOn(node)];
}

/**
 * A member's row, then one for each field within it that has a comment of its own.
 * @param {ts.ClassElement | ts.TypeElement} member
 * @param {string} prefix
 * @param {Linker} link
 * @returns {string[][]}
 */
function rowsOf(member, prefix, link) {
  const about = commentOn(member).replace(/\s+/g, " ").replaceAll("|", "\\|");
  const code = link(prefix + codeOf(member)).replace(/\w+(?=\??(:|\(|&lt;))/, "<b>$&</b>");
  const rows = about || !prefix ? [[code, about]] : [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (!ts.isPropertySignature(node)) node.forEachChild(visit);
    else rows.push(...rowsOf(node, `${prefix}${member.name?.getText()} › `, link));
  };
  member.forEachChild(visit);
  return rows;
}

/** On one line. @param {ts.Node} node */
function codeOf(node) {
  const printed = printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
  return withoutKeywords(printed.replace(/\s+/g, " ").trim())
    .replace(/;( }|$)|(?<=\[) | (?=\])/g, "$1")
    .replace(/import\("[^"]*"\)\./g, "")
    .replace(/(\?: [^;:]*?) \| undefined(?=;| }|$)/g, "$1");
}

/** @param {string} code */
function withoutKeywords(code) {
  return code.replace(/^((export|declare|function|type|readonly) )+/, "");
}

/** @param {ts.Node} node */
function commentOn(node) {
  const comment = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc);
  // As it is written, with any tags.
  return (
    comment
      ?.getText()
      .replace(/^\/\*\*|\*\/$|^[ \t]*\*(?!\/) ?/gm, "")
      .trim() ?? ""
  );
}
