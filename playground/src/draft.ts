// What the user has written and chosen, and the link that holds it.

/** By the suffix that tells the compiler the language and the stage. */
export const KINDS = {
  frag: "GLSL fragment",
  vert: "GLSL vertex",
  comp: "GLSL compute",
  rts: "SkSL shader",
  rtcf: "SkSL color filter",
  rtb: "SkSL blender",
  cl: "OpenCL C",
} as const;

export type Kind = keyof typeof KINDS;

export interface Draft {
  kind: Kind;
  source: string;
  optimizes: boolean;
}

/** A short link can unpack to gigabytes. */
const MOST_SOURCE_BYTES = 1 << 20;

export function isKind(word: string): word is Kind {
  return Object.hasOwn(KINDS, word);
}

/** The part of a link after `#`, which a browser sends to no server. */
export async function toFragment({ kind, source, optimizes }: Draft): Promise<string> {
  const packed = new Blob([source]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const digits = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${optimizes ? "optimize&" : ""}kind=${kind}&source=${digits}`;
}

/** Throws if the link is damaged. */
export async function fromFragment(fragment: string): Promise<Draft> {
  const fields = new URLSearchParams(fragment);
  const kind = fields.get("kind") ?? "";
  if (!isKind(kind)) throw new Error("the link names no language");
  const base64 = (fields.get("source") ?? "").replaceAll("-", "+").replaceAll("_", "/");
  const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
  const bytes = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded());
  return { kind, source: await new Response(bytes).text(), optimizes: fields.has("optimize") };
}

function bounded(): TransformStream<Uint8Array, Uint8Array> {
  let length = 0;
  return new TransformStream({
    transform(chunk, controller): void {
      length += chunk.length;
      if (length > MOST_SOURCE_BYTES) throw new Error("the link holds too long a source");
      controller.enqueue(chunk);
    },
  });
}
