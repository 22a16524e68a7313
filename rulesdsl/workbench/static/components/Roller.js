/** @import { Form, Question, Roll } from "../shapes.js" */

import { ask } from "../backend.js";
import { moveOn, situationOf, takeBack } from "../situation.js";
import { action, state, update } from "../store.js";
import { html, useRef, useState } from "../vendor/libraries.js";
import { plain } from "../words.js";
import { Asking } from "./Asking.js";
import { Tick, once } from "./controls.js";
import { Rolls } from "./Rolls.js";

/**
 * Makes a play, stopping at each roll of the user's own and each question, and tells the plays made.
 * A play that is half made is dropped if anything that it was `asked` under changes.
 * @param {{game: string, asked: object, form: Form, isCurrent: boolean}} props
 */
export function Roller({ game, asked, form, isCurrent }) {
  const situation = situationOf(game);
  const key = JSON.stringify([asked, state.ownDice]);
  const [halfMade, setHalfMade] = useState(/** @type {{key: string, seed: number, answers: string[], question: Question, rolls: Roll[]} | null} */ (null));
  const now = useRef({ key, isBusy: false });
  now.current.key = key;
  const stopped = halfMade?.key === key ? halfMade : null;

  /** @param {string[]} more */
  async function goOn(...more) {
    if (now.current.isBusy) return;
    const [seed, answers] = [stopped?.seed ?? Math.random(), [...(stopped?.answers ?? []), ...more]];
    now.current.isBusy = true;
    const made = await ask("roll", { ...asked, seed, answers, own_dice: state.ownDice }).finally(() => (now.current.isBusy = false));
    if (now.current.key !== key) return;
    setHalfMade(made.question ? { key, seed, answers, ...made } : null);
    const { state: next, batted, ...play } = made;
    if (!made.question) moveOn(game, next, { ...play, odds: isCurrent ? form.odds.map((each) => ({ ...each, ways: each.ways?.slice(0, 12) })) : [] }, batted);
  }

  const question = stopped?.question ?? (state.ownDice ? form.opening : null);
  const isUnfit = isCurrent && Boolean(form.refusal || form.inputs.some((each) => each.fault));
  return html`
    ${stopped && stopped.rolls.length > 0 && html`<p><${Rolls} rolls=${stopped.rolls} /></p>`}
    ${question && html`<${Asking} question=${question} turn=${`${situation.history.length} ${stopped?.answers}`} onAnswer=${goOn} />`}
    <div class="bar">
      ${!question && html`<button class="primary big grows" aria-disabled=${isUnfit} onClick=${once(action(() => isUnfit || goOn()))}>
        ${form.dice.length ? `Roll ${form.dice.length > 2 ? "the dice" : plain(form.dice.join(", "))}` : "Make the play"}
      </button>`}
      <button disabled=${!stopped && !situation.history.length} onClick=${once(() => (stopped ? setHalfMade(null) : takeBack(game)))}>Undo</button>
      <${Tick} checked=${state.ownDice} onChange=${(/** @type {boolean} */ ownDice) => update({ ownDice })}>My own dice<//>
    </div>
    <ol class="history" aria-label="The plays, latest first" aria-live="polite" tabindex=${situation.history.length ? 0 : undefined}>
      ${situation.history.map(({ play }, index) => html`
        <li key=${index}>${play ? html`<${Rolls} rolls=${play.rolls} /> ${play.text} <small class="quiet">${plain(play.values)}</small>` : html`<i class="quiet">A new inning.</i>`}</li>`).reverse()}
    </ol>
  `;
}
