import { optional, type Reader } from "../settings/link.js";

const findingReader: Reader<string> = {
  expected: "“acts-” or “goes-” and a number, such as acts-1",
  read: (text) => (/^(acts|goes)-[1-9]\d*$/.test(text) ? text : undefined),
};

/** The finding whose example is shown; null for the first. */
export const FINDING = optional(findingReader);
