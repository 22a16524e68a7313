/** @import { Form } from "../shapes.js" */

import { useAnswer } from "../answers.js";
import { played } from "../choice.js";
import { BASES, setTeams, setValues, situationOf } from "../situation.js";
import { html } from "../vendor/libraries.js";
import { Select } from "./controls.js";
import { Faults } from "./Faults.js";

/** Two teams, and a man from one of them for each place whose ratings the chart reads. @param {{game: string, form: Form}} props */
export function Players({ game, form }) {
  const { teams, state: values } = situationOf(game);
  const { value, faults } = useAnswer("players", form.teams.length > 0 && played());
  if (!form.teams.length) return html`<div><button disabled=${teams.length > 0} onClick=${() => setTeams(game, ["", ""])}>Use real players</button></div>`;
  if (!value) return html`<${Faults} faults=${faults} />`;
  const read = form.inputs.filter((each) => each.key.includes(".")).map((each) => each.key.split(".")[0]);
  const people = [...new Set(["batter", ...BASES.filter((base) => values[base]), "P", ...read])].filter((who) => form.names[who]);

  /** @param {string} who */
  function picker(who) {
    const bats = who === "batter" || BASES.includes(who);
    /** @type {string[][]} */
    const men = value[form.teams[bats ? 0 : 1]].filter((/** @type {string[]} */ [, at]) => bats || (at === "P") === (who === "P"));
    const label = who === "batter" ? "Batter" : bats ? `On ${who}` : who === "P" ? "Pitcher" : `At ${who}`;
    return html`<${Select} key=${who} label=${label} value=${form.names[who]} options=${men.map(([name, at]) => [name, `${name}, ${at}`])}
      onChange=${(/** @type {string} */ name) => setValues(game, { [who]: { name } })} />`;
  }
  const team = (/** @type {string} */ label, /** @type {number} */ side) => html`
    <${Select} label=${label} value=${form.teams[side]} options=${Object.keys(value)} onChange=${(/** @type {string} */ name) => setTeams(game, form.teams.with(side, name))} />`;
  return html`
    <h2>Players</h2>
    <div class="fields players">${["Team at bat", "Team in the field"].map(team)}${people.map(picker)}</div>
  `;
}
