/** @import { Fault, Form, Odd, Play } from "../shapes.js" */

import { setValues } from "../situation.js";
import { html } from "../vendor/libraries.js";
import { plain, sentence } from "../words.js";
import { Faults } from "./Faults.js";

// Up to so many outcomes are all in view. Past that, each result opens to show its own.
const MOST_OPEN = 10;

/** @param {Odd} odd @param {string} text */
const bar = ({ share, percent, chance }, text) => html`
  <span class="odd"><span>${text}</span><span class="track"><i style=${{ width: `${share * 100}%` }}></i></span><b>${percent}</b><small>${chance}</small></span>
`;

/** @param {Odd[]} odds */
function bars(odds) {
  const isOpen = odds.length === 1 || odds.flatMap((each) => each.ways ?? []).length <= MOST_OPEN;
  /** @param {Odd} odd */
  const result = (odd) => html`
    <details key=${odd.text} class="result" open=${isOpen && (odd.ways?.length ?? 0) > 1}>
      <summary>${bar(odd, plain(odd.text))}</summary>
      <ul>${odd.ways?.map((way) => html`<li>${bar(way, way.text)}</li>`)}</ul>
    </details>
  `;
  return html`<div class="odds">${odds.map(result)}</div>`;
}

/** A `play` that leaves no room for another keeps its own odds in view. @param {{game: string, form?: Form, play: Play | null, faults?: Fault[]}} props */
export function Odds({ game, form, play, faults }) {
  if (!form) return html`<h2>The odds</h2>${faults ? html`<${Faults} faults=${faults} />` : html`<p class="quiet">Counting…</p>`}`;
  const { refusal, fitting, summary } = form;
  const earlier = refusal && play?.odds.length ? play.odds : null;
  return html`
    <div class="bar">
      <h2>${earlier ? "The odds that the play had" : "The odds"}</h2>
      <span class="quiet">${Object.entries(summary).map((pair) => pair.join(" ")).join(" · ")}</span>
    </div>
    ${form.inputs.some((each) => each.fault) ? html`<p>There are none until the marked field is mended.</p>` : bars(earlier ?? form.odds)}
    ${refusal && html`
      <p class="bar refusal">
        <span>${sentence(`${earlier ? "it cannot be played again as things stand" : "it cannot be played as things stand"}: ${refusal}`)}</span>
        ${fitting && html`<button onClick=${() => setValues(game, fitting)}>Set the bases for it</button>`}
      </p>`}
  `;
}
