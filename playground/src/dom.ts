// Elements. Text reaches the page only as text nodes, so no shader or link can become markup.

/** The element of `index.html` that has this id. */
export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return Object.assign(made, properties);
}

/** Says something until the user next does anything. */
export function notify(text: string): void {
  const notice = element("notice", HTMLElement);
  notice.textContent = text;
  window.onkeydown = window.onpointerdown = () => notice.replaceChildren();
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied the ${what}`);
  } catch {
    notify(`The browser does not let this page copy the ${what}`);
  }
}
