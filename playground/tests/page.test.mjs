// Uses the built page as a visitor does. With SCREENSHOTS set to a folder, it leaves pictures there.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { preview } from "vite";

import { launching } from "../../bindings/js/tests/browser.mjs";

/** @typedef {import("playwright-core").Page} Page */

const server = await preview({ logLevel: "silent" });
const browser = await chromium.launch(launching());
after(() => Promise.all([browser.close(), server.close()]));
const HOME = server.resolvedUrls?.local[0] ?? "";

const RAMP = `#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { colour = vec4(uv, 0, 1); }`;

/**
 * Opens the page with its preview paused, and fails the test at any error or dialog on it.
 * @param {import("node:test").TestContext} context
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function visit(context, address = HOME, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ reducedMotion: "reduce", colorScheme: "dark", permissions, ...options });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(address);
  await page.locator("#status[class]").waitFor();
  return page;
}

/** @type {(kind: string, source: string) => string} */
const link = (kind, source) => `${HOME}#kind=${kind}&source=${deflateSync(source).toString("base64url")}`;

/** @type {(page: Page, selector: string, hasText: string | RegExp) => Promise<void>} */
const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** @type {(page: Page, name: string) => Promise<unknown>} */
const photograph = async (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });

/**
 * Compares the colors on the screen at the middles of the preview's quarters, row by row, to within 4 of 255.
 * @param {Page} page
 * @param {number[][]} expected
 */
async function assertQuarters(page, expected) {
  const png = await page.locator("#preview").screenshot();
  const found = await page.evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const paper = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    paper?.drawImage(picture, 0, 0);
    /** @type {(x: number, y: number) => number[]} */
    const at = (x, y) => Array.from(paper?.getImageData(x * picture.width, y * picture.height, 1, 1).data ?? []);
    return [0.25, 0.75].flatMap((y) => [0.25, 0.75].flatMap((x) => at(x, y).slice(0, 3)));
  }, Array.from(png));
  assert.ok(
    expected.flat().every((value, index) => Math.abs(value - (found[index] ?? NaN)) <= 4),
    `it shows ${found}`,
  );
}

/** Red grows to the right, and green downwards. */
const RAMP_COLORS = [
  [64, 64, 0],
  [191, 64, 0],
  [64, 191, 0],
  [191, 191, 0],
];

test("with the keyboard alone: an error, its fix, each tab, and the link", async (context) => {
  const page = await visit(context);
  /** @type {(...keys: string[]) => Promise<void>} */
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Tab", "Tab", "Tab", "Tab", "Control+a");
  await page.keyboard.insertText(RAMP.slice(0, -1));
  await page.keyboard.type("}");
  await sees(page, "#messages li", /error 4:15.*cannot find `colour`/);
  await sees(page, ".cm-lintRange-error", "colour");
  await photograph(page, "error");

  await press("Tab", "Tab", "Enter");
  await sees(page, "#status.good", "Compiled to");
  await sees(page, "#source", "{ color = vec4");
  await assertQuarters(page, RAMP_COLORS);

  await press("Tab", "Tab", "Home");
  const texts = ["OpEntryPoint Fragment", "@fragment", "#version 450", "SV_Target", "metal_stdlib", '"entry_points"'];
  for (const text of texts) {
    await sees(page, "[role=tabpanel]", text);
    await press("ArrowRight");
  }

  await page.getByRole("button", { name: "Copy link" }).press("Enter");
  await sees(page, "#notice", "Copied the link");
  const reopened = await visit(context, await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(await reopened.innerText("#source .cm-content"), RAMP.replace("colour", "color"));
  await assertQuarters(reopened, RAMP_COLORS);
});

test("effects and toys get their uniforms, and are the right way up", async (context) => {
  const effect = "uniform float2 size; half4 main(float2 p) { return half4(p / size, 0, 1); }";
  await assertQuarters(await visit(context, link("rts", effect)), RAMP_COLORS);
  const toy = "void mainImage(out vec4 c, vec2 p) { p /= iResolution.xy; c = vec4(p.x, 1.0 - p.y, 0, 0); }";
  await assertQuarters(await visit(context, link("frag", toy)), RAMP_COLORS);
});

test("the preview runs", async (context) => {
  const effect = "uniform float time; half4 main(float2 p) { return half4(0, 0, step(0.001, time), 1); }";
  const page = await visit(context, link("rts", effect));
  await assertQuarters(page, Array(4).fill([0, 0, 0]));
  await page.getByRole("button", { name: "Play" }).click();
  await assertQuarters(page, Array(4).fill([0, 0, 255]));
});

test("every example compiles without a message, and those that draw have a preview", async (context) => {
  const page = await visit(context, HOME, { viewport: { width: 1360, height: 800 } });
  for (const title of await page.locator("#example optgroup option").allTextContents()) {
    await page.evaluate(() => document.querySelector("#status")?.replaceChildren());
    await page.selectOption("#example", title);
    await sees(page, "#status.good", "Compiled to");
    await sees(page, "#output", /fn |struct /);
    const draws = /^(frag|rt)/.test(await page.inputValue("#kind"));
    assert.equal(
      await page.innerText("#preview-note"),
      draws ? "" : "Only fragment shaders and effects have a preview.",
    );
    await photograph(page, title);
  }
});

test("shader text stays text", async (context) => {
  const markup = "<img id=made src=x><b id=made>";
  const failing = await visit(context, link("frag", `#version 450\n#error ${markup}`));
  await sees(failing, "#messages", "img id");
  const printing = `#version 450\n#extension GL_EXT_debug_printf : require\nvoid main() { debugPrintfEXT("${markup}"); }`;
  const compiling = await visit(context, link("frag", printing));
  await compiling.getByRole("tab", { name: "SPIR-V" }).click();
  await sees(compiling, "#output", markup);
  for (const page of [failing, compiling]) assert.equal(await page.locator("#made").count(), 0);
});

test("a link that is cut short or too large gives an example", async (context) => {
  for (const address of [link("frag", RAMP).slice(0, -9), link("frag", " ".repeat(2 << 20))]) {
    await sees(await visit(context, address), "#notice", "This link is damaged");
  }
});

test("nothing sticks out on a phone", async (context) => {
  const page = await visit(context, HOME, { viewport: { width: 360, height: 740 }, colorScheme: "light" });
  await page.getByRole("tab", { name: "HLSL" }).click();
  await page.locator("#output").scrollIntoViewIfNeeded();
  const boxes = page.locator("html, header, .bar, #tabs");
  assert.ok(await boxes.evaluateAll((all) => all.every((box) => box.scrollWidth <= box.clientWidth)));
  await photograph(page, "phone");
});
