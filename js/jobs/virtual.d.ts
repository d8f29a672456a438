declare module "virtual:worker-source" {
  /** `worker.ts`, bundled as a classic script. */
  const source: string;
  export default source;
}
