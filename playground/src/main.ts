// Joins the parts of the page: each change of the draft is compiled, shown, and put in the address.

import { load, type Message, type Spirant } from "spirant";

import { Build } from "./build.ts";
import { copy, element, make, notify } from "./dom.ts";
import { type Draft, fromFragment, isKind, KINDS, toFragment } from "./draft.ts";
import { Editor } from "./editor.ts";
import { EXAMPLES } from "./examples.ts";
import { Output } from "./output.ts";
import { Preview } from "./preview/preview.ts";

/** The compiler needs no pause, but messages about half a word would flicker. */
const TYPING_PAUSE_MS = 200;

const examples = element("example", HTMLSelectElement);
const kind = element("kind", HTMLSelectElement);
const optimize = element("optimize", HTMLInputElement);
const status = element("status", HTMLElement);

const loading = load();
const editor = new Editor(() => schedule(TYPING_PAUSE_MS));
const output = new Output();
const preview = new Preview();
let pending: number | undefined;

function draft(): Draft {
  return { kind: isKind(kind.value) ? kind.value : "frag", source: editor.text, optimizes: optimize.checked };
}

function open(opened: Draft): void {
  kind.value = opened.kind;
  optimize.checked = opened.optimizes;
  editor.text = opened.source;
  schedule(0);
}

async function openLink(): Promise<void> {
  const first = { ...EXAMPLES[0], optimizes: false };
  try {
    open(location.hash ? await fromFragment(location.hash.slice(1)) : first);
  } catch {
    notify("This link is damaged, so here is an example");
    open(first);
  }
}

function schedule(delay: number): void {
  clearTimeout(pending);
  pending = window.setTimeout(() => loading.then(compile).catch(fail), delay);
}

async function compile(spirant: Spirant): Promise<void> {
  const current = draft();
  // The address comes first, so that a reload keeps the text whatever becomes of it.
  const recording = record(current);
  const { build, messages } = Build.of(spirant, current);
  editor.show(messages);
  summarize(build, messages);
  document.body.classList.toggle("stale", !build);
  examples.value = EXAMPLES.find(({ source }) => source === current.source)?.title ?? "";
  if (build) {
    output.show(build);
    preview.show(build);
  }
  await recording;
}

async function record(current: Draft): Promise<void> {
  history.replaceState(null, "", `#${await toFragment(current)}`);
}

function summarize(build: Build | undefined, messages: Message[]): void {
  const counts = ["error", "warning"].flatMap((severity) => {
    const { length } = messages.filter((message) => message.severity === severity);
    return length === 0 ? [] : [`${length} ${severity}${length === 1 ? "" : "s"}`];
  });
  const size = build?.spirv.byteLength.toLocaleString("en");
  const result = build ? [`Compiled to ${size} bytes of SPIR-V in ${build.milliseconds.toFixed(1)} ms`] : [];
  status.textContent = [...result, ...counts].join(", ");
  status.className = !build ? "error" : messages.length > 0 ? "warning" : "good";
}

function fail(error: unknown): void {
  status.textContent = `The compiler did not run: ${String(error)}`;
  status.className = "error";
}

kind.append(...Object.entries(KINDS).map(([value, title]) => new Option(title, value)));
for (const label of new Set(EXAMPLES.map(({ group }) => group))) {
  const members = EXAMPLES.filter(({ group }) => group === label);
  examples.append(make("optgroup", { label }, ...members.map(({ title }) => new Option(title))));
}

kind.onchange = optimize.onchange = () => schedule(0);
examples.onchange = () => open({ ...draft(), ...EXAMPLES.find(({ title }) => title === examples.value) });
element("share", HTMLElement).onclick = () => record(draft()).then(() => copy(location.href, "link"));
window.onhashchange = openLink;
await openLink();
