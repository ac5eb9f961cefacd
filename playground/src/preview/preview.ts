// The running picture of a fragment shader or an effect.

import { ShaderError } from "spirant";

import type { Build } from "../build.ts";
import { element } from "../dom.ts";
import { uploadPicture } from "./picture.ts";
import { Program } from "./program.ts";
import type { Moment } from "./uniforms.ts";

/** More would be slow on a phone, and look no better. */
const MOST_PIXEL_RATIO = 2;

export class Preview {
  readonly #canvas = element("preview", HTMLCanvasElement);
  readonly #note = element("preview-note", HTMLElement);
  readonly #pause = element("pause", HTMLElement);
  readonly #gl = this.#canvas.getContext("webgl2", { antialias: false, depth: false, preserveDrawingBuffer: true });
  readonly #moment: Moment = { seconds: 0, frame: 0, width: 1, height: 1, pointer: { x: 0, y: 0 } };
  #program: Program | undefined;
  #isPaused = false;
  #lastTime = 0;
  /** Whether a paused picture must be drawn again. */
  #isOutdated = true;

  constructor() {
    this.#setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
    this.#pause.onclick = () => this.#setPaused(!this.#isPaused);
    this.#canvas.onpointerdown = this.#canvas.onpointermove = (event) => this.#point(event);
    this.#canvas.addEventListener("webglcontextlost", () => this.#explain("WebGL has stopped. Load the page again."));
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
    this.#tick(performance.now());
  }

  show(build: Build): void {
    if (this.#gl?.isContextLost()) return;
    this.#explain("");
    try {
      if (!this.#gl) throw new Error("The preview needs WebGL 2, which this browser lacks.");
      this.#program = new Program(this.#gl, build);
      this.#isOutdated = true;
    } catch (error) {
      const reason = error instanceof ShaderError ? error.messages[0]?.message.replace("module: ", "") : undefined;
      this.#explain(reason ? `The preview runs on WebGL 2, and ${reason}.` : (error as Error).message);
    }
  }

  /** Puts a note in place of the picture. */
  #explain(note: string): void {
    this.#program?.dispose();
    this.#program = undefined;
    this.#note.textContent = note;
  }

  #setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.#pause.textContent = isPaused ? "Play" : "Pause";
  }

  #point({ buttons, clientX, clientY }: PointerEvent): void {
    if (buttons === 0) return;
    const box = this.#canvas.getBoundingClientRect();
    const scale = this.#moment.width / box.width;
    this.#moment.pointer = { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
    this.#isOutdated = true;
  }

  #resize(): void {
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    this.#canvas.width = this.#moment.width = Math.max(1, Math.round(this.#canvas.clientWidth * ratio));
    this.#canvas.height = this.#moment.height = Math.max(1, Math.round(this.#canvas.clientHeight * ratio));
    if (this.#gl) uploadPicture(this.#gl, this.#moment.width, this.#moment.height);
    this.#program?.draw(this.#moment);
  }

  #tick(time: number): void {
    requestAnimationFrame((next) => this.#tick(next));
    if (!this.#isPaused && this.#program) {
      this.#moment.seconds += (time - this.#lastTime) / 1000;
      this.#moment.frame++;
    }
    this.#lastTime = time;
    if (!this.#isPaused || this.#isOutdated) this.#program?.draw(this.#moment);
    this.#isOutdated = false;
  }
}
