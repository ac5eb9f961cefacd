import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import spirant from "spirant/vite";
import { build, createServer, preview } from "vite";

import { launching } from "./browser.mjs";

const browser = await chromium.launch(launching());
after(() => browser.close());

const FILES = {
  "index.html": '<pre></pre><output></output><script type="module" src="./main.js"></script>',
  "main.js": `
    import shader, { resources } from "./shaders/sky.frag?wgsl";
    import words from "./shaders/sky.frag?spirv";
    import kernel from "./shaders/two.cl?entry_point=second&essl310";
    import { load } from "spirant/wgsl";
    document.querySelector("pre").textContent = shader;
    const isSame = (await load()).translate(words, { to: "wgsl" }).text === shader;
    document.querySelector("output").textContent = [resources[0].name, isSame, kernel.includes("222")];`,
  "shaders/sky.frag": `#version 450
    #include <tint.glsl>
    layout(binding = 0) uniform Light { vec4 level; } light;
    layout(location = 0) out vec4 color;
    void main() { color = light.level * TINT * GAIN; }`,
  "shaders/two.cl": "kernel void first(global int *x) { *x = 111; } kernel void second(global int *x) { *x = 222; }",
  "lib/tint.glsl": Buffer.from("\ufeffconst float TINT = 0.25;\r\n", "utf16le"),
};

/**
 * A project under the working folder, so that it finds the packages there.
 * @param {import("node:test").TestContext} context
 */
function project(context) {
  const root = resolve(mkdtempSync("a project "));
  context.after(() => rmSync(root, { recursive: true }));
  /** @type {(path: string, contents: string | Buffer) => void} */
  const write = (path, contents) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), contents);
  };
  for (const [path, contents] of Object.entries(FILES)) write(path, contents);
  const plugins = [spirant({ search_path: ["lib"], defines: { GAIN: "3.0" } })];
  /** @type {import("vite").InlineConfig} */
  const config = { root, plugins, configFile: false, logLevel: "silent", server: { fs: { allow: [resolve(".")] } } };
  return { config, write };
}

/** @param {import("vite").ViteDevServer | import("vite").PreviewServer} server */
async function visit(server) {
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  await page.locator("output", { hasText: "light,true,true" }).waitFor();
  return page;
}

test("a built page has its shaders, and can load the compiler", async (context) => {
  const { config } = project(context);
  await build(config);
  const server = await preview(config);
  context.after(() => server.close());
  assert.match(await (await visit(server)).innerText("pre"), /light\.level \* 0\.25 \* 3\.0/);
});

test("a build fails with the place of an error", async (context) => {
  const { config, write } = project(context);
  write("lib/tint.glsl", "\nconst float TINT = quarter;");
  await assert.rejects(build(config), /cannot find `quarter`[^]*tint\.glsl:2:20/);
});

test("a served page follows its included files, through errors", async (context) => {
  const { config, write } = project(context);
  const server = await (await createServer(config)).listen();
  context.after(() => server.close());
  const page = await visit(server);
  const overlay = page.locator("vite-error-overlay");

  write("lib/tint.glsl", "const float TINT = 0.5;");
  await page.locator("pre", { hasText: "* 0.5 *" }).waitFor();

  write("lib/tint.glsl", '#include "<img src=x>.glsl"');
  await overlay.locator(".frame", { hasText: '#include "<img src=x>.glsl"' }).waitFor();
  assert.match(await overlay.locator(".file").innerText(), /tint\.glsl:1:/);

  write("lib/tint.glsl", '#include "later.glsl"');
  await overlay.locator(".frame", { hasText: "later.glsl" }).waitFor();
  write("lib/later.glsl", "const float TINT = 0.75;");
  await page.locator("body > pre", { hasText: "* 0.75 *" }).waitFor();
  assert.equal(await overlay.count(), 0);
});

test("a server compiles no file that Vite would not serve", async (context) => {
  const { config, write } = project(context);
  write("private/a.cl", "kernel void f(global int *x) { *x = 4711; }");
  write("site/a.cl", "kernel void f(global int *x) { *x = 4711; }");
  const root = join(config.root ?? "", "site");
  const server = await (await createServer({ ...config, root, server: { fs: { allow: [root] } } })).listen();
  context.after(() => server.close());
  /** @param {string} path */
  const get = async (path) =>
    (await fetch(`${server.resolvedUrls?.local[0]}@fs/${resolve(root, path)}?import&wgsl`)).text();
  assert.match(await get("a.cl"), /4711/);
  assert.doesNotMatch(await get("../private/a.cl"), /4711/);
});
