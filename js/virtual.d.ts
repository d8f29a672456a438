declare module "virtual:worker-source" {
  /** `run/worker.ts`, bundled as a classic script. */
  const source: string;
  export default source;
}

declare module "virtual:trace-worker-source" {
  /** `core/traces/worker.ts`, bundled as a classic script. */
  const source: string;
  export default source;
}

declare module "virtual:envs-worker-source" {
  /** `envs/features/worker.ts`, bundled as a classic script. */
  const source: string;
  export default source;
}

declare module "virtual:bundled-agents" {
  /** The files in `agents/`, by `name/environment`, each a module that holds it in base 64. */
  const agents: Readonly<Record<string, () => Promise<{ default: string }>>>;
  export default agents;
}

declare module "virtual:policygraph-*" {
  /** A wasm file that ships only in this form: gzipped, in base 64. */
  const wasm: string;
  export default wasm;
}
