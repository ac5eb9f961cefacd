// The small build: GLSL to SPIR-V and WGSL.

import { type Binary, Machine } from "./machine.js";
import { Compiler } from "./spirant.js";

export { ShaderError } from "./machine.js";
export type * from "./options.js";
export type * from "./reflection.js";
export type * from "./results.js";
export type { Binary, Compiler };

/** Loads the compiler. Give `binary` only if the file `wgsl.wasm` is not where the package has it. */
export async function load(binary: Binary = new URL("./wgsl.wasm", import.meta.url)): Promise<Compiler> {
  return new Compiler(await Machine.start(binary));
}
