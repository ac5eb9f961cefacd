// The Vite plugin: `import shader from "./sky.frag?wgsl"`.

import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { isFileLoadingAllowed, normalizePath, type Plugin, type Rollup } from "vite";

import type { Compiled, Language, LinkOptions, Reflection, Spirant, Translation } from "./index.js";
import { load, ShaderError } from "./index.js";

/** Those of `compile`. Paths start from the project's root. */
export type PluginOptions = Omit<LinkOptions, "to" | "include">;

/** The language is the last word of the query, so that one pattern gives TypeScript its type. */
const SHADER_ID = /^([^\0?]+)\?(?:(.*)&)?(spirv|wgsl|(?:glsl|essl|hlsl|msl)(?:\d+(?:-[a-z]+)?)?)=?$/;

/** @param options For all shaders, or a function from the path of each to its own. */
export default function spirant(options: PluginOptions | ((file: string) => PluginOptions) = {}): Plugin {
  let loading: Promise<Spirant> | undefined;
  /** By id, each path that was looked at: a file that appears may mend a shader, or hide another file. */
  const sought = new Map<string, Set<string>>();

  return {
    name: "spirant",
    enforce: "pre",

    load: {
      filter: { id: SHADER_ID },
      async handler(id) {
        const [, file = "", query, target] = SHADER_ID.exec(id) ?? [];
        const config = this.environment.config;
        // A browser can ask a server for any path, and an error would show it a line of that file.
        const isServed = config.command === "serve" && config.consumer === "client";
        if (isServed && !isFileLoadingAllowed(config, normalizePath(resolve(file)))) return null;

        const paths = new Set<string>();
        sought.set(id, paths);
        const include = (path: string): Uint8Array | undefined => {
          paths.add(path);
          if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
          this.addWatchFile(path);
          return readFileSync(path);
        };
        const chosen = rooted(typeof options === "function" ? options(file) : options, config.root);
        chosen.entry_point = new URLSearchParams(query).get("entry_point") ?? chosen.entry_point;
        const to = target === "spirv" ? undefined : (target as Language);
        const source = include(file) ?? this.error(`there is no file ${file}`);
        const compiler = await (loading ??= load());
        try {
          const compiled = compiler.compile(source, { ...chosen, name: file, to, include });
          for (const warning of compiled.warnings) this.warn(warning.rendered);
          return { code: script(compiled, compiler.reflect(compiled.spirv)), map: { mappings: "" }, moduleType: "js" };
        } catch (error) {
          if (error instanceof ShaderError) this.error(overlay(error, file));
          throw error;
        }
      },
    },

    hotUpdate({ file, modules }) {
      const ids = [...sought].filter(([, paths]) => paths.has(file)).map(([id]) => id);
      const shaders = ids.flatMap((id) => this.environment.moduleGraph.getModuleById(id) ?? []);
      return shaders.length > 0 ? [...new Set([...modules, ...shaders])] : undefined;
    },
  };
}

function rooted(options: PluginOptions, root: string): PluginOptions {
  const { search_path = ["."], prelude } = options;
  return {
    ...options,
    search_path: search_path.map((folder) => resolve(root, folder)),
    prelude: prelude && resolve(root, prelude),
  };
}

/** What is not imported is left out of a bundle. */
function script(compiled: Compiled & Partial<Translation>, reflection: Reflection): string {
  const { spirv, text, entry_point, resources } = compiled;
  const value = text === undefined ? `/* @__PURE__ */ new Uint32Array([${spirv.join()}])` : JSON.stringify(text);
  const named = Object.entries(text === undefined ? { reflection } : { entry_point, resources, reflection });
  const lines = named.map(([name, constant]) => `export const ${name} = ${JSON.stringify(constant)};\n`);
  return `export default ${value};\n${lines.join("")}`;
}

/** The overlay shows the first error as its title, with a link to the place, and all the messages below. */
function overlay(error: ShaderError, file: string): Rollup.RollupError {
  const first = error.messages.find((message) => message.severity === "error");
  const place = first?.location;
  return {
    message: first?.message ?? error.message,
    id: place?.file ?? file,
    loc: place ? { file: place.file, line: place.line, column: place.column } : undefined,
    frame: error.message,
    stack: "",
  };
}
