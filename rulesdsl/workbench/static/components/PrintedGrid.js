/** @import { Cell, Grid, Row } from "../shapes.js" */

import { html } from "../vendor/libraries.js";

/** The layers that changed a thing. @param {{names: string[]}} props */
export const Marks = ({ names }) => names.filter(Boolean).map((name) => html` <span class="mark">${name}</span>`);

/** What a row does, in a line. @param {Row} row */
export const rowWords = (row) => [...row.lines.map((line) => line.text), row.words].join(" ").trim();

/**
 * A block of rows or a table, in as many parts as the book needs to fit it across a page.
 * @param {{grid: Grid, lit: string[], onPick: false | ((row: number, column: number) => void)}} props
 */
export function PrintedGrid({ grid, lit, onPick }) {
  const isLit = (/** @type {{ids: string[]}} */ part) => part.ids.some((id) => lit.includes(id));

  /** @param {Row} row @param {number} index @param {number} column */
  function cell(row, index, column) {
    /** @type {Cell} */
    const { text, chance, mark } = row.cells[column];
    const shown = html`${text.split(/(?<=,) /).map((run, at) => [at > 0 && " ", html`<span class=${/^[\d,-]+$/.test(run) ? "run" : ""}>${run}</span>`])}${chance && html` <small>${chance}</small>`}<${Marks} names=${[mark]} />`;
    const place = grid.table ? [row.cells[0].text, grid.heads[column]].filter(Boolean).join(", ") : grid.heads.length > 1 ? grid.heads[column] : "";
    return html`
      <td class="key ${isLit(row.cells[column]) ? "lit" : ""} ${mark ? "changed" : ""}">
        ${onPick ? html`<button onClick=${() => onPick(index, column)}><span class="unseen">Change </span>${shown}<span class="unseen">${text ? "" : "the empty cell"}${place && ` (${place})`}</span></button>` : shown}
      </td>
    `;
  }

  /** @param {Row} row @param {() => unknown} pick */
  const result = (row, pick) => html`
    <td class="outcome" onClick=${pick}>
      ${row.simple ? row.lines.map((line) => `${line.text} `) : row.lines.map((line) => html`<p class="step" style=${{ "--depth": line.depth }}>${line.text}<${Marks} names=${line.marks} /></p>`)}
      ${row.words && (row.lines.length ? html`<i>${row.words}</i>` : row.words)}<${Marks} names=${row.marks} />
    </td>
  `;

  /** @param {[number, number]} part */
  function piece([start, stop]) {
    const columns = Array.from({ length: stop - start }, (_, index) => start + index);
    /** @param {Row} row @param {number} index */
    function line(row, index) {
      const filled = columns.filter((column) => row.cells[column].text);
      if (grid.parts.length > 1 && !filled.length) return null;
      return html`
        <tr class="${isLit(row) ? "lit" : ""} ${row.marks.length ? "changed" : ""}" aria-current=${isLit(row) || undefined}>
          ${grid.table && html`<th scope="row">${row.cells[0].text}</th>`}
          ${columns.map((column) => cell(row, index, column))}
          ${!grid.table && result(row, () => onPick && onPick(index, filled[0] ?? start))}
        </tr>
      `;
    }
    const heads = [...(grid.table ? [0] : []), ...columns].map((column) => grid.heads[column] || "Value");
    return html`
      <table class="${grid.table ? "values" : "rows"} ${columns.length > 2 ? "many" : ""} ${onPick ? "live" : ""}" style=${{ "--columns": heads.length }}>
        <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}${!grid.table && html`<th scope="col" class="outcome">Result</th>`}</tr></thead>
        <tbody>${grid.rows.map(line)}</tbody>
      </table>
    `;
  }
  return grid.parts.map(piece);
}
