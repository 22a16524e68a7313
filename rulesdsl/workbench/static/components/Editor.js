/** @import { Problem } from "../shapes.js" */

import { documentOf, typed } from "../documents.js";
import { colouring, language, marks, offsetOf } from "../editing.js";
import { Annotation, Compartment, EditorState, EditorView, html, setDiagnostics, useLayoutEffect, useRef } from "../vendor/libraries.js";

/** Each file's editor, with its undo history, for as long as the page is open. @type {Map<string, EditorState>} */
const editors = new Map();
const fromState = Annotation.define();
const [locking, colours] = [new Compartment(), new Compartment()];
/** @type {EditorView | undefined} */
let shown;

/** An editor belongs to one name for life, so what is typed in it can go to no other file. @param {string} name */
function editorFor(name) {
  const reporting = EditorView.updateListener.of(({ docChanged, transactions, state: now }) => {
    if (docChanged && !transactions.some((each) => each.annotation(fromState))) typed(name, now.doc.toString());
  });
  return EditorState.create({ doc: documentOf(name)?.text, extensions: [language(name), reporting, locking.of([]), colours.of([])] });
}

/** Only what differs is replaced, so that the caret stays where it was. @param {string} old @param {string} text */
function difference(old, text) {
  const most = Math.min(old.length, text.length);
  let [from, kept] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (kept < most - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}

/** Put the caret at a line and character of the open file. @param {[number, number]} point */
export function goTo(point) {
  shown?.dispatch({ selection: { anchor: offsetOf(shown.state.doc, point) }, scrollIntoView: true });
  shown?.focus();
}

/** `problems` are given only while they are those of this very text. @param {{name: string, problems?: Problem[], keywords?: string[]}} props */
export function Editor({ name, problems, keywords }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const { text = "", passing = false } = documentOf(name) ?? {};
  useLayoutEffect(() => {
    const view = (shown = new EditorView({ state: editors.get(name) ?? editorFor(name), parent: box.current ?? undefined }));
    return () => {
      editors.set(name, view.state);
      view.destroy();
    };
  }, [name]);
  useLayoutEffect(() => {
    const [old, now] = [shown?.state.doc.toString() ?? "", (documentOf(name)?.text ?? "").replace(/\r\n?/g, "\n")];
    if (old !== now) shown?.dispatch({ changes: difference(old, now), annotations: fromState.of(true) });
  }, [name, text]);
  useLayoutEffect(() => shown?.dispatch({ effects: locking.reconfigure(EditorState.readOnly.of(passing)) }), [name, passing]);
  useLayoutEffect(() => keywords && shown?.dispatch({ effects: colours.reconfigure(colouring(keywords)) }), [name, Boolean(keywords)]);
  useLayoutEffect(() => problems && shown?.dispatch(setDiagnostics(shown.state, marks(shown.state.doc, problems))), [name, problems]);
  return html`
    <div class="editor" ref=${box}></div>
    <p class="hint">Ctrl-Space suggests, and Tab leaves the editor. Rest the pointer on a name or a row to see what it is.</p>
  `;
}
