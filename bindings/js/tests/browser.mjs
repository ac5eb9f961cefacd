import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const FLAGS = ["--disable-background-networking", "--disable-component-update", "--enable-unsafe-swiftshader"];

/**
 * How Playwright starts the browser that `CHROMIUM` names, or else the `chromium` on the `PATH`.
 * @returns {{ executablePath: string, args: string[] }}
 */
export function launching() {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("there is no chromium on the PATH, and CHROMIUM is not set");
  return { executablePath, args: FLAGS };
}
