// Times one compiler on one shader in this process, and prints the milliseconds.
//
// usage: node time.mjs spirant|spirant/wgsl|@webgpu/glslang cold|warm FILE

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname } from "node:path";

const WARMING_MS = 2000;
const TIMING_MS = 1000;

const [compiler = "", mode, name = ""] = process.argv.slice(2);
const source = readFileSync(name, "utf8");

/** @returns {Promise<() => Uint32Array>} */
async function start() {
  if (compiler === "@webgpu/glslang") {
    const glslang = createRequire(import.meta.url)(compiler)();
    const stage = { ".vert": "vertex", ".frag": "fragment", ".comp": "compute" }[extname(name)];
    return () => glslang.compileGLSL(source, stage, false, "1.3");
  }
  /** @type {import("spirant/wgsl").Compiler} */
  const spirant = await (await import(compiler)).load();
  return () => spirant.compile(source, { name, target_env: "vulkan1.1" }).spirv;
}

/**
 * The median time of a call, among those that fit in a span.
 * @param {() => unknown} call
 * @param {number} span
 */
function median(call, span) {
  const times = [];
  for (const end = performance.now() + span; times.length < 3 || performance.now() < end;) {
    const before = performance.now();
    call();
    times.push(performance.now() - before);
  }
  return times.sort((first, second) => first - second)[times.length >> 1];
}

const before = performance.now();
const compile = await start();
if (compile()[0] !== 0x07230203) throw new Error("there is no module");
const cold = performance.now() - before;
if (mode === "warm") median(compile, WARMING_MS);
console.log(mode === "warm" ? median(compile, TIMING_MS) : cold);
