// The package's errors about layouts, agents and recordings, reworded for a visitor.

import { PolicyGraphError } from "policygraph";
import { PLAIN_ERRORS, type Rewording, reword } from "../../../js/ui/plain-errors.js";

/** Faults whose details, from a parser, would help nobody. Each wording follows a subject. */
const SUMMARIES: readonly Rewording[] = [
  [/^unknown kitchen.*/s, "holds no kitchen; expected its “grid” between curly brackets"],
  [/.*not a safetensors file.*/s, "is damaged or cut short"],
  [/.*(unknown model file type|parse error).*/s, "is damaged, cut short or not in ONNX format"],
  [/.*: (\S+) operator not supported.*/s, "uses the operator $1, which cannot be run here"],
];

/** All of these apply, in turn. */
const REWORDINGS: readonly Rewording[] = [
  [/^(layout|agent file|file|the ONNX model could not be \w+): /, ""],
  [
    /(?:invalid (?:type|value): (?:string |integer |boolean |floating point )?|unknown variant )(.*), expected/s,
    "found $1; expected",
  ],
  [/expected f(32|64)\b/, "expected a number"],
  [/expected [ui](\d+|size)\b/, "expected a whole number"],
  [/expected a boolean/, "expected true or false"],
  [/expected a sequence/, "expected a list"],
  [/missing field (`.*?`)/, "$1 is missing"],
  [/`(.*?)`/g, "“$1”"],
  [
    /the \w+ encoding belongs to the 2019 rules.*/,
    "the model expects pots that start by themselves",
  ],
  [/the \w+ encoding expects/, "the model expects"],
  [/ \((oldDynamics|mixed_soups)\)/, ""],
];

/** `subject` names what was being read, such as "the layout". */
function describeError({ code, message }: PolicyGraphError, subject: string): string {
  const plain = reword(message, PLAIN_ERRORS);
  if (plain !== message) return plain.replace(/^it /, () => `${subject} `);
  if (code === "worker" || code === "load-failed") {
    return "the browser could not do its part; reload the page, and try again";
  }
  const summary = reword(message, SUMMARIES);
  if (summary !== message) return `${subject} ${summary}`;
  const detail = REWORDINGS.reduce((text, rewording) => text.replace(...rewording), message);
  return code === "invalid-file" || code === "invalid-layout" ? `in ${subject}, ${detail}` : detail;
}

/** Does the work, and rewords the package's errors. Their codes stay. */
export async function inPageTerms<Result>(
  subject: string,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof PolicyGraphError)) throw cause;
    throw new PolicyGraphError(cause.code, describeError(cause, subject), { cause });
  }
}
