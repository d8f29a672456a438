/** A module whose one function uses SIMD instructions, as the engine does throughout. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15,
  253, 98, 11,
];

export const NO_SIMD =
  "This browser cannot run the kitchen, because it lacks WebAssembly SIMD or has it switched off. " +
  "Please open this page in a recent Chrome, Edge, Firefox or Safari.";

export function hasSimd(): boolean {
  return typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(SIMD_PROBE));
}

/** Takes the demo's place. It uses nothing that an old browser lacks. */
export function showFailure(message: string): void {
  const card = document.createElement("p");
  card.className = "card page-status";
  card.setAttribute("role", "alert");
  card.textContent = message;
  document.querySelector("#demo")?.appendChild(card);
}
