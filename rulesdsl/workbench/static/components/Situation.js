/** @import { Fault, Field, Form } from "../shapes.js" */

import { BASES, alter, give, givenFor, inningOf, nextInning, setValues, situationOf } from "../situation.js";
import { html } from "../vendor/libraries.js";
import { message, plain } from "../words.js";
import { Input, Select } from "./controls.js";
import { Diamond, Outs } from "./Diamond.js";
import { Players } from "./Players.js";

/**
 * The bases and outs, and a field for each thing that the chart reads.
 * @param {{game: string, chart: string, form?: Form, faults?: Fault[], children: unknown}} props
 */
export function Situation({ game, chart, form, faults, children }) {
  const { state: values } = situationOf(game);
  const reset = () => alter(game, { state: { outs: 0 }, args: {}, teams: [], up: 0, history: [] });
  if (!form) return faults ? html`<div><button onClick=${reset}>Clear the situation</button></div>` : null;
  const lastName = (/** @type {string} */ who) => form.names[who]?.replace(/^\S+ /, "") ?? "";
  const names = Object.fromEntries([...BASES.filter((base) => values[base]), "batter", "P"].map((who) => [who, lastName(who)]));
  const outs = Number(values.outs) || 0;

  /** @param {Field} field */
  function control(field) {
    const label = field.question ? `For the odds: ${field.label}` : plain(field.label.replace(".", " · "));
    const given = givenFor(game, chart, field);
    const typed = given === undefined || given === null || typeof given === "boolean" ? field.value : String(given);
    const onChange = (/** @type {string} */ value) => give(game, chart, field, value);
    const options = [...new Set([...field.choices, typed])].map((each) => [each, plain(each)]);
    return html`
      <div key=${field.key} class=${field.question || field.value.length > 16 || field.fault ? "whole" : ""}>
        ${field.choices.length
          ? html`<${Select} label=${label} value=${typed} options=${options} onChange=${onChange} />`
          : html`<${Input} label=${label} value=${typed} aria-invalid=${Boolean(field.fault)} onChange=${onChange} />`}
        ${field.fault && html`<p class="slip" role="alert">${message(field.fault.message)} ${message(field.fault.help ?? "")}</p>`}
      </div>
    `;
  }
  return html`
    ${form.baseball && html`
      <${Diamond} names=${names} onBase=${(/** @type {string} */ base) => setValues(game, { [base]: values[base] ? null : {} })} />
      <div class="bar tally">
        <button aria-label="${outs} out. Press to change" onClick=${() => setValues(game, { outs: outs < 2 ? outs + 1 : 0 })}><${Outs} outs=${outs} /></button>
        <span>Inning <b>${inningOf(game)}</b></span>
        <span>Runs <b>${values.runs ?? 0}</b></span>
        <button onClick=${() => nextInning(game)}>New inning</button>
      </div>`}
    ${children}
    <div class="fields">${form.inputs.map(control)}</div>
    ${form.has_cards && html`<${Players} game=${game} form=${form} />`}
    <div><button class="link" onClick=${reset}>Clear the situation</button></div>
  `;
}
