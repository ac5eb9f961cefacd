// The values of a shader's uniforms, by their names.

import type { Reflection, Resource } from "spirant";

export interface Moment {
  seconds: number;
  frame: number;
  width: number;
  height: number;
  /** In pixels from the top left, where it was last pressed. */
  pointer: { x: number; y: number };
}

const VALUES: [RegExp, (moment: Moment) => number[]][] = [
  [/^(?:u_?|i)?time$/i, ({ seconds }) => [seconds]],
  [/^(?:u_?|i)?frame$/i, ({ frame }) => [frame]],
  [/^(?:u_?|i)?(?:size|resolution)$/i, ({ width, height }) => [width, height]],
  [/^iMouse$/, ({ pointer, height }) => [pointer.x, height - pointer.y, 0, 0]],
  [/^(?:u_?)?mouse$/i, ({ pointer }) => [pointer.x, pointer.y]],
];

/** Any other number is 1, which leaves a tint or a scale without effect. */
const OTHERWISE = 1;

/** The bytes of a uniform block, with every scalar and vector in its place. */
export function blockBytes(reflection: Reflection, { origin }: Resource, size: number, moment: Moment): DataView {
  const isIts = ({ set, binding }: { set: number; binding: number }): boolean =>
    origin.kind === "descriptor" && origin.set === set && origin.binding === binding;
  const block = origin.kind === "push_constants" ? reflection.push_constants[0] : reflection.bindings.find(isIts);
  const members = block?.type.kind === "struct" ? reflection.structs[block.type.index]?.members : undefined;

  const bytes = new DataView(new ArrayBuffer(size));
  for (const { name, type, offset } of members ?? []) {
    if (type.kind !== "numeric" || type.columns > 1 || type.bits !== 32 || offset === null) continue;
    const values = VALUES.find(([pattern]) => pattern.test(name))?.[1](moment) ?? [];
    const store = type.scalar === "float" ? "setFloat32" : "setInt32";
    for (let row = 0; row < type.rows; row++) bytes[store](offset + 4 * row, values[row] ?? OTHERWISE, true);
  }
  return bytes;
}
