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
const bytesOf = (array) => [...new Uint8Array(array.buffer)];
const TYPES = { float: 1, uint8: 2, int32: 6, int64: 7, bool: 9, double: 11 };
const ARRAYS = {
  float: Float32Array,
  int64: BigInt64Array,
  bool: Uint8Array,
  double: Float64Array,
};

/** A shape is that of floats, or `{ shape, type }`. */
function value(field, [name, declared]) {
  const { shape, type = "float" } = Array.isArray(declared) ? { shape: declared } : declared;
  const sizes = shape?.map((size) =>
    message(1, typeof size === "string" ? text(2, size) : integer(1, size)),
  );
  const tensorType = message(1, integer(1, TYPES[type]), sizes ? message(2, ...sizes) : []);
  return message(field, text(1, name), message(2, tensorType));
}

/** A whole number, a list of them, the name of a type, or `{ text }`. */
function attribute([name, given]) {
  if (given.text) return message(5, text(1, name), text(4, given.text), integer(20, 3));
  const contents = Array.isArray(given)
    ? [...given.map((each) => integer(8, each)), integer(20, 7)]
    : [integer(3, TYPES[given] ?? given), integer(20, 2)];
  return message(5, text(1, name), ...contents);
}

function node([operator, inputs, output, attributes = {}]) {
  const names = inputs.map((name) => text(1, name));
  const rest = Object.entries(attributes).map(attribute);
  return message(1, ...names, text(2, output), text(4, operator), ...rest);
}

/** `external` has the `location`, `offset` and `length` of data in another file. */
function tensor([name, { shape = [], type = "float", data, external }]) {
  const entry = ([key, each]) => message(13, text(1, key), text(2, String(each)));
  const contents = external
    ? [...Object.entries(external).map(entry), integer(14, 1)]
    : [message(9, bytesOf(ARRAYS[type].from(data, type === "int64" ? BigInt : Number)))];
  const sizes = shape.map((size) => integer(1, size));
  return message(5, ...sizes, integer(2, TYPES[type]), text(8, name), ...contents);
}

/** Each node is `[operator, inputs, output, attributes]`. The rest are objects by name. */
export function onnxModel({ nodes, tensors = {}, inputs, outputs, opset = 13 }) {
  const graph = [
    ...nodes.map(node),
    ...Object.entries(tensors).map(tensor),
    ...Object.entries(inputs).map((each) => value(11, each)),
    ...Object.entries(outputs).map((each) => value(12, each)),
  ];
  const operators = message(8, text(1, ""), integer(2, opset));
  return Uint8Array.from([...integer(1, 8), ...message(7, ...graph), ...operators]);
}

export function matrix(rows, columns, weight) {
  const data = Array.from({ length: rows * columns }, (_, at) =>
    weight(Math.floor(at / columns), at % columns),
  );
  return { shape: [rows, columns], data };
}

/**
 * Flattens its input, multiplies it by `weight(row, column)`, then applies one more operator.
 * `declared` may misstate the shapes of the `input` and the `weights`.
 */
export function linearModel({ shape, weight, width = 6, last = "Identity", declared = {} }) {
  const rows = shape.slice(1).reduce((product, size) => product * size);
  const weights = matrix(rows, width, weight);
  return onnxModel({
    nodes: [
      ["Flatten", ["obs"], "flat"],
      ["MatMul", ["flat", "weights"], "product"],
      [last, ["product"], "out"],
    ],
    tensors: { weights: { ...weights, shape: declared.weights ?? weights.shape } },
    inputs: { obs: declared.input ?? shape },
    outputs: { out: [shape[0], width] },
  });
}

/** Gives even logits. On the way it holds so many copies of its input, for each of `copies`. */
export function hungryModel(...copies) {
  const names = copies.map((_, index) => `copies${index}`);
  const shapeOf = (count) => ({ shape: [3], type: "int64", data: [count, 1, 1] });
  return onnxModel({
    nodes: [
      ...names.map((name) => ["Expand", ["obs", `${name}_shape`], name]),
      ["Concat", names, "all", { axis: 0 }],
      ["ReduceMax", ["all"], "one", { axes: [0], keepdims: 0 }],
      ["MatMul", ["one", "weights"], "out"],
    ],
    tensors: {
      ...Object.fromEntries(names.map((name, at) => [`${name}_shape`, shapeOf(copies[at])])),
      weights: matrix(62, 6, () => 0),
    },
    inputs: { obs: ["n", 62] },
    outputs: { out: ["n", 6] },
  });
}
