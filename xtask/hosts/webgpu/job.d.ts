// What the runner sends. `testing/spirant-runner/src/bin/execute/translate` says what the fields mean.

interface Picture {
  format: string;
  texel_bytes: number;
  dim: string;
  arrayed: boolean;
  multisampled: boolean;
  levels: [number, number, number][];
  mask: number;
}

interface Memory {
  place: 'PushConstants' | 'Depth' | { Color?: number };
  is_writable: boolean;
  image: Picture | null;
}

interface Binding {
  name: string;
  kind: string;
  place: { group: number; binding: number } | null;
  element: number;
  memory: number | null;
  sampler: { is_linear: boolean; compares: boolean } | null;
}

interface Run {
  groups: [number, number, number];
  size: [number, number];
  first_vertex: number;
  contents: string[];
}

interface Job {
  text: string;
  entry_point: string;
  constants: { id: number; literal: string }[];
  bindings: Binding[];
  memories: Memory[];
  runs: Run[];
}

interface Drawing {
  vertex: { text: string; entry_point: string };
  attributes: { scalar: 'float' | 'sint' | 'uint'; count: number; words: number[] }[];
  has_second_source: boolean;
}

interface Question {
  job: Job;
  drawing: Drawing | null;
}

/** A buffer or an image of one run. */
interface Resource {
  bound: GPUBuffer | GPUTexture;
  /** Records a copy, and returns what reads it once that has been submitted. */
  download(encoder: GPUCommandEncoder): () => Promise<Buffer>;
}
