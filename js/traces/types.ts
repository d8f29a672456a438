export type TraceInput = string;
export type FromTracesOptions = object;
