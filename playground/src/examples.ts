import blobs from "../../examples/effects/blobs.rts?raw";
import clouds from "../../examples/effects/clouds.rts?raw";
import fringes from "../../examples/effects/fringes.rts?raw";
import sepia from "../../examples/effects/sepia.rtcf?raw";
import histogram from "../../examples/histogram.comp?raw";
import mesh from "../../examples/mesh.vert?raw";
import dusk from "../examples/dusk.frag?raw";
import gravity from "../examples/gravity.cl?raw";
import julia from "../examples/julia.frag?raw";
import sum from "../examples/sum.cl?raw";
import type { Kind } from "./draft.ts";

export interface Example {
  group: string;
  title: string;
  kind: Kind;
  source: string;
}

/** The page opens with the first. */
export const EXAMPLES: [Example, ...Example[]] = [
  { group: "GLSL", title: "Hills at dusk", kind: "frag", source: dusk },
  { group: "GLSL", title: "Julia set, for Shadertoy", kind: "frag", source: julia },
  { group: "GLSL", title: "Mesh", kind: "vert", source: mesh },
  { group: "GLSL", title: "Histogram", kind: "comp", source: histogram },
  { group: "SkSL", title: "Blobs", kind: "rts", source: blobs },
  { group: "SkSL", title: "Clouds", kind: "rts", source: clouds },
  { group: "SkSL", title: "Cheap lens", kind: "rts", source: fringes },
  { group: "SkSL", title: "Sepia", kind: "rtcf", source: sepia },
  { group: "OpenCL C", title: "Gravity", kind: "cl", source: gravity },
  { group: "OpenCL C", title: "Parallel sum", kind: "cl", source: sum },
];
