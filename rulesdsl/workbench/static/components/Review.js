/** @import { Fault, Problem } from "../shapes.js" */

import { isLeague } from "../choice.js";
import { documentOf, typed } from "../documents.js";
import { rewritten } from "../editing.js";
import { state, update } from "../store.js";
import { html, useState } from "../vendor/libraries.js";
import { message } from "../words.js";
import { Switch } from "./controls.js";
import { Diff } from "./Diff.js";
import { goTo } from "./Editor.js";
import { Faults } from "./Faults.js";
import { Worth } from "./Worth.js";

/** @typedef {ReturnType<typeof import("../answers.js").useAnswer>} Answer */

/**
 * What a file does: its faults, its tests, the odds before and after, and its worth.
 * `quick` has the faults that need no proof. The user's own file can be mended from here.
 * @param {{rules: {drafts: Record<string, string>}, name: string, game: string, quick: Answer, proof: Answer, isOwn?: boolean}} props
 */
export function Review({ rules, name, game, quick, proof, isOwn }) {
  const isChanged = isOwn && name in state.stamps && name in rules.drafts;
  const [against, setAgainst] = useState(isLeague(name) ? "saved" : "none");
  /** @type {Problem[]} */
  const problems = (proof.value ?? quick.value)?.problems ?? [];
  const isBroken = Boolean(quick.faults) || quick.value?.problems.some((/** @type {Problem} */ each) => each.severity === "error");
  const fresh = isChanged && against === "saved" ? [name] : [];
  const before = !isOwn && Object.keys(rules.drafts).some((each) => each !== name || each in state.stamps) ? state.opening : null;
  const asked = !isBroken && !quick.pending && { ...rules, name, game, fresh, before };

  /** @param {Problem} problem */
  function item({ extent, severity, message: said, fixes }) {
    const [first, ...rest] = said.split("\n");
    const show = () => (update({ desk: "text" }), setTimeout(goTo, 0, extent[0]));
    const mend = (/** @type {Problem["fixes"][0]} */ fix) => quick.pending || typed(name, rewritten(documentOf(name)?.text ?? "", fix));
    return html`
      <li class=${severity}>
        ${isOwn ? html`<button class="link place" onClick=${show}>Line ${extent[0][0] + 1}</button>` : html`<span class="place">Line ${extent[0][0] + 1}</span>`}
        <b>${message(first)}</b> ${rest.map((line) => [message(line.replace(/^help: /, "")), " "])}
        ${isOwn && fixes.map((fix) => html` <button onClick=${() => mend(fix)}>${fix.title}</button>`)}
      </li>
    `;
  }
  /** @param {{title: string, faults: Fault[]}} test */
  const result = ({ title, faults }) =>
    faults.length ? html`<li><b>${title}</b><${Faults} faults=${faults} linked=${false} /></li>` : html`<li class="passed">${title}</li>`;
  const isChecking = quick.pending || proof.pending;
  return html`
    <div class="stack review">
      <section class="panel" aria-label="Check" aria-busy=${isChecking}>
        <h2>Check</h2>
        <${Faults} faults=${quick.faults ?? proof.faults} linked=${false} />
        <ul class="faults" aria-live="polite">
          ${problems.map(item)}
          ${isChecking && html`<li class="quiet">${quick.pending ? "Reading…" : "Trying every situation…"}</li>`}
          ${!isChecking && proof.value && !problems.length && html`<li class="passed">No faults, in any situation.</li>`}
        </ul>
        ${proof.value && html`
          <h2>Tests</h2>
          <ul class="tests">${proof.value.tests.length ? proof.value.tests.map(result) : html`<li class="quiet">This file has none yet.</li>`}</ul>`}
      </section>
      <section class="panel stack" aria-label="Before and after">
        <h2>The odds, before and after</h2>
        ${isChanged && !isLeague(name) && html`
          <${Switch} label="Compare with" value=${against} options=${[["none", "Against no such rule"], ["saved", "Against the saved rule"]]} onChange=${setAgainst} />`}
        ${isBroken ? html`<p class="quiet">${quick.faults ? "The file could not be checked." : "Mend the faults first."}</p>` : html`<${Diff} asked=${asked} />`}
      </section>
      <${Worth} asked=${asked} />
    </div>
  `;
}
