// A fragment shader's module as a program of WebGL 2, by way of Spirant's own ESSL.

import type { Reflection, Resource, Variable } from "spirant";

import type { Build } from "../build.ts";
import { blockBytes, type Moment } from "./uniforms.ts";

interface Block {
  resource: Resource;
  buffer: WebGLBuffer;
  size: number;
}

export class Program {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;
  readonly #reflection: Reflection;
  readonly #blocks: Block[] = [];

  /** Throws the reason if there is nothing that WebGL can draw. */
  constructor(gl: WebGL2RenderingContext, { spirant, spirv }: Build) {
    this.#gl = gl;
    this.#reflection = spirant.reflect(spirv);
    const [entry] = this.#reflection.entry_points;
    if (entry?.stage !== "Fragment") throw new Error("Only fragment shaders and effects have a preview.");
    const fragment = spirant.translate(spirv, { to: "essl300", settings: ["push-constants-as-block"] });
    const vertex = spirant.compile(vertexShader(entry.inputs), { stage: "vert", to: "essl300" });
    this.#program = link(gl, vertex.text, fragment.text);

    for (const resource of fragment.resources) {
      const index = gl.getUniformBlockIndex(this.#program, resource.name);
      if (index === gl.INVALID_INDEX) continue;
      const size = Number(gl.getActiveUniformBlockParameter(this.#program, index, gl.UNIFORM_BLOCK_DATA_SIZE));
      gl.uniformBlockBinding(this.#program, index, this.#blocks.length);
      this.#blocks.push({ resource, buffer: gl.createBuffer(), size });
    }
  }

  draw(moment: Moment): void {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    for (const [binding, { resource, buffer, size }] of this.#blocks.entries()) {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, buffer);
      gl.bufferData(gl.UNIFORM_BUFFER, blockBytes(this.#reflection, resource, size, moment), gl.DYNAMIC_DRAW);
    }
    gl.viewport(0, 0, moment.width, moment.height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  dispose(): void {
    this.#gl.deleteProgram(this.#program);
    for (const { buffer } of this.#blocks) this.#gl.deleteBuffer(buffer);
  }
}

/** One triangle that covers the picture, and gives each input the position in it, from 0 to 1. */
function vertexShader(inputs: Variable[]): string {
  const varyings = inputs.filter(({ location, type }) => location !== null && type.kind === "numeric");
  const declarations = varyings.map(({ location, type }, index) => {
    const isFloat = type.kind === "numeric" && type.scalar === "float";
    return `layout(location = ${location}) ${isFloat ? "" : "flat"} out ${type.name} varying${index};`;
  });
  return `#version 450
    ${declarations.join("\n")}
    void main() {
      vec2 uv = 2.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
      gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
      ${varyings.map(({ type }, index) => `varying${index} = ${type.name}(vec4(uv, 0.0, 1.0));`).join("\n")}
    }`;
}

function link(gl: WebGL2RenderingContext, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  const logs = (
    [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ] as const
  ).map(([stage, text]) => {
    const shader = gl.createShader(stage);
    if (!shader) return "";
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    const log = gl.getShaderInfoLog(shader);
    gl.deleteShader(shader);
    return log;
  });
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) return program;
  const reason = logs.join("") || gl.getProgramInfoLog(program);
  gl.deleteProgram(program);
  throw new Error(`WebGL 2 does not take this shader. ${reason ?? ""}`);
}
