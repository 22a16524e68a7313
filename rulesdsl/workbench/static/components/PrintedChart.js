/** @import { Grid, Line, Printed } from "../shapes.js" */

import { useAnswer } from "../answers.js";
import { html, useState } from "../vendor/libraries.js";
import { Faults } from "./Faults.js";
import { Marks, PrintedGrid } from "./PrintedGrid.js";
import { RowChange } from "./RowChange.js";

/**
 * A chart as the book has it. A change to a row goes into the `file`, or with none a new house rule.
 * @param {{rules: object, chart: string, file: string, lit?: string[], canChange: boolean}} props
 */
export function PrintedChart({ rules, chart, file, lit = [], canChange }) {
  const asked = { ...rules, chart, name: file };
  const { value, faults, pending } = useAnswer("printed", asked, { subject: chart });
  const [picked, setPicked] = useState(/** @type {{grid: Grid, row: number, column: number} | null} */ (null));
  if (!value) return faults ? html`<${Faults} faults=${faults} />` : html`<p class="quiet">Setting the chart…</p>`;
  /** @type {Printed} */
  const { sections, results } = value;

  /** @param {Line} line */
  function step({ text, depth, label, marks, grid }) {
    const onPick = canChange && grid?.can_change && ((/** @type {number} */ row, /** @type {number} */ column) => setPicked({ grid, row, column }));
    return html`
      <div class="step" style=${{ "--depth": depth }}>
        ${text && html`<p class=${label === "Note" ? "note" : ""}>${label && html`<span class="label">${label}</span> `}${text}<${Marks} names=${marks} /></p>`}
        ${grid && html`<${PrintedGrid} grid=${grid} lit=${lit} onPick=${onPick} />`}
      </div>
    `;
  }
  const hasRows = sections.some((section) => section.lines.some((line) => line.grid?.can_change));
  return html`
    <div class="printed" aria-busy=${pending}>
      ${canChange && hasRows && html`<p class="hint">Press a row or a cell to change it. ${file ? `That goes into ${file}.` : "The house rule is written for you."}</p>`}
      ${sections.map(({ title, sort, marks, lines }) => html`
        <section><${sort === "rule" || sort === "table" ? "h3" : "h2"}>${title}<${Marks} names=${marks} /><//>${lines.map(step)}</section>`)}
    </div>
    ${picked && html`<${RowChange} ...${picked} asked=${asked} results=${results} onClose=${() => setPicked(null)} />`}
  `;
}
