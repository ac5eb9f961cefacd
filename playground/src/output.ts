// The tabs, and the text of the one that is chosen.

import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { type Language, ShaderError } from "spirant";

import type { Build } from "./build.ts";
import { copy, element, make } from "./dom.ts";
import { highlighting } from "./highlight.ts";

interface Tab {
  title: string;
  /** What each is called. The first is the default. */
  versions?: Partial<Record<Language, string>>;
  text(build: Build, version: Language): string;
}

const translation = (build: Build, version: Language): string => build.translation(version);

const TABS: Tab[] = [
  { title: "SPIR-V", text: (build) => build.assembly() },
  { title: "WGSL", text: (build) => build.translation("wgsl") },
  {
    title: "GLSL",
    versions: { glsl450: "4.50", glsl330: "3.30", essl310: "ES 3.10", essl300: "ES 3.00", essl100: "ES 1.00" },
    text: translation,
  },
  { title: "HLSL", versions: { hlsl60: "Model 6.0", hlsl51: "Model 5.1", hlsl50: "Model 5.0" }, text: translation },
  { title: "MSL", versions: { msl24: "2.4", msl30: "3.0", "msl30-ios": "3.0, iOS" }, text: translation },
  { title: "Reflection", text: (build) => build.reflection() },
];

export class Output {
  readonly #panel = element("output", HTMLElement);
  readonly #version = element("version", HTMLSelectElement);
  readonly #buttons: HTMLButtonElement[];
  readonly #view = new EditorView({
    parent: this.#panel,
    extensions: [
      [lineNumbers(), highlighting, EditorState.readOnly.of(true)],
      EditorView.contentAttributes.of({ "aria-label": "Output", inputmode: "none" }),
    ],
  });
  #chosen = 0;
  #build: Build | undefined;

  constructor() {
    this.#buttons = TABS.map(({ title }, index) =>
      make("button", { id: `tab-${index}`, role: "tab", onclick: () => this.#choose(index) }, title),
    );
    const list = element("tabs", HTMLElement);
    list.append(...this.#buttons);
    list.onkeydown = (event) => this.#step(event);
    this.#version.onchange = () => this.#print();
    element("copy", HTMLElement).onclick = () => copy(this.#view.state.doc.toString(), "output");
    this.#choose(TABS.findIndex(({ title }) => title === "WGSL"));
  }

  show(build: Build): void {
    this.#build = build;
    this.#print();
  }

  /** The keys of WAI-ARIA's pattern for tabs. */
  #step(event: KeyboardEvent): void {
    const index = { ArrowLeft: this.#chosen - 1, ArrowRight: this.#chosen + 1, Home: 0, End: -1 }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    this.#choose((index + TABS.length) % TABS.length);
    this.#buttons[this.#chosen]?.focus();
  }

  #choose(chosen: number): void {
    this.#chosen = chosen;
    for (const [index, button] of this.#buttons.entries()) {
      button.ariaSelected = String(index === chosen);
      button.tabIndex = index === chosen ? 0 : -1;
    }
    this.#panel.setAttribute("aria-labelledby", `tab-${chosen}`);
    const versions = Object.entries(TABS[chosen]?.versions ?? {});
    this.#version.replaceChildren(...versions.map(([value, title]) => new Option(title, value)));
    this.#version.hidden = versions.length === 0;
    this.#print();
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  #print(): void {
    const { scrollTop } = this.#view.scrollDOM;
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: this.#text() } });
    this.#view.scrollDOM.scrollTop = scrollTop;
  }

  #text(): string {
    try {
      return (this.#build && TABS[this.#chosen]?.text(this.#build, this.#version.value as Language)) ?? "";
    } catch (error) {
      if (error instanceof ShaderError) return error.message;
      throw error;
    }
  }
}
