/** @import { Board, Card } from "../shapes.js" */

import { html } from "../vendor/libraries.js";
import { plain } from "../words.js";

/** @param {Card} card */
const drawn = ({ role, name, ratings, ranges = [] }) => html`
  <article class="card ${role === "P" ? "pitcher" : "batter"}" aria-label="${name}'s card">
    <header><b>${name}</b><small>${plain(ratings)}</small></header>
    <ul>${ranges.map(({ result, rolls, lit }) => html`<li class=${lit ? "lit" : ""} aria-current=${lit || undefined}><b>${result}</b> ${rolls}</li>`)}</ul>
  </article>
`;

/** The cards of the last play, with its range lit, and then those of whoever has come up since. @param {{board: Board}} props */
export function Cards({ board: { before, now, runners } }) {
  const fresh = now.filter((card, index) => card.name !== before[index]?.name || card.ratings !== before[index].ratings);
  return html`
    ${before.length > 0 && html`<h2>${fresh.length || !now.length ? "The last play" : "At bat"}</h2><div class="cards">${before.map(drawn)}</div>`}
    ${fresh.length > 0 && html`<h2>${before.length ? "Now" : "At bat"}</h2><div class="cards">${fresh.map(drawn)}</div>`}
    ${runners.length > 0 && html`
      <ul class="panel runners">
        ${runners.map(({ role, name, ratings }) => html`<li><span class="label">${role === "C" ? "Catcher" : role}</span> <b>${name}</b> <span class="quiet">${plain(ratings)}</span></li>`)}
      </ul>`}
  `;
}
