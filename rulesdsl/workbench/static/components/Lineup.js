/** @import { Question } from "../shapes.js" */

import { answer } from "../game.js";
import { action, state, update } from "../store.js";
import { html } from "../vendor/libraries.js";
import { plain } from "../words.js";
import { Select, once } from "./controls.js";

const ORDER = 9;

/**
 * A team's batting order, starting from the computer manager's. To pick a man or a position that is
 * in it already is to swap the two.
 * @param {{question: Question, seal: string}} props
 */
export function Lineup({ question: { team, lineup = [], players = [] }, seal }) {
  const isOurs = state.lineup?.seal === seal && state.lineup.spots.every(([name]) => players.some((each) => each.name === name));
  const spots = isOurs && state.lineup ? state.lineup.spots : lineup;
  const setSpots = (/** @type {[string, string][]} */ changed) => update({ lineup: { seal, spots: changed } });
  const positions = lineup.map(([, position]) => position).filter((each) => each !== "P").sort();

  /** @param {number} index @param {0 | 1} part @param {string} value */
  function set(index, part, value) {
    const swap = (/** @type {string} */ old, /** @type {number} */ at) => (at === index ? value : old === value ? spots[index][part] : old);
    setSpots(spots.map(([name, position], at) => (part ? [name, swap(position, at)] : [swap(name, at), position])));
  }
  /** @param {number} index */
  const moveUp = (index) => setSpots(spots.with(index - 1, spots[index]).with(index, spots[index - 1]));

  /** @param {[string, string]} spot @param {number} index */
  function row([name, position], index) {
    const men = players.filter((each) => (each.position === "P") === (position === "P"));
    const place = index < ORDER ? `${index + 1}` : "P";
    return html`
      <li key=${index}>
        <b>${place}</b>
        <${Select} bare label=${position === "P" ? "Pitcher" : `Batter ${place}`} value=${name} options=${men.map((each) => [each.name, `${each.name}, ${each.position}`])}
          onChange=${(/** @type {string} */ value) => set(index, 0, value)} />
        <${Select} bare label="Position of ${name}" value=${position} options=${position === "P" ? ["P"] : positions} onChange=${(/** @type {string} */ value) => set(index, 1, value)} />
        <button aria-label="Move ${name} up" disabled=${!index || index >= ORDER} onClick=${() => moveUp(index)}>↑</button>
        <small class="quiet">${plain(men.find((each) => each.name === name)?.ratings ?? "")}</small>
      </li>
    `;
  }
  return html`
    <h2><span class="team">${team}</span> Your line-up</h2>
    <ol class="lineup">${spots.map(row)}</ol>
    <button class="primary big" onClick=${once(action(() => answer(spots.map((spot) => spot.join(" ")).join("; "))))}>Take the field</button>
  `;
}
