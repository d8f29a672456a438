// Installs what is missing, then builds the package into dist/ and the site into www/dist/.
//   --package  the package only
//   --python   only the Python package's bundles, for python/bundle_pictures.rs
//   --serve    serve the site afterwards; other flags, such as --port, go to the server

import { installNodePackages, installRust, installWasmTools } from "./lib/build-tools.mjs";
import { run } from "./lib/run.mjs";

const flags = process.argv.slice(2);

installNodePackages();
installRust();
installWasmTools();
if (flags.includes("--python")) {
  const { buildPythonBundles } = await import("./lib/python-bundles.mjs");
  await buildPythonBundles();
  process.exit();
}
const { buildPackage } = await import("./lib/package.mjs");
await buildPackage();
if (!flags.includes("--package")) {
  run("vite", ["build", "www", "--logLevel", "warn"]);
  run("vite", ["build", "www", "--logLevel", "warn", "--mode", "offline"]);
}
if (flags.includes("--serve")) {
  run("vite", ["preview", "www", ...flags.filter((flag) => flag !== "--serve")]);
}
