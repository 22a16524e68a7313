/** @import { Overview } from "../shapes.js" */

import { useAnswer } from "../answers.js";
import { site } from "../backend.js";
import { isTrying, played } from "../choice.js";
import { state, update } from "../store.js";
import { download } from "../transfer.js";
import { html, useEffect, useRef, useState } from "../vendor/libraries.js";
import { Tick } from "./controls.js";
import { Faults } from "./Faults.js";

/** The chart book of the rules chosen. The rule that is being edited is in it, ticked or not. @param {{overview: Overview}} props */
export function Book({ overview }) {
  const rules = played();
  const { choice, drafts, seen } = rules;
  const { file } = state;
  const isEdited = !isTrying() && file in drafts && overview.layers.some((each) => each.key === file && !each.ticked);
  const isAdded = isEdited && !state.unprinted.includes(file);
  const printed = isAdded ? { ...choice, layers: [...(choice.layers ?? []), file] } : choice;
  // A site has the league's own book ready.
  const isPublished = site && printed === state.opening && !Object.keys(drafts).some((name) => name in seen);
  const { value, faults, pending } = useAnswer("book", !isPublished && { ...rules, choice: printed });
  const [made, setMade] = useState({ value: null, address: "" });
  useEffect(() => {
    if (!value) return;
    const address = URL.createObjectURL(new Blob([value.html], { type: "text/html" }));
    setMade({ value, address });
    return () => URL.revokeObjectURL(address);
  }, [value]);
  const address = isPublished ? "book.html" : made.value === value && made.address;
  const frame = useRef(/** @type {HTMLIFrameElement | null} */ (null));
  return html`
    <div class="panel stack book">
      <div class="bar">
        <h2 class="grows">The chart book</h2>
        ${address && html`<button class="primary" onClick=${() => frame.current?.contentWindow?.print()}>Print</button>`}
        ${isPublished ? html`<a class="button" href="book.html">Open it by itself</a>` : address && html`<button onClick=${() => download("book.html", value.html)}>Download</button>`}
      </div>
      ${isEdited && html`
        <${Tick} checked=${isAdded} onChange=${(/** @type {boolean} */ on) => update({ unprinted: on ? [] : [file] })}>With ${file}, which you are editing but have not ticked<//>`}
      <${Faults} faults=${faults} />
      ${pending && html`<progress aria-label="Making the book"></progress><p class="quiet">Setting the pages, and working out the strategy card. To stop, go to another screen.</p>`}
      ${address && html`<iframe key=${address} ref=${frame} title="The chart book" sandbox="allow-same-origin allow-modals" src=${address}></iframe>`}
    </div>
  `;
}
