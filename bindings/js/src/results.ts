// What the jobs give. All of it is plain data, so it can be posted from a worker.

/** SPIR-V's name for a stage, such as `Vertex`, `Fragment` or `GLCompute`. */
export type ExecutionModel = string;

export interface Stage {
  stage: ExecutionModel;
  spirv: Uint32Array<ArrayBuffer>;
}

export interface Findings {
  warnings: Message[];
  /** The paths for which `include` gave a file, sorted. */
  included_files: string[];
}

export interface Compiled extends Stage, Findings {}

export interface Program<Each extends Stage = Stage> extends Findings {
  /** In pipeline order. */
  stages: Each[];
}

/** An entry point in another language. */
export interface Translation {
  text: string;
  language: string;
  stage: ExecutionModel;
  /** What the entry point is called in the text. */
  entry_point: string;
  /** What it is called in the module. */
  module_entry_point: string;
  /** All that the host binds or sets, with what the translation added. */
  resources: Resource[];
}

export interface Resource {
  /** What the text calls it. */
  name: string;
  /** What it was in the module. */
  origin: Origin;
  /** What it is in the text. */
  kind:
    | ("uniform_buffer" | "storage_buffer" | "uniform" | "push_constants")
    | ("texture" | "depth_texture" | "storage_texture" | "sampler" | "comparison_sampler" | "sampled_texture")
    | ("input_attachment" | "acceleration_structure" | "atomic_counter");
  /** Where to bind it, or `null` if the host finds it by name. */
  place: { group: number; binding: number } | null;
}

export interface Descriptor {
  set: number;
  binding: number;
}

export type Origin =
  | ({ kind: "descriptor" | "sampler_of" } & Descriptor)
  | { kind: "element" | "sampler_of_element"; array: Descriptor; index: number }
  | { kind: "joined"; image: Descriptor; sampler: Descriptor | null }
  | { kind: "push_constants" | "named" };

export interface Message {
  severity: "error" | "warning";
  /** Such as `glsl-undeclared`. It stays the same when the wording changes. */
  code: string | null;
  message: string;
  /** As the program prints it, with the lines of source. */
  rendered: string;
  location: Location | null;
  /** Other places that explain it. */
  labels: Label[];
  /** The same for the definitions of macros, the outermost first. */
  expansions: Label[];
  /** The `#include` directives that led to the file, the innermost first. */
  included_from: Location[];
  notes: string[];
  /** Edits that are likely to mend it. */
  suggestions: { location: Location; replacement: string }[];
}

export interface Label {
  text: string;
  location: Location;
}

export interface Location {
  file: string;
  /** From 1. */
  line: number;
  /** From 1, in code points. */
  column: number;
  /** With `end_column`, the place of the first character after it. */
  end_line: number;
  end_column: number;
  /** With `end`, offsets in the text as UTF-8. */
  start: number;
  end: number;
}
