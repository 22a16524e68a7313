// CodeMirror's side of the language service: colours, completion, hover, and faults with their mends.

/** @import { Extent, Problem, Rewrite } from "./shapes.js" */

import { ask } from "./backend.js";
import { own } from "./choice.js";
import {
  EditorState, EditorView, HighlightStyle, StreamLanguage, acceptCompletion, autocompletion, defaultKeymap, h, highlightActiveLine, history,
  historyKeymap, hoverTooltip, indentService, keymap, lineNumbers, lintGutter, lintKeymap, render, searchKeymap, syntaxHighlighting, tags,
} from "./vendor/libraries.js";

/** @typedef {EditorState["doc"]} Doc */

/** @param {Doc} doc @param {[number, number]} point */
export function offsetOf(doc, [number, character]) {
  const line = doc.line(Math.min(number + 1, doc.lines));
  return number < doc.lines ? Math.min(line.from + character, line.to) : doc.length;
}

/** @param {Doc} doc @param {Extent} extent */
const rangeOf = (doc, [start, end]) => ({ from: offsetOf(doc, start), to: offsetOf(doc, end) });

/** @param {Doc} doc @param {Rewrite} rewrite */
const changeOf = (doc, { extent, text }) => ({ ...rangeOf(doc, extent), insert: text });

/** @param {string} text @param {Rewrite} rewrite */
export function rewritten(text, rewrite) {
  const before = EditorState.create({ doc: text });
  return before.update({ changes: changeOf(before.doc, rewrite) }).newDoc.toString();
}

/** A mend is for the text that it was worked out for, and does nothing to any other. @param {Doc} doc @param {Problem[]} problems */
export const marks = (doc, problems) =>
  problems.map(({ extent, severity, message, fixes }) => ({
    ...rangeOf(doc, extent),
    severity,
    message,
    actions: fixes.map((fix) => ({
      name: fix.title,
      apply: (/** @type {EditorView} */ view) => view.state.doc.eq(doc) && view.dispatch({ changes: changeOf(doc, fix) }),
    })),
  }));

const STYLE = HighlightStyle.define(
  /** @type {const} */ (["comment", "string", "keyword", "number", "atom", "heading"]).map((name) => ({ tag: tags[name], class: `token-${name}` })),
);

/** @param {string[]} keywords */
export function colouring(keywords) {
  const token = (/** @type {{sol(): boolean, match(pattern: RegExp): unknown, next(): unknown, current(): string}} */ stream) => {
    if (stream.sol() && stream.match(/^[a-z]+\b/)) return "heading";
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
    if (stream.match(/^\d+(-\d+)*\b/)) return "number";
    if (stream.match(/^\d*[A-Z]\w*/)) return "atom";
    if (!stream.match(/^\w+/)) stream.next();
    return keywords.includes(stream.current()) ? "keyword" : null;
  };
  return [StreamLanguage.define({ token, languageData: { commentTokens: { line: "#" } } }), syntaxHighlighting(STYLE)];
}

/** No answer is no reason to stop someone who is typing. @param {string} question @param {string} name @param {Doc} doc @param {number} offset @param {AbortSignal} [signal] */
function askAt(question, name, doc, offset, signal) {
  const [line, rules] = [doc.lineAt(offset), own()];
  const body = { ...rules, drafts: { ...rules.drafts, [name]: doc.toString() }, name, point: [line.number - 1, offset - line.from] };
  return ask(question, body, { signal }).catch(() => null);
}

/** @param {string} name */
const completing = (name) =>
  autocompletion({
    icons: false,
    // Enter is for a new line, unless an arrow key has picked something.
    selectOnOpen: false,
    override: [
      async (context) => {
        const [{ doc }, stop] = [context.state, new AbortController()];
        if (!context.explicit && !context.matchBefore(/([A-Za-z_]\w*[. (]?|[.(])$/)) return null;
        context.addEventListener("abort", () => stop.abort());
        const found = await askAt("complete", name, doc, context.pos, stop.signal);
        const { from, to } = found ? rangeOf(doc, found.extent) : { from: 0, to: 0 };
        if (!found || !(context.explicit || found.narrow || from < context.pos)) return null;
        /** @param {{label: string, detail: string, title: string, text: string, also: Rewrite[]}} item @param {number} index */
        const option = ({ label, detail, title, text, also }, index) => ({
          label,
          detail: [detail, title].filter(Boolean).join("  "),
          sortText: String(index).padStart(5, "0"),
          apply(/** @type {EditorView} */ view, /** @type {unknown} */ _, /** @type {number} */ start, /** @type {number} */ end) {
            const now = view.state;
            const changes = now.changes([{ from: start, to: end + to - context.pos, insert: text || label }, ...also.map((each) => changeOf(now.doc, each))]);
            view.dispatch({ changes, selection: { anchor: changes.mapPos(end + to - context.pos, 1) }, userEvent: "input.complete" });
          },
        });
        return { from, options: found.items.map(option), validFor: /^\w*$/ };
      },
    ],
  });

/** Python gives a hover as text within a few plain tags. @param {any} part @returns {any} */
const drawn = (part) => (typeof part === "string" ? part : h(part[0], null, part.slice(1).map(drawn)));

/** @param {string} name */
const hovering = (name) =>
  hoverTooltip(async ({ state: { doc } }, offset) => {
    const found = await askAt("hover", name, doc, offset);
    if (!found) return null;
    const [{ from, to }, dom] = [rangeOf(doc, found.extent), Object.assign(document.createElement("div"), { className: "hover" })];
    render(found.parts.map(drawn), dom);
    return { pos: from, end: to, create: () => ({ dom }) };
  });

/** A new line is indented under one that has to have lines under it. */
const indenting = indentService.of((context, offset) => {
  const { text } = context.lineAt(offset, -1);
  const opens = /^(amend|replace|chart|rule|table|before|after|on|test)(?![^"]*=)(\s|$)|^\s+(roll|read) (?!on |again)|:\s*$/.test(text);
  return text.search(/\S|$/) + (opens ? 2 : 0);
});

/** @param {string} name */
export const language = (name) => [
  lineNumbers(),
  lintGutter(),
  highlightActiveLine(),
  history(),
  indenting,
  completing(name),
  hovering(name),
  keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
  EditorView.contentAttributes.of({ "aria-label": `The text of ${name}`, tabindex: "0" }),
];
