// One table of tokens for all the languages on the page. It only colors: the compiler decides what is right.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const KEYWORDS = `if else for while do switch case default break continue continuing loop return discard struct const
  static in out inout uniform buffer shared layout flat precision highp mediump lowp readonly writeonly kernel global
  local constant private fn var let override enable diagnostic cbuffer register packoffset groupshared using namespace
  device thread threadgroup vertex fragment typedef`;

const TYPES = String.raw`void|shader|size_t|[iuf]32|f16|array|ptr|atomic
  |(?:bool|u?(?:int|char|short|long)|float|half|double)(?:\d+(?:x\d)?)?|[biud]?vec\d[fiuh]?|d?mat\d(?:x\d)?[fh]?
  |[iu]?(?:sampler|image|texture)(?:\dD|Cube|\dd|_\dd|_cube)\w*|sampler`;

/** The first that matches wins. */
const TOKENS: [RegExp, string | null][] = [
  [/^\/\/.*/, "comment"],
  [/^"(?:[^"\\]|\\.)*"/, "string"],
  [/^(?:#\s*\w+|@\w+|\[\[.*?\]\])/, "meta"],
  [/^(?:0x[\da-f]+|\d+\.?\d*(?:e[+-]?\d+)?|\.\d+)[a-z]*|^(?:true|false|null)\b/i, "number"],
  [new RegExp(String.raw`^(?:${KEYWORDS.split(/\s+/).join("|")}|Op[A-Z]\w+)\b`), "keyword"],
  [new RegExp(String.raw`^(?:${TYPES.replaceAll(/\s/g, "")})\b`), "typeName"],
  [/^%\w+|^\w+(?=\()/, "labelName"],
  [/^\w+/, null],
];

function token(stream: StringStream, state: { isInComment: boolean }): string | null {
  if (state.isInComment || stream.match("/*")) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return "comment";
  }
  // SPIR-V's assembly has comments of its own.
  if (stream.sol() && stream.match(/^; .*/)) return "comment";
  const found = TOKENS.find(([pattern]) => stream.match(pattern));
  if (!found) stream.next();
  return found?.[1] ?? null;
}

const style = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.meta, color: "var(--accent)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.typeName, color: "var(--type)" },
  { tag: tags.labelName, color: "var(--function)" },
]);

export const highlighting = [
  StreamLanguage.define({
    token,
    startState: () => ({ isInComment: false }),
    languageData: { commentTokens: { line: "//" } },
  }),
  syntaxHighlighting(style),
];
