/** @import { Dialog } from "../shapes.js" */

import { html, useState } from "../vendor/libraries.js";
import { valueOf } from "../words.js";
import { Modal } from "./Modal.js";

/** A question that an action is waiting on. @param {{dialog: Dialog}} props */
export function Inquiry({ dialog }) {
  const [typed, setTyped] = useState(dialog.typed ?? "");
  return html`
    <${Modal} title=${dialog.title} yes=${dialog.yes} onSubmit=${() => dialog.settle(typed)} onClose=${() => dialog.settle(null)}>
      ${dialog.typed === undefined
        ? html`<p>${dialog.text}</p>`
        : html`<label>${dialog.text}<input required value=${typed} autocapitalize="off" onFocus=${selectAll} onInput=${(/** @type {Event} */ event) => setTyped(valueOf(event))} /></label>`}
    <//>
  `;
}

/** @param {Event} event */
const selectAll = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).select();
