/** @import { Fault, Sheet } from "../shapes.js" */

import { PAUSE_MS, useAnswer } from "../answers.js";
import { create } from "../documents.js";
import { correct, dismiss, startOver } from "../sheets.js";
import { state, update } from "../store.js";
import { html } from "../vendor/libraries.js";
import { sentence } from "../words.js";
import { once } from "./controls.js";
import { Faults } from "./Faults.js";
import { Figures } from "./Figures.js";
import { ReadTable } from "./ReadTable.js";

/** One file's tables as they were read, and the way to import it. @param {{sheet: Sheet}} props */
export function Reading({ sheet }) {
  const { name, data, read } = sheet;
  const { value, faults, pending } = useAnswer("reading", { name, data, read }, { subject: name, delay: PAUSE_MS / 2 });
  const isCorrected = Object.values(read).some((parts) => Object.keys(parts).length);
  function finish() {
    if (pending) return;
    const file = create(value.name, value.text);
    dismiss(sheet);
    update({ desk: "text", notice: { text: `Imported as ${file}.` } });
    if (!state.sheets.length) location.hash = "write";
  }
  /** @param {Fault & {corrections: {table: string, part: string, value: string}[]}} fault */
  const offers = ({ corrections }) =>
    corrections.map(({ table, part, value: said }) => html`
      <button onClick=${() => correct(sheet, table || (value.tables[0]?.name ?? ""), { [part]: said })}>Set ${part}: ${said}</button>`);
  const faulted = new Set(value?.faults.filter((/** @type {Fault} */ each) => each.severity === "error").map((/** @type {Fault} */ each) => each.line));
  return html`
    <section class="panel stack" aria-label="How ${name} is read" aria-busy=${pending}>
      <h2>${name}</h2>
      ${!value && !faults && html`<progress aria-label="Reading"></progress>`}
      ${value?.tables.map((/** @type {any} */ table) => html`<${ReadTable} key=${table.name} sheet=${sheet} table=${table} layouts=${value.layouts} faulted=${faulted} />`)}
      ${value?.cells.map((/** @type {string[][]} */ rows) => rows.length > 0 && html`<${Figures} label="Its cells" sort="words" rows=${rows} />`)}
      ${value?.more > 0 && html`<p class="quiet">It has ${value.more} more tables, which are imported as they were read.</p>`}
      ${value?.notes.map((/** @type {string} */ note) => html`<p class="quiet">${sentence(note)}</p>`)}
      <${Faults} faults=${faults} linked=${false} />
      <${Faults} faults=${value?.faults} linked=${false} extra=${offers} />
      ${value?.text && html`<details><summary>The rules file that it makes</summary><p class="mono">${value.text}</p></details>`}
      <div class="bar">
        <button class="primary" disabled=${!value?.text} aria-disabled=${pending} onClick=${once(finish)}>${faulted.size ? "Import it, to mend as text" : "Import it"}</button>
        ${isCorrected && html`<button onClick=${() => startOver(sheet)}>Take back my corrections</button>`}
        <button onClick=${() => dismiss(sheet)}>Leave it out</button>
      </div>
    </section>
  `;
}
