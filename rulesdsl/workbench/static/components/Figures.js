import { html } from "../vendor/libraries.js";

/**
 * A table whose first row and first column are headings. A row of one cell is a footnote.
 * @param {{label: string, rows: (string | number)[][], sort?: string}} props
 */
export function Figures({ label, rows: [heading, ...rows], sort = "" }) {
  /** @param {(string | number)[]} row */
  const cells = ([first, ...rest]) =>
    rest.length ? html`<th scope="row">${first}</th>${rest.map((each) => html`<td>${each}</td>`)}` : html`<td class="footnote" colspan=${heading.length}>${first}</td>`;
  return html`
    <div class="scrolls" role="group" aria-label=${label} tabindex="0">
      <table class="figures ${sort}">
        <thead><tr>${heading.map((each) => (each === "" ? html`<td></td>` : html`<th scope="col">${each}</th>`))}</tr></thead>
        <tbody>${rows.map((row) => html`<tr>${cells(row)}</tr>`)}</tbody>
      </table>
    </div>
  `;
}
