export type { ExportFormat, Exports, FromPgeonOptions, PgeonFiles } from "./types.js";
