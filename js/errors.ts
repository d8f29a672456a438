export type ErrorCode =
  | "invalid-argument"
  | "invalid-layout"
  | "invalid-state"
  | "invalid-file"
  | "newer-version"
  | "unknown-predicate"
  | "unknown-value"
  | "unknown-action"
  | "unknown-name"
  | "mismatch"
  | "empty-graph"
  | "limit"
  | "not-initialised"
  | "load-failed"
  | "disposed"
  | "cancelled"
  | "callback"
  | "worker"
  | "internal";

/** Every error that the package throws. The message says where, and what was expected. */
export class PolicyGraphError extends Error {
  override readonly name = "PolicyGraphError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** An error as it comes out of wasm or a worker. */
export interface Fault {
  readonly code: ErrorCode;
  readonly message: string;
}

export function toPolicyGraphError(thrown: unknown): PolicyGraphError {
  if (thrown instanceof PolicyGraphError) return thrown;
  if (isFault(thrown)) return new PolicyGraphError(thrown.code, thrown.message);
  return wrap("internal", "the engine failed", thrown);
}

export function wrap(code: ErrorCode, what: string, cause: unknown): PolicyGraphError {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new PolicyGraphError(code, `${what}: ${reason}`, { cause });
}

function isFault(thrown: unknown): thrown is Fault {
  return typeof thrown === "object" && thrown !== null && !("stack" in thrown) && "code" in thrown;
}
