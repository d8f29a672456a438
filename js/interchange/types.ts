export type PgeonFiles = object;
export type FromPgeonOptions = object;
export interface Exports {
  pgeon: { nodes: string; edges: string };
  cypher: string;
  graphml: string;
  dot: string;
}
export type ExportFormat = keyof Exports;
