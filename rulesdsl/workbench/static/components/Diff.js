import { useAnswer } from "../answers.js";
import { html, useState } from "../vendor/libraries.js";
import { plain, sentence } from "../words.js";
import { Tick } from "./controls.js";
import { Faults } from "./Faults.js";

/** How the odds move. @param {{asked: object | false}} props */
export function Diff({ asked }) {
  const [whole, setWhole] = useState(false);
  const [stoppedAt, setStoppedAt] = useState("");
  const key = JSON.stringify([asked, whole]);
  const { value, faults } = useAnswer("diff", asked && stoppedAt !== key && { ...asked, whole });
  if (stoppedAt === key) return html`<p class="bar quiet">Stopped. <button onClick=${() => setStoppedAt("")}>Count again</button></p>`;
  if (faults) return html`<${Faults} faults=${faults.map((each) => (each.code === "arguments" ? { ...each, severity: "note" } : each))} linked=${false} />`;
  if (!value) return html`<p class="bar quiet" aria-busy="true">Counting… ${asked && html`<button onClick=${() => setStoppedAt(key)}>Stop</button>`}</p>`;

  /** @param {{chart: string, title: string, groups: string[][], complete: boolean}} chart */
  const shifts = ({ chart, title, groups, complete }) => html`
    <div>
      <h3>${title || plain(chart)}</h3>
      <dl class="shifts">${groups.map(([where, change]) => html`<dt>${plain(where)}</dt><dd>${plain(change)}</dd>`)}</dl>
      ${!complete && html`<p class="quiet">From a sample of its many situations.</p>`}
    </div>
  `;
  return html`
    <p class="quiet">In ${value.title}.</p>
    ${value.charts.map(shifts)}
    ${value.notes.map((/** @type {string} */ note) => html`<p>${sentence(note)}</p>`)}
    ${value.edits.length > 0 && html`
      <details>
        <summary>What is written differently</summary>
        ${value.edits.map((/** @type {{text: string, lines: string[]}} */ edit) => html`<p class="mono">${[edit.text, ...edit.lines].join("\n")}</p>`)}
      </details>`}
    <${Tick} checked=${whole} onChange=${setWhole}>Show every change<//>
  `;
}
