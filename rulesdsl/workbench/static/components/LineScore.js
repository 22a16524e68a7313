/** @import { Board } from "../shapes.js" */

import { html } from "../vendor/libraries.js";

/** @param {{board: Board}} props */
export function LineScore({ board }) {
  const innings = Array.from({ length: board.over ? board.inning : board.innings }, (_, index) => index + 1);
  /** @param {import("../shapes.js").Side} side @param {number} home */
  const row = (side, home) => html`
    <tr>
      <th scope="row">${side.team}</th>
      ${innings.map((inning) => html`
        <td class=${!board.over && inning === board.inning && Boolean(home) === board.bottom ? "now" : ""}>${side.innings[inning - 1] ?? (board.over ? "x" : "")}</td>`)}
      <td class="total runs">${side.runs}</td><td class="total">${side.hits}</td><td class="total">${side.errors}</td>
    </tr>
  `;
  return html`
    <div class="line-score scrolls" role="group" aria-label="The line score" tabindex="0">
      <table>
        <thead><tr><td></td>${[...innings, "R", "H", "E"].map((each) => html`<th scope="col">${each}</th>`)}</tr></thead>
        <tbody>${board.sides.map(row)}</tbody>
      </table>
    </div>
  `;
}
