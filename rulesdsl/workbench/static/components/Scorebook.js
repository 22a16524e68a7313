/** @import { Board, Game } from "../shapes.js" */

import { useAnswer } from "../answers.js";
import { about } from "../game.js";
import { html, useState } from "../vendor/libraries.js";
import { half, plain } from "../words.js";
import { Switch } from "./controls.js";
import { Faults } from "./Faults.js";
import { Figures } from "./Figures.js";

const PAGES = [["plays", "Play by play"], ["box", "Box score"], ["lineups", "Line-ups"]];

/** @param {{game: Game, board: Board}} props */
export function Scorebook({ game, board }) {
  const [picked, setPage] = useState("");
  const page = picked || (board.over ? "box" : "plays");
  const { value, faults, pending } = useAnswer("box", page !== "plays" && about(game), { subject: "box" });
  /** @param {{left: string[], rows: string[][]}} lineup */
  const team = ({ left, rows: [[name], ...men] }) => html`
    <div>
      <${Figures} label="Line-up of ${name}" sort="words" rows=${[[name, "", ""], ...men.map(([place, man, at, ratings]) => [`${place} ${man}`, at, plain(ratings)])]} />
      ${left.map((line) => html`<p class="quiet">${line}</p>`)}
    </div>
  `;
  /** @param {string[][]} rows */
  const table = (rows) => html`<${Figures} label=${rows[0][0]} rows=${rows} />`;
  return html`
    <section class="panel scorebook stack" aria-label="The scorebook">
      <${Switch} label="Scorebook" value=${page} options=${PAGES} onChange=${setPage} />
      <${Faults} faults=${faults} />
      <div class="halves" aria-busy=${pending}>
        ${page === "plays" && playByPlay(board)}
        ${page === "box" && value && [0, 2].map((start) => html`<div class="stack">${value.tables.slice(start, start + 2).map(table)}</div>`)}
        ${page === "lineups" && value?.lineups.map(team)}
      </div>
      <p class="quiet">${game.title}: ${board.title}</p>
    </section>
  `;
}

/** The latest half inning comes first. @param {Board} board */
function playByPlay({ plays }) {
  /** @type {Map<string, unknown[]>} */
  const halves = new Map();
  plays.forEach(([inning, bottom, text, score], index) => {
    const scored = String(score) !== String(plays[index - 1]?.[3] ?? [0, 0]);
    const name = half(bottom, inning);
    halves.set(name, [...(halves.get(name) ?? []), html`<li>${text}${scored && html` <b class="scored">${score.join("–")}</b>`}</li>`]);
  });
  if (!halves.size) return html`<p class="quiet">No plays yet.</p>`;
  return [...halves].reverse().map(([name, items]) => html`<div key=${name}><h3>${name}</h3><ol class="plays">${items}</ol></div>`);
}
