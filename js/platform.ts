// Node's modules are fetched at run time, so that no bundler sees them.

interface NodeModules {
  "node:fs/promises": typeof import("node:fs/promises");
  "node:os": typeof import("node:os");
  "node:worker_threads": typeof import("node:worker_threads");
}

/** Undefined outside Node. */
export function nodeModule<Name extends keyof NodeModules>(
  name: Name,
): NodeModules[Name] | undefined {
  return globalThis.process?.getBuiltinModule?.(name) as NodeModules[Name] | undefined;
}

export function cores(): number {
  return nodeModule("node:os")?.availableParallelism() ?? navigator.hardwareConcurrency ?? 2;
}
