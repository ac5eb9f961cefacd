// Only type-checked: the declarations of the plugin's modules.

import type { Reflection, Resource } from "spirant";

import words, { reflection } from "./sky.frag?spirv";
import text, { resources } from "./sky.frag?wgsl";

export const typed: [Uint32Array, Reflection, string, Resource[]] = [words, reflection, text, resources];
// @ts-expect-error It is text.
export const mistyped: number = text;
