// The source, with the compiler's messages in it and below it.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import type { Location, Message } from "spirant";

import { element, make } from "./dom.ts";
import { highlighting } from "./highlight.ts";

/** What the compiler is told to call the source. Other files are those that it adds itself. */
export const SOURCE_NAME = "shader";

export class Editor {
  readonly #view: EditorView;
  readonly #list = element("messages", HTMLElement);

  constructor(onChange: () => void) {
    this.#view = new EditorView({
      parent: element("source", HTMLElement),
      extensions: [
        [lineNumbers(), highlightActiveLine(), bracketMatching(), history(), indentUnit.of("    "), highlighting],
        // Tab is left to move the focus.
        keymap.of([...defaultKeymap, ...historyKeymap, { key: "F8", run: nextDiagnostic }]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Shader source" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) onChange();
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** It can be undone, so choosing an example loses nothing. */
  set text(insert: string) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true });
  }

  /** Takes the messages about the present text. */
  show(messages: Message[]): void {
    const { state } = this.#view;
    const marks = messages.flatMap(({ location, severity, message }) =>
      isInSource(location) ? [{ ...range(state.doc, location), severity, message }] : [],
    );
    this.#view.dispatch(setDiagnostics(state, marks));
    this.#list.replaceChildren(...messages.map((message) => this.#row(message, state.doc)));
  }

  #row({ severity, message, location, notes, suggestions }: Message, doc: Text): HTMLElement {
    const where = isInSource(location) ? location : undefined;
    const title = make("b", {}, where ? `${severity} ${where.line}:${where.column}` : severity);
    const onclick = (): void => this.#go(doc, where);
    const place = make("button", { className: "place", onclick }, title, message);
    place.append(...notes.map((note) => make("small", {}, note)));
    const fixes = suggestions
      .filter((fix) => isInSource(fix.location))
      .map((fix) => {
        const apply = (): void => this.#go(doc, fix.location, fix.replacement);
        return make(
          "button",
          { className: "fix", onclick: apply },
          fix.replacement ? `Write ${fix.replacement}` : "Remove",
        );
      });
    return make("li", { className: severity }, place, ...fixes);
  }

  /** Selects a place in `doc`, or replaces it. After a later edit the place means nothing. */
  #go(doc: Text, location: Location | undefined, insert?: string): void {
    this.#view.focus();
    if (!location || doc !== this.#view.state.doc) return;
    const { from, to } = range(doc, location);
    const changes = insert === undefined ? [] : { from, to, insert };
    const selection = { anchor: from, head: insert === undefined ? to : from + insert.length };
    this.#view.dispatch({ changes, selection, scrollIntoView: true });
  }
}

function isInSource(location: Location | null): location is Location {
  return location?.file === SOURCE_NAME;
}

function range(doc: Text, location: Location): { from: number; to: number } {
  return { from: offset(doc, location.line, location.column), to: offset(doc, location.end_line, location.end_column) };
}

/** The compiler counts code points, and the editor units of UTF-16. */
function offset(doc: Text, line: number, column: number): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(line);
  return (
    from +
    Array.from(text)
      .slice(0, column - 1)
      .join("").length
  );
}
