/** @import { Question } from "../shapes.js" */

import { faultsOf } from "../store.js";
import { html, useLayoutEffect, useRef, useState } from "../vendor/libraries.js";
import { plain } from "../words.js";
import { Input, once } from "./controls.js";
import { Faults } from "./Faults.js";

/**
 * A question from the rules, with a button for each answer. The default comes first.
 * `turn` changes with each question, and `advice` is by answer.
 * @param {{question: Question, turn: unknown, onAnswer: (typed: string) => unknown, advice?: Record<string, {text: string, best: boolean}>}} props
 */
export function Asking({ question, turn, onAnswer, advice }) {
  const [entry, setEntry] = useState({ turn, typed: "", faults: /** @type {import("../shapes.js").Fault[]} */ ([]) });
  const { typed, faults } = entry.turn === turn ? entry : { typed: "", faults: [] };
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  // A button that has gone takes the focus with it.
  useLayoutEffect(() => {
    const first = /** @type {HTMLElement | null | undefined} */ (box.current?.querySelector("input, .primary"));
    if (document.activeElement === document.body) first?.focus({ preventScroll: true });
  }, [turn]);

  /** @param {string} answer */
  const send = (answer) =>
    once(async () => {
      try {
        await onAnswer(answer);
      } catch (error) {
        setEntry({ turn, typed, faults: faultsOf(error) });
      }
    });
  const isDice = question.key === "dice";
  const sides = new Set(question.choices.map((each) => each.side).filter(Boolean));
  const choices = question.choices.toSorted((a, b) => Number(b.value === question.default) - Number(a.value === question.default));
  /** @param {import("../shapes.js").Option} choice */
  const button = ({ value, label, detail, side }) => html`
    <button key=${value} type="button" class=${value === question.default ? "primary" : ""} onClick=${send(value)}>
      <span>${label}</span>
      ${detail && html`<small>${plain(detail)}</small>`}
      ${question.key === "call" && value === question.default && value !== question.choices[0].value && html`<small>the computer's call</small>`}
      ${sides.size > 1 && side === "defense" && html`<small>in the field</small>`}
      ${advice?.[value] && html`<small class="advice">${advice[value].best && "★ "}${advice[value].text}</small>`}
    </button>
  `;
  return html`
    <form class="asking" ref=${box} aria-label="The question">
      <h3>${sides.size < 2 && question.team && question.team !== "you" && html`<span class="team">${question.team}</span> `}${isDice ? plain(question.text) : question.text}</h3>
      ${(isDice || !choices.length) && html`
        <div class="bar">
          <${Input} label=${`${isDice ? "Your roll" : "Your answer"}: ${question.hint}`} value=${typed} enterkeyhint="go" placeholder=${isDice ? "" : question.default}
            onChange=${(/** @type {string} */ text) => setEntry({ turn, typed: text, faults: [] })} />
          <button class="primary" onClick=${send(typed.trim() || question.default)}>${isDice && !typed.trim() ? "Roll for me" : "Enter"}</button>
        </div>`}
      <div class=${isDice ? "faces" : "choices"}>${choices.map(button)}</div>
      ${isDice && html`<button type="button" class="link" onClick=${send("always")}>Roll these dice for me from now on</button>`}
      <${Faults} faults=${faults} />
    </form>
  `;
}
