/** @import { Fault } from "../shapes.js" */

import { open } from "../documents.js";
import { action, state, update } from "../store.js";
import { html } from "../vendor/libraries.js";
import { message } from "../words.js";

/** Show a file as text in the editor. */
export const edit = action(async (/** @type {string} */ name) => {
  await open(name);
  update({ desk: "text" });
  location.hash = "write";
});

/**
 * Each fault with its place and its mend. One in the user's own file has a button that opens it.
 * @param {{faults?: Fault[], linked?: boolean, extra?: (fault: any) => unknown}} props
 */
export function Faults({ faults, linked = true, extra }) {
  if (!faults?.length) return null;
  /** @param {Fault} fault */
  function item(fault) {
    const { file, line, cell } = fault;
    const canOpen = linked && file && (file in state.stamps || file in state.drafts);
    return html`
      <li class=${fault.severity ?? "error"}>
        ${file && html`<span class="place">${file}, ${cell || `line ${line}`}</span>`}
        <b>${message(fault.message)}</b> ${message(fault.help ?? "")}
        ${canOpen && html` <button onClick=${() => edit(file)}>Open ${file}</button>`}
        ${fault.code === "no-answer" && html` <button onClick=${() => update({ attempt: state.attempt + 1, notice: null })}>Try again</button>`}
        ${extra?.(fault)}
      </li>
    `;
  }
  return html`<div role="alert"><ul class="faults">${faults.map(item)}</ul></div>`;
}
