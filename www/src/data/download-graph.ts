import type { PolicyGraph } from "policygraph";
import type { NameIn } from "../../../js/ui/choices.js";
import { download } from "../storage/download.js";

export const FORMATS = [
  { name: "json", title: "A saved graph (JSON)" },
  { name: "pgeon", title: "pgeon (two CSV files)" },
  { name: "graphml", title: "GraphML" },
  { name: "dot", title: "Graphviz (DOT)" },
  { name: "cypher", title: "Neo4j (Cypher)" },
] as const;

export type Format = NameIn<typeof FORMATS>;

export function downloadGraph(graph: PolicyGraph, title: string, format: Format): void {
  if (format !== "pgeon") {
    download(title, format, format === "json" ? graph.save() : graph.export(format));
    return;
  }
  const { nodes, edges } = graph.export(format);
  download(`${title} nodes`, "csv", nodes);
  download(`${title} edges`, "csv", edges);
}
