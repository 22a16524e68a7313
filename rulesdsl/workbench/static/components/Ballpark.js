/** @import { Board, Game } from "../shapes.js" */

import { useAnswer } from "../answers.js";
import { about, answer, saveLog, undo } from "../game.js";
import { action, update } from "../store.js";
import { html, useState } from "../vendor/libraries.js";
import { half, plain } from "../words.js";
import { Asking } from "./Asking.js";
import { Cards } from "./Cards.js";
import { once } from "./controls.js";
import { Diamond, Outs } from "./Diamond.js";
import { Faults } from "./Faults.js";
import { Figures } from "./Figures.js";
import { LineScore } from "./LineScore.js";
import { Lineup } from "./Lineup.js";
import { Rolls } from "./Rolls.js";
import { Scorebook } from "./Scorebook.js";

/** A game under way. @param {{game: Game, board: Board}} props */
export function Ballpark({ game, board }) {
  const { question } = board;
  const [advisedAt, setAdvisedAt] = useState("");
  const advice = useAnswer("advice", advisedAt === game.seal && about(game));
  const tools = html`
    <div class="bar tools">
      ${question?.has_advice && !advice.value && html`<button onClick=${() => setAdvisedAt(advice.pending ? "" : game.seal)}>${advice.pending ? "Stop thinking" : "Advice"}</button>`}
      <button disabled=${!game.answers.length} onClick=${once(action(undo))}>Undo</button>
      <button onClick=${action(() => saveLog(game))}>Save the log</button>
      <button class=${board.over ? "primary" : ""} onClick=${() => update({ settingUp: true })}>New game</button>
    </div>
  `;
  if (question?.lineup) {
    return html`<div class="panel alone stack"><${Lineup} seal=${game.seal} question=${question} />${tools}</div>`;
  }
  const rows = board.recent.flatMap((each) => each.rows);
  // On a phone the cards are below the choices, so the range that was read is told here too.
  const read = [...board.before, ...board.now].flatMap(({ name, ranges = [] }) => ranges.filter((each) => each.lit).map((each) => ({ name, ...each })));
  return html`
    <div class="ballpark">
      <${LineScore} board=${board} />
      <section class="panel field" aria-label="The field">
        <div class="scene">
          <${Diamond} names=${board.names} />
          <div class="told" aria-live="polite">
            <p class="inning">${board.over ? board.final : html`${half(board.bottom, board.inning)} <${Outs} outs=${board.outs} />`}</p>
            ${board.recent.map((play, index) => html`
              <p key=${game.seal + index} class=${index === board.recent.length - 1 ? "latest" : "quiet"}>
                ${index === board.recent.length - 1 && html`<span class="dice"><${Rolls} rolls=${play.rolls} /></span>`}${play.text}
              </p>`)}
            ${read.map(({ name, result, rolls }) => html`<p class="read">${name}: <b>${result} ${rolls}</b></p>`)}
            ${board.values.length > 0 && html`<p class="quiet">${plain(board.values.join(", "))}</p>`}
          </div>
        </div>
        ${question && html`<${Asking} question=${question} turn=${game.seal} onAnswer=${answer} advice=${advice.value?.choices} />`}
        <${Faults} faults=${advice.faults} />
        ${advice.pending && html`<progress aria-label="Working out the advice"></progress>`}
        ${advice.value && html`
          <details>
            <summary>★ is the best for its side. The figures behind it</summary>
            <${Figures} label="Advice" rows=${advice.value.rows} /><p class="quiet">${advice.value.note}</p>
          </details>`}
        ${tools}
      </section>
      <section class="stack hand" aria-label="The cards">
        <${Cards} board=${board} />
        ${rows.length > 0 && html`<details class="panel"><summary>The rows that were read</summary>${rows.map((row) => html`<p class="mono">${row}</p>`)}</details>`}
      </section>
      <${Scorebook} game=${game} board=${board} />
    </div>
  `;
}
