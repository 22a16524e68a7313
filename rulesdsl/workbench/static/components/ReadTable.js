/** @import { Sheet } from "../shapes.js" */

import { correct } from "../sheets.js";
import { html } from "../vendor/libraries.js";
import { sentence } from "../words.js";
import { Input, Select, Tick } from "./controls.js";

const ROLES = { rolls: "Rolls", results: "Result", remarks: "Remark", weights: "Weight", ratings: "Rating", ignore: "Leave out" };

/**
 * @typedef {{label: string, head: string, role: string}} Column
 * @typedef {{name: string, title: string, is_chart: boolean, why: string, dice: string, rolled_with: string, read_as: string, layout: string, headed: boolean, columns: Column[], rows: {number: string, line: number, cells: string[]}[], asides: [number, string][], is_cut: boolean}} Table
 */

/**
 * A table's own cells, under what each column was taken for. `faulted` has the lines with errors.
 * @param {{sheet: Sheet, table: Table, layouts: Record<string, string>, faulted: Set<number>}} props
 */
export function ReadTable({ sheet, table, layouts, faulted }) {
  const said = sheet.read[table.name] ?? {};
  const say = (/** @type {string} */ part) => (/** @type {string} */ value) => correct(sheet, table.name, { [part]: value });
  const yesOrNo = (/** @type {string} */ part) => (/** @type {boolean} */ yes) => say(part)(yes ? "yes" : "no");
  const isSo = (/** @type {string} */ part, /** @type {boolean} */ found) => (part in said ? said[part] === "yes" : found);
  const roleOf = (/** @type {Column} */ column) => Object.keys(ROLES).find((role) => said[role]?.split(",").includes(column.label)) ?? column.role;
  const columns = table.columns.slice(0, table.rows[0]?.cells.length);

  /** Every column's role is said, so that no other shifts. @param {Column} changed @param {string} role */
  function setRole(changed, role) {
    const labels = (/** @type {string} */ each) => table.columns.filter((column) => (column === changed ? role : roleOf(column)) === each).map((column) => column.label);
    correct(sheet, table.name, Object.fromEntries(Object.keys(ROLES).map((each) => [each, labels(each).join(",")])));
  }
  /** @param {Column} column */
  const head = (column) => html`
    <th scope="col" class=${roleOf(column)}>
      <${Select} bare label="Column ${column.label} of ${table.name}" value=${roleOf(column)} options=${[...(roleOf(column) ? [] : [["", "Not used"]]), ...Object.entries(ROLES)]}
        onChange=${(/** @type {string} */ role) => setRole(column, role)} />
      <div><small>${column.label}</small> ${column.head}</div>
    </th>
  `;
  return html`
    <div class="stack reading">
      <div class="bar"><h3>${table.title || table.name}</h3><${Tick} checked=${isSo("chart", table.is_chart)} onChange=${yesOrNo("chart")}>It is a chart<//></div>
      <p>${sentence(table.is_chart ? table.rolled_with : `passed over${table.why && `, since ${table.why}`}`)} <span class="quiet">${sentence(table.read_as)}</span></p>
      <div class="fields">
        <${Input} label="Dice" value=${said.dice ?? ""} placeholder=${table.dice || "Such as 2d6"} onChange=${say("dice")} />
        <${Input} label="Title" value=${said.title ?? ""} placeholder=${table.title} onChange=${say("title")} />
        <${Select} label="Layout" value=${said.layout ?? ""} options=${[["", `As found: ${layouts[table.layout] ?? "none"}`], ...Object.entries(layouts)]} onChange=${say("layout")} />
      </div>
      <details>
        <summary>More corrections</summary>
        <div class="fields">
          <${Input} label="Its lines or cells" value=${said.cells ?? ""} placeholder="3-9, or A3:C9" onChange=${say("cells")} />
          <${Input} label="Lines that are notes" value=${said.notes ?? ""} placeholder="10-11, or none" onChange=${say("notes")} />
          <${Input} label="On any other roll" value=${said.otherwise ?? ""} placeholder="No change" onChange=${say("otherwise")} />
          <${Tick} checked=${isSo("heading", table.headed)} onChange=${yesOrNo("heading")}>Its first row is a heading<//>
        </div>
      </details>
      <div class="scrolls tall" role="group" aria-label="The cells of ${table.name}" tabindex="0">
        <table class="cells">
          <thead><tr><td></td>${columns.map(head)}</tr></thead>
          <tbody>
            ${table.rows.map(({ number, line, cells }) => html`
              <tr class=${number && faulted.has(line) ? "faulted" : ""}><td class="number">${number}</td>${cells.map((text, index) => html`<td class=${roleOf(columns[index])}>${text}</td>`)}</tr>`)}
            ${table.asides.map(([number, text]) => html`<tr><td class="number">${number}</td><td colspan=${columns.length}><span class="label">Note</span> ${text}</td></tr>`)}
          </tbody>
        </table>
      </div>
      ${table.is_cut && html`<p class="quiet">Only its first rows and columns are drawn here. All are imported.</p>`}
    </div>
  `;
}
