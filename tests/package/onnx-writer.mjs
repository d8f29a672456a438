// Writes tiny ONNX models for the tests: a few nested protobuf messages.

function varint(number) {
  const bits = BigInt.asUintN(64, BigInt(number));
  return bits < 128n ? [Number(bits)] : [Number(bits & 127n) | 128, ...varint(bits >> 7n)];
}

const integer = (field, number) => [...varint(field << 3), ...varint(number)];
const message = (field, ...parts) => {
  const bytes = parts.flat();
  return [...varint((field << 3) | 2), ...varint(bytes.length), ...bytes];
};
const text = (field, string) => message(field, [...Buffer.from(string)]);
const [FLOAT, INT64] = [1, 7];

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

const tensor = (name, shape, type, data) =>
  message(
    5,
    ...shape.map((size) => integer(1, size)),
    integer(2, type),
    text(8, name),
    message(9, [...new Uint8Array(data.buffer)]),
  );

const model = (...parts) =>
  Uint8Array.from([
    ...integer(1, 8),
    ...message(7, ...parts),
    ...message(8, text(1, ""), integer(2, 13)),
  ]);

/**
 * Flattens its input, multiplies it by `weight(row, column)`, then applies one more operator.
 * `declared` may misstate the shapes of the `input` and the `weights`.
 */
export function linearModel({
  shape,
  weight,
  width = 6,
  last = "Identity",
  inputs = ["obs"],
  declared = {},
}) {
  const rows = shape.slice(1).reduce((product, size) => product * size);
  const weights = Float32Array.from({ length: rows * width }, (_, at) =>
    weight(Math.floor(at / width), at % width),
  );
  return model(
    node("Flatten", ["obs"], "flat"),
    node("MatMul", ["flat", "weights"], "product"),
    node(last, ["product"], "out"),
    tensor("weights", declared.weights ?? [rows, width], FLOAT, weights),
    ...inputs.map((name) => value(11, name, declared.input ?? shape)),
    value(12, "out", [shape[0], width]),
  );
}

/** Gives even logits. On the way it holds so many copies of its input, for each of `copies`. */
export function hungryModel(...copies) {
  const names = copies.map((_, index) => `copies${index}`);
  return model(
    ...names.map((name) => node("Expand", ["obs", `${name}_shape`], name)),
    node("MatMul", ["obs", "weights"], "out"),
    ...names.map((name, index) =>
      tensor(`${name}_shape`, [3], INT64, BigInt64Array.of(BigInt(copies[index]), 1n, 1n)),
    ),
    tensor("weights", [62, 6], FLOAT, new Float32Array(62 * 6)),
    value(11, "obs", ["n", 62]),
    value(12, "out", ["n", 6]),
    ...names.map((name) => value(12, name, ["copies", "n", 62])),
  );
}
