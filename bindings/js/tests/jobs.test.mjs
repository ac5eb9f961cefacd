import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load, ShaderError } from "spirant";
import { load as loadSmall } from "spirant/wgsl";

const spirant = await load();

const TINT = `#version 450
layout(set = 1, binding = 2) uniform Light { vec4 tint; };
layout(location = 0) out vec4 color;
void main() { float unused; color = tint; }`;
const EFFECT = "half4 main(float2 p) { return half4(p, 0, 1); }";
const KERNELS = "kernel void one(global int *x) { *x = 1; } kernel void two(global int *x) { *x = 2; }";

test("each language compiles to a valid module, and to each text", () => {
  const shaders = [
    { name: "a.frag", source: TINT },
    { name: "a.rts", source: EFFECT },
    { name: "a.cl", source: KERNELS.slice(0, KERNELS.indexOf("}") + 1) },
  ];
  /** @type {[import("spirant").Language, RegExp][]} */
  const targets = [
    ["wgsl", /\bfn /],
    ["glsl450", /^#version 450/],
    ["hlsl51", /register\(|SV_/],
    ["msl", /metal_stdlib/],
  ];
  for (const { name, source } of shaders) {
    for (const [to, pattern] of targets) {
      const { spirv, text } = spirant.compile(source, { name, to });
      spirant.validate(spirv, { target_env: "vulkan1.0" });
      assert.match(text, pattern);
      assert.equal(spirant.translate(spirv, { to }).text, text);
    }
  }
});

test("a translation tells where its resources are, and which entry point it is", () => {
  const { resources } = spirant.compile(TINT, { stage: "frag", to: "wgsl", places: { "1:2": "0:7" } });
  assert.deepEqual(resources[0]?.place, { group: 0, binding: 7 });
  assert.throws(() => spirant.compile(KERNELS, { stage: "cl", to: "wgsl" }), /choose one of `one`, `two`/);
  assert.equal(spirant.compile(KERNELS, { stage: "cl", to: "wgsl", entry_point: "two" }).module_entry_point, "two");
});

test("a module goes through the tools, in any view of its bytes", () => {
  const { spirv } = spirant.compile(TINT, { stage: "frag" });
  const unaligned = Buffer.concat([Buffer.of(0), new Uint8Array(spirv.buffer)]).subarray(1);
  assert.equal(spirant.reflect(unaligned).bindings[0]?.binding, 2);
  assert.ok(spirant.optimize(spirv.buffer, { strip: true }).length < spirv.length);
  const text = spirant.disassemble(spirv, { raw_id: true });
  assert.deepEqual(spirant.assemble(text, { preserve_numeric_ids: true }).slice(5), spirv.slice(5));
  assert.throws(() => spirant.validate(spirv.slice(0, -1)), ShaderError);
});

test("stages are linked, and reflected as a pipeline", () => {
  const vertex = {
    name: "a.vert",
    source: "attribute vec4 at; varying vec2 uv; void main() { uv = at.xy; gl_Position = at; }",
  };
  const fragment = { name: "a.frag", source: "varying vec2 uv; void main() { gl_FragColor = uv.xyxy; }" };
  const { stages } = spirant.link([fragment, vertex], { from_opengl: true, to: "wgsl" });
  assert.deepEqual(
    stages.map(({ text }) => /@vertex|@fragment/.exec(text)?.[0]),
    ["@vertex", "@fragment"],
  );
  const { pipeline } = spirant.reflectPipeline(Object.fromEntries(stages.map(({ stage, spirv }) => [stage, spirv])));
  assert.equal(pipeline.vertex_attributes[0]?.format, "R32G32B32A32_SFLOAT");
});

test("a faulty shader throws its messages, and a check returns them", () => {
  const misspelt = TINT.replace("color =", "/* é😀 */ colour =");
  const messages = spirant.check(misspelt, { name: "a.frag" });
  const [{ code, location, suggestions, rendered } = assert.fail()] = messages;
  assert.deepEqual([code, location?.line, location?.column], ["glsl-undeclared", 4, 38]);
  assert.equal(suggestions[0]?.replacement, "color");
  assert.throws(() => spirant.compile(misspelt, { name: "a.frag" }), {
    name: "ShaderError",
    message: rendered,
    messages,
  });
  assert.deepEqual(
    spirant.check(TINT, { stage: "frag" }).map(({ severity }) => severity),
    ["warning"],
  );
});

test("a faulty call throws a TypeError", () => {
  assert.throws(
    // @ts-expect-error There is no such key.
    () => spirant.compile(TINT, { stage: "frag", optimise: "speed" }),
    /^TypeError: unknown field `optimise`/,
  );
  // @ts-expect-error It is no text.
  assert.throws(() => spirant.compile(undefined, { stage: "frag" }), /^TypeError: expected a string or bytes/);
  assert.throws(
    // @ts-expect-error An includer cannot wait.
    () => spirant.compile('#include "a"', { stage: "cl", include: async () => "" }),
    /not \[object Promise]/,
  );
  assert.throws(() => spirant.check(TINT), /^TypeError: `shader` does not tell the stage/);
});

test("included files come from the callback alone, in any encoding", () => {
  const files = new Map([["lib/a.glsl", Buffer.from("\ufeff#define A 1 + B\r\n", "utf16le")]]);
  const source = '#version 450\n#include "../lib/a.glsl"\nvoid main() { int a = A; }';
  /** @type {import("spirant").CompileOptions} */
  const options = { name: "post/a.comp", defines: { B: true }, include: (path) => files.get(path) };
  assert.deepEqual(spirant.compile(source, options).included_files, ["lib/a.glsl"]);
  assert.match(spirant.preprocess(source, options), /a = 1 \+ 1/);
  assert.throws(() => spirant.compile('#include "package.json"', { stage: "cl" }), /cannot find/);
});

test("the small build gives the same, and says what it lacks", async () => {
  const small = await loadSmall(readFileSync(new URL(import.meta.resolve("spirant/wgsl.wasm"))));
  assert.deepEqual(
    small.compile(TINT, { stage: "frag", to: "wgsl" }),
    spirant.compile(TINT, { stage: "frag", to: "wgsl" }),
  );
  assert.throws(() => small.compile(TINT, { stage: "frag", to: "msl" }), /MSL needs/);
  assert.throws(() => small.compile(EFFECT, { stage: "rts" }), /`rts` is not a stage/);
});
