// The jobs. Each returns at once, and throws a `ShaderError` for a faulty input or a `TypeError` for a faulty call.

import { type Machine, ShaderError } from "./machine.js";
import type * as Options from "./options.js";
import type { Contents, Language, Shader } from "./options.js";
import type { PipelineReflection, Reflection } from "./reflection.js";
import type { Compiled, Message, Program, Stage, Translation } from "./results.js";

/** What both builds do. */
export class Compiler {
  constructor(protected readonly machine: Machine) {}

  /** Compiles a shader to SPIR-V, and on to the language that `to` names. */
  compile(source: Contents, options: Options.CompileOptions & { to: Language }): Compiled & Translation;
  compile(source: Contents, options?: Options.CompileOptions): Compiled & Partial<Translation>;
  compile(source: Contents, { name = "shader", ...options }: Options.CompileOptions = {}): Compiled {
    const { stages, ...findings } = this.link([{ name, source }], options);
    return { ...(stages[0] as Stage), ...findings };
  }

  /** Compiles several shaders in GLSL as one program: those of a stage are joined, and the stages must agree. */
  link(shaders: Shader[], options: Options.LinkOptions & { to: Language }): Program<Stage & Translation>;
  link(shaders: Shader[], options?: Options.LinkOptions): Program;
  link(shaders: Shader[], { include, ...options }: Options.LinkOptions = {}): Program {
    const { value, modules } = this.machine.run<Program>("compile", shaders, options, include);
    value.stages.forEach((stage, index) => Object.assign(stage, { spirv: modules[index] }));
    return value;
  }

  /** The errors and warnings of a shader or a program, with those about likely bugs. Errors are not thrown. */
  check(source: Contents | Shader[], { name = "shader", include, ...options }: Options.CompileOptions = {}): Message[] {
    const shaders = Array.isArray(source) ? source : [{ name, source }];
    try {
      return this.machine.run<Message[]>("check", shaders, options, include).value;
    } catch (error) {
      if (error instanceof ShaderError) return error.messages;
      throw error;
    }
  }

  /** One entry point of a module, in another language. */
  translate(spirv: Contents, options: Options.TranslateOptions): Translation {
    return this.machine.run<Translation>("translate", module(spirv), options).value;
  }

  /** What a module declares. */
  reflect(spirv: Contents): Reflection {
    return this.machine.run<Reflection>("reflect", module(spirv), {}).value;
  }
}

/** The whole compiler, with the tools for SPIR-V. */
export class Spirant extends Compiler {
  /** The text of a shader in GLSL after preprocessing. */
  preprocess(source: Contents, { name = "shader", include, ...options }: Options.CompileOptions = {}): string {
    return this.machine.run<string>("preprocess", [{ name, source }], options, include).value;
  }

  /** What the modules of a pipeline declare, and what a host creates for it. Messages call each by its key. */
  reflectPipeline(modules: Record<string, Contents>): PipelineReflection {
    const inputs = Object.entries(modules).map(([name, source]) => ({ name, source }));
    return this.machine.run<PipelineReflection>("reflect_pipeline", inputs, {}).value;
  }

  /** A module that does the same in fewer instructions. */
  optimize(spirv: Contents, options: Options.OptimizeOptions = {}): Uint32Array<ArrayBuffer> {
    return this.machine.run("optimize", module(spirv), options).modules[0] as Uint32Array<ArrayBuffer>;
  }

  /** Throws a `ShaderError` for the first rule that a module breaks. */
  validate(spirv: Contents, options: Options.ValidateOptions = {}): void {
    this.machine.run("validate", module(spirv), options);
  }

  /** A module, from its text. */
  assemble(source: Contents, { name = "module", ...options }: Options.AssembleOptions = {}): Uint32Array<ArrayBuffer> {
    return this.machine.run("assemble", [{ name, source }], options).modules[0] as Uint32Array<ArrayBuffer>;
  }

  /** The text of a module. */
  disassemble(spirv: Contents, options: Options.DisassembleOptions = {}): string {
    return this.machine.run<string>("disassemble", module(spirv), options).value;
  }
}

function module(source: Contents): Shader[] {
  return [{ name: "module", source }];
}
