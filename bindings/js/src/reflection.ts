// The JSON of `spirant reflect`, whose page in the manual explains each key. What is absent or unknown is `null`.

import type { ExecutionModel } from "./results.js";

export interface Reflection {
  entry_points: EntryPoint[];
  bindings: Binding[];
  push_constants: { name: string; offset: number; size: number | null; type: Type; used_by: number[] }[];
  spec_constants: { id: number; name: string; type: Type; default: string; default_bits: number }[];
  structs: { name: string; size: number | null; members: Member[] }[];
  /** Only for OpenCL C. */
  kernel_arguments?: KernelArgument[];
}

export interface EntryPoint {
  name: string;
  stage: ExecutionModel;
  workgroup_size: [Extent, Extent, Extent] | null;
  inputs: Variable[];
  outputs: Variable[];
}

export interface Extent {
  /** Without specialization. */
  value: number | null;
  specialized: boolean;
  spec_id: number | null;
}

export interface Variable {
  name: string;
  type: Type;
  location: number | null;
  component: number | null;
  index: number | null;
  built_in: string | null;
}

export interface Member extends Variable {
  offset: number | null;
  size: number | null;
  matrix_stride: number | null;
  row_major: boolean;
}

export type DescriptorKind =
  | ("sampler" | "combined_image_sampler" | "sampled_image" | "storage_image" | "input_attachment")
  | ("uniform_texel_buffer" | "storage_texel_buffer" | "uniform_buffer" | "storage_buffer")
  | ("acceleration_structure" | "tensor" | "other" | "mutable");

export interface Binding {
  set: number;
  binding: number;
  name: string;
  kind: DescriptorKind;
  count: number | null;
  access: "none" | "read" | "write" | "read_write";
  input_attachment_index: number | null;
  type: Type;
  /** Indices into `entry_points`. */
  used_by: number[];
}

export interface KernelArgument {
  kernel: string;
  ordinal: number;
  name: string;
  kind: string;
  set: number | null;
  binding: number | null;
  offset: number | null;
  size: number | null;
  spec_id: number | null;
}

export interface Scalar {
  scalar: "bool" | "int" | "uint" | "float";
  bits: number;
}

export interface Image extends Scalar {
  dim: string;
  shadow: boolean;
  arrayed: boolean;
  multisampled: boolean;
  storage: boolean;
  with_sampler: boolean;
  format: string;
}

/** An `index` is one into `structs`. */
export type Element =
  | ({ kind: "numeric"; rows: number; columns: number } & Scalar)
  | ({ kind: "image" } & Image)
  | { kind: "struct"; index: number }
  | { kind: "pointer"; index: number | null }
  | { kind: "sampler" | "acceleration_structure" | "tensor" | "opaque" };

export type Type = Element & {
  /** As GLSL spells it. */
  name: string;
  /** The outermost first. */
  dimensions: { length: Extent; stride: number | null }[];
};

export interface PipelineReflection extends Reflection {
  pipeline: {
    stages: { stage: ExecutionModel; file: string; entry_point: number }[];
    set_layouts: { set: number; bindings: LayoutBinding[] }[];
    push_constant_ranges: { offset: number; size: number | null; stages: ExecutionModel[] }[];
    vertex_attributes: VertexAttribute[];
    color_outputs: ({ location: number; index: number; write_mask: number; names: string[] } & Scalar)[];
    specialization: Specialization[];
  };
}

export interface LayoutBinding {
  binding: number;
  kind: DescriptorKind;
  mutable_kinds?: DescriptorKind[];
  count: number | null;
  stages: ExecutionModel[];
  names: string[];
}

export interface VertexAttribute extends Scalar {
  location: number;
  format: string;
  size: number;
  components: number;
  names: string[];
}

export interface Specialization {
  id: number;
  offset: number;
  size: number;
  type: Type;
  default: string | null;
  default_bits: number | null;
  stages: ExecutionModel[];
  names: string[];
}
