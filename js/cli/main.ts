#!/usr/bin/env node

import { parseArgs } from "node:util";
import { init, PolicyGraphError } from "../index.js";
import { ask } from "./ask.js";
import { type Command, UsageError } from "./command.js";
import { convert } from "./convert.js";
import { diff } from "./diff.js";
import { fit } from "./fit.js";
import { FileError, readBytes } from "./input.js";
import { inFlagTerms } from "./messages.js";
import { plot } from "./plot.js";
import { sensitivity } from "./sensitivity.js";
import { sql } from "./sql.js";
import { Terminal } from "./terminal.js";
import { whyFail } from "./why-fail.js";

const COMMANDS = new Map<string, Command>(
  Object.entries({ fit, ask, "why-fail": whyFail, diff, sensitivity, plot, convert, sql }),
);
const EXIT = { failed: 1, usage: 2, interrupted: 130 };

const HELP = `Explains an agent from what it did.

Usage: policygraph <command> [options]

  fit           Builds a graph from traces, or from agents that it plays
  ask           Asks a graph for a summary, or what, when or why not
  why-fail      Finds what goes with an agent's failures, and tests it where it can
  diff          Finds how two agents or logs differ, or the early and late episodes of one
  sensitivity   Tests what an agent reacts to, such as its partner
  plot          Draws a graph as an SVG figure
  convert       Reads pgeon's files, and writes pgeon's CSV, Cypher, GraphML or DOT
  sql           Writes the query that counts a table by a graph's predicates, in DuckDB or Spark

Each command takes --json and --help. policygraph --version prints the version.`;

async function main([name = "--help", ...args]: string[], terminal: Terminal): Promise<void> {
  if (["--help", "-h", "help"].includes(name)) return terminal.print(HELP);
  if (name === "--version") {
    const manifest = await readBytes(new URL("../package.json", import.meta.url));
    return terminal.print(JSON.parse(manifest.toString()).version);
  }
  const command = COMMANDS.get(name);
  if (!command) {
    const known = [...COMMANDS.keys()].join(", ");
    throw new UsageError(`unknown command "${name}"; expected one of ${known}`);
  }
  const { values } = parseArgs({ args, strict: false });
  if (values.help || values.h) return terminal.print(command.help);
  await init();
  await command.run(args, terminal);
}

const args = process.argv.slice(2);
const terminal = new Terminal(args.includes("--json"));
try {
  await main(args, terminal);
} catch (error) {
  if (error instanceof UsageError) {
    const topic = COMMANDS.has(args[0] ?? "") ? `${args[0]} ` : "";
    terminal.fail("usage", `${error.message}\nSee: policygraph ${topic}--help`);
    process.exitCode = EXIT.usage;
  } else if (error instanceof PolicyGraphError) {
    terminal.fail(
      error.code,
      error instanceof FileError ? error.message : inFlagTerms(error.message),
    );
    // A pipe that is still being read would keep the process alive.
    if (error.code === "cancelled") process.exit(EXIT.interrupted);
    process.exitCode = EXIT.failed;
  } else {
    throw error;
  }
}
