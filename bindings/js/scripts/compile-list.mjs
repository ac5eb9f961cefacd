// Writes what `spirant SOURCE [--to TARGET] [-o OUTPUT]` would, for each job of a list, so that bytes can be compared.
// A job that the compiler refuses writes nothing. Any other fault ends the run.
//
// usage: node compile-list.mjs LIST.json
// where the list is like [{ "source": "sky.frag", "target": "spirv", "output": "sky.spv" }]

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { load, ShaderError } from "spirant";

/** @typedef {{ source: string, target: "spirv" | import("spirant").Language, output?: string }} Job */

const spirant = await load();

/** @type {import("spirant").Includer} */
const include = (path) => (statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined);

/**
 * Without an `output`, the files have the program's default names, and each kernel has one of its own.
 * @param {Job} job
 * @returns {[path: string, contents: string | Uint32Array][]}
 */
function files({ source, target, output }) {
  const text = readFileSync(source);
  const options = { name: source, include, search_path: [] };
  const { spirv } = spirant.compile(text, options);
  if (target === "spirv") return [[output ?? `${source}.spv`, spirv]];
  const kernels = spirant.reflect(spirv).entry_points.map(({ name }) => name);
  return (output || kernels.length < 2 ? [undefined] : kernels).map((entry_point) => [
    output ?? [source, entry_point, target].filter(Boolean).join("."),
    spirant.compile(text, { ...options, to: target, entry_point }).text,
  ]);
}

/** @type {Job[]} */
const jobs = JSON.parse(readFileSync(process.argv[2] ?? 0, "utf8"));
for (const job of jobs) {
  try {
    for (const [path, contents] of files(job)) writeFileSync(path, contents);
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
  }
}
