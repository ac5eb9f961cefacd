// What the jobs take. The keys are those of `spirant.toml` and the command line, with `_` for `-`.

/** Text or bytes. Bytes of text are UTF-8, or UTF-16 with a byte-order mark. */
export type Contents = string | ArrayBufferView | ArrayBuffer;

/** One of several sources. */
export interface Shader {
  /** What messages call it, such as `sky.frag`. It tells the stage, and included files are looked for beside it. */
  name: string;
  source: Contents;
}

/** Is given each path at which an included file may be, until it returns the contents. */
export type Includer = (path: string) => Contents | undefined | null;

/** The suffix of a file in GLSL. */
export type GlslStage =
  | ("vert" | "tesc" | "tese" | "geom" | "frag" | "comp" | "mesh" | "task")
  | ("rgen" | "rint" | "rahit" | "rchit" | "rmiss" | "rcall");

/** The suffix of a file in SkSL. */
export type SkslKind =
  ("sksl" | "agsl" | "frag.sksl" | "vert.sksl" | "compute") | ("rts" | "privrts" | "rtcf" | "rtb" | "mvert" | "mfrag");

/** Such as `wgsl`, `essl300`, `glsl460-vulkan`, `hlsl51` or `msl24-ios`. */
export type Language =
  | ("wgsl" | "glsl" | "hlsl" | "msl")
  | `${"glsl" | "essl"}${number}${"" | "-vulkan"}`
  | `hlsl${number}`
  | `msl${number}${"" | "-ios"}`;

/** Booleans are `1` and `0`. Give a fraction as text, such as `"0.5"`. */
export type Replacement = string | number | boolean;

export interface Translating {
  /** Where to bind resources, as in `{ "0:1:sampler": "2:1", "push-constants": "3:0" }`. */
  places?: Record<string, string>;
  /** Negates the y of the position. */
  flip_y?: boolean;
  /** Takes its z from Vulkan's range to OpenGL's for GLSL, and the other way for the rest. */
  fix_clip_space?: boolean;
  /** Settings that only that language has, such as WGSL's `immediates`. */
  settings?: string[];
}

export interface LinkOptions extends Translating {
  /** Tells the language and the stage, in place of the name. `cl` is OpenCL C. */
  stage?: GlslStage | SkslKind | "cl";
  /** A language to translate to. */
  to?: Language;
  /** The default is `vulkan1.0`. Only `check` takes `none`, for the rules of the language alone. */
  target_env?: `vulkan1.${0 | 1 | 2 | 3 | 4}` | "vulkan1.1spv1.4" | "opengl" | "none";
  /** The name of the entry point in the module, or which kernel to translate. */
  entry_point?: string;
  defines?: Record<string, Replacement>;
  /** Without it, no file can be included. */
  include?: Includer;
  /** The folders that are searched after that of the including file. The default is `["."]`. */
  search_path?: string[];
  optimize?: "speed" | "size";
  /** `true` is `symbols`. */
  debug?: boolean | "lines" | "symbols";
  /** Leaves names out. */
  strip?: boolean;
  /** Passes each module through the validator. */
  validate?: boolean;
  /** Assigns the bindings and locations that GLSL leaves out. */
  auto_map?: boolean;
  /** Takes GLSL as OpenGL and WebGL do. `true` is `screen`. */
  from_opengl?: boolean | "screen" | "texture";
  /** The version of GLSL that has no `#version`, such as `330` or `"300es"`. */
  default_version?: string | number;
  /** The path of a file that is read before each shader in GLSL. `include` is asked for it. */
  prelude?: string;
  /** By the code of a warning about a likely bug, or `all`. */
  lints?: Record<string, "allow" | "warn" | "deny">;
  cl_std?: "CL1.0" | "CL1.1" | "CL1.2" | "CL2.0" | "CL3.0";
  /** Options of OpenCL C as clspv names them, such as `enable-printf`. */
  cl_options?: string[];
}

export interface CompileOptions extends LinkOptions {
  /** What messages call the shader, such as `sky.frag`. It tells the stage, unless `stage` does. */
  name?: string;
}

export interface TranslateOptions extends Translating {
  to: Language;
  /** Which entry point, if there are several. */
  entry_point?: string;
  /** Its stage, if several have that name. */
  stage?: GlslStage;
}

/** Such as `vulkan1.2` or `spv1.4`. */
export type Environment = `${"vulkan" | "spv" | "opengl"}${string}`;

export interface OptimizeOptions {
  /** Optimizes for size rather than speed. */
  size?: boolean;
  /** Leaves out names, source and debug information. */
  strip?: boolean;
  /** What stays even where the code does not use it. */
  keep?: ("bindings" | "interface" | "spec-constants")[];
  /** Other defaults for specialization constants, by their ids. Give a fraction as text. */
  set?: Record<number, string | number | boolean>;
  /** Fixes all specialization constants at their defaults. */
  freeze?: boolean;
  /** Refuses an input that breaks the rules of this environment. */
  target_env?: Environment;
}

export interface ValidateOptions {
  /** Adds the rules of this environment to those of SPIR-V. */
  target_env?: Environment;
  /** What the device has. Each relaxes a rule. */
  features?: (
    | `${"relaxed" | "scalar" | "workgroup-scalar"}-block-layout`
    | "uniform-buffer-standard-layout"
    | `maintenance${4 | 8 | 9}`
  )[];
}

export interface AssembleOptions {
  /** What messages call the text. */
  name?: string;
  /** Uses the version of SPIR-V of this environment. The default is that of a `; Version:` comment, or the latest. */
  target_env?: Environment | `opencl${string}`;
  /** Makes `%12` id 12. */
  preserve_numeric_ids?: boolean;
}

export interface DisassembleOptions {
  /** Shows ids by number. */
  raw_id?: boolean;
  no_header?: boolean;
  no_indent?: boolean;
  /** Shows the byte offset of each instruction. */
  offsets?: boolean;
  /** Heads the sections, and shows decorations beside what they decorate. */
  comment?: boolean;
  /** Indents blocks by their depth in structured control flow. */
  nested_indent?: boolean;
  /** Lists blocks in the order of structured control flow. */
  reorder_blocks?: boolean;
}
