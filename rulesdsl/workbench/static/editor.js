// The editor: the language's colours, and faults underlined with their mends.

import keywords from "../keywords.js";
import { $, el } from "./page.js";

CodeMirror.defineSimpleMode("rules", {
  start: [
    { regex: /#.*/, token: "comment" },
    { regex: /"(?:\\.|[^"\\])*"?/, token: "string" },
    { regex: /[a-z]+\b/, sol: true, token: "def" },
    { regex: new RegExp(`(?:${keywords.join("|")})\\b`), token: "keyword" },
    { regex: /\d+(?:-\d+)*\b/, token: "number" },
    { regex: /\d*[A-Z]\w*/, token: "atom" },
    { regex: /\w+/, token: null },
    { regex: /\|/, token: "bracket" },
  ],
});

export const editor = CodeMirror($("editor"), {
  mode: "rules",
  lineNumbers: true,
  screenReaderLabel: "The rules file",
  extraKeys: { Tab: false, "Shift-Tab": false },
});

let marks = [];

export function underline(faults) {
  marks.forEach((mark) => mark.clear());
  marks = faults.flatMap((fault) => {
    const from = { line: fault.line - 1, ch: fault.column - 1 };
    const to = { line: fault.end_line - 1, ch: fault.end_column - 1 };
    const mend = el("div", { className: `mend ${fault.severity}` }, el("b", {}, fault.message), ` ${fault.help}`);
    return [editor.markText(from, to, { className: `squiggle ${fault.severity}` }), editor.addLineWidget(from.line, mend)];
  });
}

export function goTo(line) {
  editor.setCursor(line - 1);
  editor.focus();
}
