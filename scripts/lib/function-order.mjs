// Orders a wasm file's functions so that similar ones lie together. Gzip finds repeats only within
// 32 kB, so the engine compresses 4% smaller in this order than in the order of their names.

/** Functions are similar if they share runs of so many bytes. */
const RUN = 5;
/** A run that is in more functions than this is within reach wherever a function goes. */
const MOST_FUNCTIONS = 60;
/** The next function is compared with so many bytes before it. */
const WINDOW = 26_000;

const SECTION = { custom: 0, code: 10 };
const FUNCTION_NAMES = 1;

/**
 * Names each function by its place in the order, for wasm-opt's `--reorder-functions-by-name`.
 * @param {Buffer} wasm Has no names.
 */
export function withRanksAsNames(wasm) {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(wasm)));
  const first = imports.filter(({ kind }) => kind === "function").length;
  const names = ranks(functionBodies(wasm)).map((rank, index) =>
    Buffer.concat([leb128(first + index), sized(Buffer.from(String(rank).padStart(6, "0")))]),
  );
  const content = [
    sized(Buffer.from("name")),
    Buffer.of(FUNCTION_NAMES),
    sized(leb128(names.length), ...names),
  ];
  return Buffer.concat([wasm, Buffer.of(SECTION.custom), sized(...content)]);
}

/**
 * Greedy: next comes the function that shares most of its runs with the window, rare ones above all.
 * @param {Buffer[]} bodies
 */
function ranks(bodies) {
  /** @type {Map<number, { functions: Candidate[], inWindow: number }>} */
  const runs = new Map();
  /** @typedef {{ size: number, runs: number[], shared: number, rank: number }} Candidate */
  /** @type {Candidate[]} */
  const functions = bodies.map((body) => {
    const starts = Array.from({ length: Math.max(body.length - RUN + 1, 0) }, (_, at) => at);
    const distinct = new Set(starts.map((at) => body.readUIntLE(at, RUN)));
    return { size: body.length, runs: [...distinct], shared: 0, rank: 0 };
  });
  for (const it of functions) {
    for (const run of it.runs) {
      if (!runs.get(run)?.functions.push(it)) runs.set(run, { functions: [it], inWindow: 0 });
    }
  }
  const moveWindow = (/** @type {Candidate} */ moved, /** @type {1 | -1} */ change) => {
    for (const key of moved.runs) {
      const run = runs.get(key);
      if (!run || run.functions.length > MOST_FUNCTIONS) continue;
      const wasAbsent = run.inWindow === 0;
      run.inWindow += change;
      if (!wasAbsent && run.inWindow > 0) continue;
      for (const it of run.functions) it.shared += change / Math.sqrt(run.functions.length);
    }
  };
  // The constant keeps tiny functions from coming first.
  const score = (/** @type {Candidate} */ it) => it.shared / (it.runs.length + 200);
  const [left, window] = [new Set(functions), /** @type {Candidate[]} */ ([])];
  while (left.size > 0) {
    const next = [...left].reduce((best, it) => (score(it) > score(best) ? it : best));
    next.rank = functions.length - left.size;
    left.delete(next);
    window.push(next);
    moveWindow(next, 1);
    while (window.length > 1 && window.reduce((sum, it) => sum + it.size, 0) > WINDOW) {
      moveWindow(/** @type {Candidate} */ (window.shift()), -1);
    }
  }
  return functions.map(({ rank }) => rank);
}

/** @param {Buffer} wasm */
function functionBodies(wasm) {
  let at = 8;
  const readNumber = () => {
    let [number, shift] = [0, 0];
    do {
      number |= (wasm.readUInt8(at) & 127) << shift;
      shift += 7;
    } while (wasm.readUInt8(at++) > 127);
    return number;
  };
  const readSized = () => {
    const size = readNumber();
    at += size;
    return wasm.subarray(at - size, at);
  };
  while (readNumber() !== SECTION.code) readSized();
  readNumber();
  return Array.from({ length: readNumber() }, readSized);
}

/**
 * @param {number} number
 * @returns {Buffer}
 */
function leb128(number) {
  return number < 128 ? Buffer.of(number) : Buffer.of((number & 127) | 128, ...leb128(number >> 7));
}

/** @param {Buffer[]} parts */
function sized(...parts) {
  const content = Buffer.concat(parts);
  return Buffer.concat([leb128(content.length), content]);
}
