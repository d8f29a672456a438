// Writes tiny ONNX models for the tests: a few nested protobuf messages.

const varint = (number) =>
  number < 128 ? [number] : [(number & 127) | 128, ...varint(number >>> 7)];
const integer = (field, number) => [...varint(field << 3), ...varint(number)];
const message = (field, ...parts) => {
  const bytes = parts.flat();
  return [...varint((field << 3) | 2), ...varint(bytes.length), ...bytes];
};
const text = (field, string) => message(field, [...Buffer.from(string)]);
const FLOAT = 1;

function value(field, name, shape) {
  const sizes = shape.map((size) =>
    message(1, typeof size === "string" ? text(2, size) : integer(1, size)),
  );
  return message(
    field,
    text(1, name),
    message(2, message(1, integer(1, FLOAT), message(2, ...sizes))),
  );
}

const node = (operator, inputs, output) =>
  message(1, ...inputs.map((name) => text(1, name)), text(2, output), text(4, operator));

/** Flattens its input, multiplies it by `weight(row, column)`, then applies one more operator. */
export function linearModel({ shape, weight, width = 6, last = "Identity", inputs = ["obs"] }) {
  const rows = shape.slice(1).reduce((product, size) => product * size);
  const weights = Float32Array.from({ length: rows * width }, (_, at) =>
    weight(Math.floor(at / width), at % width),
  );
  const graph = message(
    7,
    node("Flatten", ["obs"], "flat"),
    node("MatMul", ["flat", "weights"], "product"),
    node(last, ["product"], "out"),
    message(
      5,
      integer(1, rows),
      integer(1, width),
      integer(2, FLOAT),
      text(8, "weights"),
      message(9, [...new Uint8Array(weights.buffer)]),
    ),
    ...inputs.map((name) => value(11, name, shape)),
    value(12, "out", [shape[0], width]),
  );
  return Uint8Array.from([...integer(1, 8), ...graph, ...message(8, text(1, ""), integer(2, 13))]);
}
