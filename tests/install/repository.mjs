import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../examples.mjs";

const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });

/** Makes a repository in a new folder, of the files as they are now, committed or not. */
export function gitUrlOfCheckout(folder) {
  const files = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter((name) => name && fs.existsSync(join(root, name)))) {
    fs.cpSync(join(root, file), join(folder, file));
  }
  git(folder, "init");
  git(folder, "add", ".");
  git(folder, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Test");
  return `git+${pathToFileURL(folder)}`;
}
