// The types of the modules that the Vite plugin makes. Name `spirant/client` among the `types` of `tsconfig.json`.

declare module "spirant:translation" {
  const text: string;
  export default text;
  /** What the entry point is called in the text. */
  export const entry_point: string;
  /** All that the host binds or sets. */
  export const resources: import("spirant").Resource[];
  /** What the shader declares, with the layouts of its buffers. */
  export const reflection: import("spirant").Reflection;
}

declare module "*?wgsl" {
  export * from "spirant:translation";
  export { default } from "spirant:translation";
}

declare module "*?essl100" {
  export * from "spirant:translation";
  export { default } from "spirant:translation";
}

declare module "*?essl300" {
  export * from "spirant:translation";
  export { default } from "spirant:translation";
}

declare module "*?spirv" {
  const words: Uint32Array<ArrayBuffer>;
  export default words;
  export { reflection } from "spirant:translation";
}
