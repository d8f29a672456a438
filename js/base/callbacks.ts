import { wrap } from "./errors.js";
import { unlessAborted } from "./monitor.js";

/**
 * Calls the user's code, and files whatever it throws under `callback`. It returns a promise only if
 * that code does, and then waits no longer than `signal` allows.
 */
export function callUser<T>(
  failure: string,
  work: () => T,
  signal?: AbortSignal,
): Awaited<T> | Promise<Awaited<T>> {
  const blame = (cause: unknown): never => {
    throw wrap("callback", failure, cause);
  };
  try {
    const result = work();
    if (typeof Object(result).then !== "function") return result as Awaited<T>;
    return unlessAborted(Promise.resolve(result).catch(blame), signal);
  } catch (cause) {
    return blame(cause);
  }
}
