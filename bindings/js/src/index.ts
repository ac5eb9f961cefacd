// The whole compiler.

import { type Binary, Machine } from "./machine.js";
import { Spirant } from "./spirant.js";

export { ShaderError } from "./machine.js";
export type * from "./options.js";
export type * from "./reflection.js";
export type * from "./results.js";
export type { Binary, Spirant };

/** Loads the compiler. Give `binary` only if the file `spirant.wasm` is not where the package has it. */
export async function load(binary: Binary = new URL("./spirant.wasm", import.meta.url)): Promise<Spirant> {
  return new Spirant(await Machine.start(binary));
}
