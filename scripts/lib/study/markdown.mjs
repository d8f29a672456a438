/**
 * @param {string[]} header
 * @param {unknown[][]} rows
 */
export function markdownTable(header, rows) {
  return [header, header.map(() => "---"), ...rows]
    .map((row) => `| ${row.join(" | ")} |\n`)
    .join("");
}
