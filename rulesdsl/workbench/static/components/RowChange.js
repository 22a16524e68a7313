/** @import { Choice, Fault, Grid, Printed } from "../shapes.js" */

import { PAUSE_MS, useAnswer } from "../answers.js";
import { ask, refusal } from "../backend.js";
import { choose } from "../choice.js";
import { documentOf, putDraft, show, typed } from "../documents.js";
import { faultsOf, state, update } from "../store.js";
import { html, useLayoutEffect, useRef, useState } from "../vendor/libraries.js";
import { valueOf } from "../words.js";
import { Input, Select } from "./controls.js";
import { Faults } from "./Faults.js";
import { Modal } from "./Modal.js";
import { rowWords } from "./PrintedGrid.js";

const LONGEST_OPTION = 90;

/** Put a change that Python has written into its file, and show that. @param {{name: string, text: string, choice: Choice}} change */
function take({ name, text, choice }) {
  const old = documentOf(name)?.text;
  if (old === undefined) putDraft(name, { text, stamp: null });
  else typed(name, text);
  if (choice.rules === state.rules) choose(choice);
  show(name);
  const undo = { label: "Undo", run: () => old !== undefined && documentOf(name)?.text === text && typed(name, old) };
  update({ view: "write", desk: "chart", notice: { text: `The change is in ${name}.`, action: old === undefined ? undefined : undo } });
  if (location.hash !== "#write") history.pushState(null, "", "#write");
}

/**
 * The form for one row in one column, or for a table's cell.
 * @param {{asked: {name: string}, grid: Grid, row: number, column: number, results: Printed["results"], onClose: () => void}} props
 */
export function RowChange({ asked, grid, row, column, results, onClose }) {
  const old = grid.rows[row];
  const [form, setForm] = useState({ typed: old.cells[column].typed, steps: old.steps ?? "", words: old.said ?? "", heir: "" });
  const [failure, setFailure] = useState(/** @type {Fault[] | undefined} */ (undefined));
  const [isBusy, isOpen] = [useRef(false), useRef(true)];
  useLayoutEffect(() => () => void (isOpen.current = false), []);
  const wanted = { ...asked, ...form, grid: grid.number, was: grid.rows.map((each) => each.cells.map((cell) => cell.text)), row, column, heir: form.heir ? Number(form.heir) : null };
  const isMoved = !grid.table && form.typed !== old.cells[column].typed;
  const preview = useAnswer("change", isMoved && wanted, { subject: "change", delay: PAUSE_MS });
  /** @param {Partial<typeof form>} change */
  function set(change) {
    setForm({ ...form, ...change });
    setFailure(undefined);
  }
  async function submit() {
    if (isBusy.current) return;
    isBusy.current = true;
    try {
      const before = documentOf(asked.name)?.text;
      const change = await ask("change", wanted);
      if (!isOpen.current) return;
      if (documentOf(change.name)?.text !== before) throw refusal("that file changed meanwhile, so nothing was written", "make the change again");
      take(change);
      onClose();
    } catch (error) {
      setFailure(faultsOf(error));
    }
    isBusy.current = false;
  }
  /** @param {[string, number | null]} moved */
  const whither = ([rolls, heir]) => html`<p class="moved"><b>${rolls}</b> will be: ${heir === null ? "as before this rule." : rowWords(grid.rows[heir])}</p>`;

  const short = (/** @type {string} */ text) => (text.length > LONGEST_OPTION ? `${text.slice(0, LONGEST_OPTION)}…` : text);
  const outcomes = [
    // On other rolls, `as usual` would mean something else.
    ...grid.rows.filter((each) => each === old || !each.steps?.includes("as usual")).map((each) => ({ steps: each.steps ?? "", title: short(each.lines.map((line) => line.text).join(" ")) })),
    ...results,
    { steps: "", title: "Only what the description says" },
    { steps: form.steps, title: "As typed below" },
  ].filter(({ steps, title }, index, all) => title && all.findIndex((each) => each.steps === steps && each.title) === index);
  const isReworded = form.steps !== old.steps || form.words !== old.said;
  const heirs = grid.rows.flatMap((each, index) => (index === row ? [] : [[String(index), short(`Go to ${each.cells[column].text || "this row"}: ${rowWords(each)}`)]]));
  const title = grid.table ? [old.cells[0].text, grid.heads[column]].filter(Boolean).join(", ") : old.cells[column].text ? `the row for ${old.cells[column].text}` : "this empty cell";
  return html`
    <${Modal} title="Change ${title}" yes="Change it" onSubmit=${submit} onClose=${onClose}>
      ${!grid.table && grid.heads.length > 1 && html`<p class="quiet">In the column ${grid.heads[column]} only.</p>`}
      <${Input} label=${grid.table ? "Value" : "Rolls"} value=${form.typed} onChange=${(/** @type {string} */ text) => set({ typed: text })} />
      ${!grid.table && html`
        <${Select} label="Result" value=${form.steps} options=${outcomes.map((each) => [each.steps, each.title])}
          onChange=${(/** @type {string} */ steps) => set({ steps, words: form.words === old.said ? "" : form.words })} />
        <${Input} label="Description, if you like" value=${form.words} list="descriptions" spellcheck autocapitalize="sentences" onChange=${(/** @type {string} */ words) => set({ words })} />
        <datalist id="descriptions">${[...new Set(grid.rows.map((each) => each.said).filter(Boolean))].map((each) => html`<option value=${each} />`)}</datalist>
        ${isMoved && html`
          <${Select} label="Any rolls that it gives up" value=${form.heir} onChange=${(/** @type {string} */ heir) => set({ heir })}
            options=${[["", isReworded ? "Keep the result that they have" : "Go to the row beside them"], ...heirs]} />
          <div aria-live="polite">${!preview.pending && preview.value?.moved.map(whither)}</div>`}
        <details>
          <summary>Type the result yourself</summary>
          <textarea class="mono" aria-label="The result, as the rules write it" rows="3" spellcheck=${false} value=${form.steps}
            onInput=${(/** @type {Event} */ event) => set({ steps: valueOf(event) })}></textarea>
        </details>`}
      <${Faults} faults=${failure ?? preview.faults} linked=${false} />
    <//>
  `;
}
