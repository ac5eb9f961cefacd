// One compilation of a draft, and the texts that can be made of it.

import { type Compiled, type CompileOptions, type Language, type Message, ShaderError, type Spirant } from "spirant";

import type { Draft } from "./draft.ts";
import { SOURCE_NAME } from "./editor.ts";

export interface Outcome {
  /** There is none if the source has errors. */
  build?: Build;
  messages: Message[];
}

export class Build {
  private constructor(
    readonly spirant: Spirant,
    readonly draft: Draft,
    readonly spirv: Compiled["spirv"],
    readonly milliseconds: number,
  ) {}

  static of(spirant: Spirant, draft: Draft): Outcome {
    try {
      const start = performance.now();
      const { spirv, warnings } = spirant.compile(draft.source, { ...options(draft), lints: { all: "warn" } });
      return { build: new Build(spirant, draft, spirv, performance.now() - start), messages: warnings };
    } catch (error) {
      if (error instanceof ShaderError) return { messages: error.messages };
      throw error;
    }
  }

  assembly(): string {
    return this.spirant.disassemble(this.spirv, { no_indent: true });
  }

  reflection(): string {
    return JSON.stringify(this.spirant.reflect(this.spirv), null, 2);
  }

  /** Each entry point in turn. It starts from the source, so that a refusal shows its line. */
  translation(to: Language): string {
    const texts = this.spirant.reflect(this.spirv).entry_points.map(({ name }) => {
      return this.spirant.compile(this.draft.source, { ...options(this.draft), to, entry_point: name }).text;
    });
    return texts.join("\n");
  }
}

function options({ kind, optimizes }: Draft): CompileOptions {
  return { name: SOURCE_NAME, stage: kind, optimize: optimizes ? "speed" : undefined, auto_map: true };
}
