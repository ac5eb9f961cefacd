import assert from "node:assert/strict";
import { test } from "node:test";
import { load, ShaderError } from "spirant";

const spirant = await load();

const INCLUDING = '#version 450\n#include "a.glsl"\nvoid main() {}';

/** @param {import("spirant").Includer} include */
const compile = (include = () => "") => spirant.compile(INCLUDING, { stage: "comp", include }).spirv;
const expected = compile();

test("an includer's exception reaches the caller, and the next call is sound", () => {
  const refuse = () => assert.fail("no such disk");
  assert.throws(() => compile(refuse), /no such disk/);
  assert.deepEqual(compile(), expected);
});

test("an includer may compile", () => {
  assert.deepEqual(
    compile(() => `// ${compile().length}`),
    expected,
  );
});

test("a trap in the middle of a job does not harm the next", () => {
  const deep = `#version 450\nvoid main() { ${"{".repeat(200)}${"}".repeat(200)} }`;
  /** @type {unknown} */
  let trap;
  // Fills the stack, and tries at ever fewer frames until there is room to enter the module but not to finish.
  /** @param {number} depth */
  function descend(depth) {
    try {
      descend(depth + 1);
    } catch {
      // This is as deep as it goes.
    }
    if (trap || depth % 50 > 0) return;
    try {
      spirant.compile(deep, { stage: "comp" });
    } catch (error) {
      if (error instanceof RangeError && /wasm-function[^]*wasm-function/.test(error.stack ?? "")) trap = error;
    }
  }
  descend(0);
  assert.ok(trap);
  assert.deepEqual(compile(), expected);
});

/** Each is an opening, a core and a closing, and the statement that they stand in at its `@`. */
const NESTS = [
  ["(", "x", ")", "x = @;"],
  ["- ", "x", "", "x = @;"],
  ["sin(", "x", ")", "x = @;"],
  ["x > 0 ? x : ", "x", "", "x = @;"],
  ["x * (", "x", ")", "x = @;"],
  ["{", "x += 1;", "}", "@"],
  ["if (x > 0) ", "x += 1;", "", "@"],
  ["if (x > 0) x = 1; else ", "x += 1;", "", "@"],
  ["for (int i = 0; i < 1; i++) ", "x += 1;", "", "@"],
];

const SHADERS = {
  "a.comp": "#version 450\nlayout(binding = 0) buffer B { float x; };\nvoid main() { @ }",
  "a.rts": "half4 main(float2 p) { float x = p.x; @ return half4(x); }",
  "a.cl": "kernel void f(global float *p) { float x = *p; @ *p = x; }",
};

test("the deepest nesting fits the stack, and deeper is an error", () => {
  for (const [name, shader] of Object.entries(SHADERS)) {
    for (const [opening = "", core, closing = "", statement = ""] of NESTS) {
      /** @param {number} depth */
      const fits = (depth) => {
        const nest = opening.repeat(depth) + core + closing.repeat(depth);
        try {
          return Boolean(spirant.compile(shader.replace("@", statement.replace("@", nest)), { name, to: "msl" }));
        } catch (error) {
          if (error instanceof ShaderError) return false;
          throw error;
        }
      };
      // Halving ends on the greatest depth that compiles, and the least that does not.
      let depth = 0;
      for (let step = 1024; step >= 1; step /= 2) depth += fits(depth + step) ? step : 0;
      assert.ok(depth >= 10, `${name}: ${opening} fits ${depth} times`);
    }
  }
});
