// Runs jobs in the WebAssembly module. `../wasm/src/lib.rs` describes what crosses.

import type { Contents, Includer, Shader } from "./options.js";
import type { Message } from "./results.js";

/** The compiler's WebAssembly, or where it is. */
export type Binary = URL | BufferSource | WebAssembly.Module;

/** A shader or a module is faulty. The `message` is what the program would print. */
export class ShaderError extends Error {
  override readonly name = "ShaderError";

  /** @param messages At least one error, among any warnings. */
  constructor(readonly messages: Message[]) {
    super(messages.map((message) => message.rendered).join("\n\n"));
  }
}

export interface Reply<Value> {
  value: Value;
  modules: Uint32Array<ArrayBuffer>[];
}

type Outcome<Value> = { value: Value } | { error: { cause: "options" | "input"; messages: Message[] } };

/** The memory of an instance never shrinks, so one that has grown past this is dropped. */
const MOST_IDLE_BYTES = 256 << 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Machine {
  readonly #module: WebAssembly.Module;
  #idle: Host | undefined;

  private constructor(module: WebAssembly.Module, first: Host) {
    this.#module = module;
    this.#idle = first;
  }

  static async start(binary: Binary): Promise<Machine> {
    const module = await compiled(binary);
    const host = new Host();
    return new Machine(module, host.attach(await WebAssembly.instantiate(module, host.imports)));
  }

  run<Value>(job: string, inputs: Shader[], options: object, include?: Includer): Reply<Value> {
    const request = [job, JSON.stringify(options), ...inputs.flatMap((input) => [input.name, input.source])].map(bytes);
    // An instance comes back only from a job that ran to its end. So one that a trap or an includer's exception has
    // left in disorder is never used again, and an includer that compiles gets another.
    const instance = this.#idle ?? this.#another();
    this.#idle = undefined;
    const parts = instance.serve(request, include);
    this.#idle = instance.size <= MOST_IDLE_BYTES ? instance : undefined;

    const outcome = JSON.parse(decoder.decode(parts.pop())) as Outcome<Value>;
    if ("value" in outcome) {
      return { value: outcome.value, modules: parts.map((part) => new Uint32Array(part)) };
    }
    const { cause, messages } = outcome.error;
    throw cause === "options" ? new TypeError(messages[0]?.message) : new ShaderError(messages);
  }

  #another(): Host {
    const host = new Host();
    return host.attach(new WebAssembly.Instance(this.#module, host.imports));
  }
}

/** The other side of one instance's imports. */
class Host {
  #exports!: { memory: WebAssembly.Memory; serve(): void };
  /** The strings for the module. The next is the last. */
  #pending: Uint8Array[] = [];
  #reply: ArrayBuffer[] = [];
  #include: Includer | undefined;

  readonly imports = {
    host: {
      next_length: (): number => this.#pending.at(-1)?.length ?? -1,
      take: (start: number): void => {
        const next = this.#pending.pop() ?? [];
        this.#view(start, next.length).set(next);
      },
      give: (start: number, length: number): void => {
        this.#reply.push(this.#view(start, length).slice().buffer);
      },
      seek: (start: number, length: number): void => {
        const contents = this.#include?.(decoder.decode(this.#view(start, length)));
        if (contents !== undefined && contents !== null) this.#pending.push(bytes(contents));
      },
      explain: (start: number, length: number): never => {
        throw new WebAssembly.RuntimeError(`a fault in Spirant: ${decoder.decode(this.#view(start, length))}`);
      },
    },
  };

  attach(instance: WebAssembly.Instance): this {
    this.#exports = instance.exports as { memory: WebAssembly.Memory; serve(): void };
    return this;
  }

  get size(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  serve(request: Uint8Array[], include: Includer | undefined): ArrayBuffer[] {
    this.#pending = request.reverse();
    this.#include = include;
    this.#exports.serve();
    return this.#reply.splice(0);
  }

  /** Addresses past 2 GiB arrive as negative numbers. */
  #view(start: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length >>> 0);
  }
}

async function compiled(binary: Binary): Promise<WebAssembly.Module> {
  if (binary instanceof WebAssembly.Module) return binary;
  if (!(binary instanceof URL)) return WebAssembly.compile(binary);
  if (binary.protocol !== "file:") return WebAssembly.compileStreaming(fetch(binary));
  // An `import` of it would trouble the bundlers of pages.
  return new WebAssembly.Module(process.getBuiltinModule("node:fs").readFileSync(binary));
}

function bytes(contents: Contents): Uint8Array {
  if (typeof contents === "string") return encoder.encode(contents);
  if (ArrayBuffer.isView(contents)) return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  throw new TypeError(`expected a string or bytes, not ${Object.prototype.toString.call(contents)}`);
}
