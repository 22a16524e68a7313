// Labelled fields. Each shows the value that it is given, and reports a new one.

import { action } from "../store.js";
import { html } from "../vendor/libraries.js";
import { valueOf } from "../words.js";

/**
 * An option is a value, or a value and its words.
 * @param {{label: string, value: string, options: (string | string[])[], onChange: (value: string) => unknown, bare?: boolean}} props
 */
export function Select({ label, value, options, onChange, bare }) {
  const pairs = options.map((each) => (typeof each === "string" ? [each, each] : each));
  const changed = (/** @type {Event} */ event) => {
    const picked = valueOf(event);
    // It shows what the state has, and so changes only if that does.
    /** @type {HTMLSelectElement} */ (event.currentTarget).value = value;
    onChange(picked);
  };
  const select = html`
    <select aria-label=${label} value=${value} onChange=${changed}>
      ${pairs.map(([each, words]) => html`<option key=${each} value=${each}>${words}</option>`)}
    </select>`;
  return bare ? select : html`<label><span>${label}</span>${select}</label>`;
}

/** @param {{label: string, value: string, onChange: (value: string) => unknown, [attribute: string]: unknown}} props */
export const Input = ({ label, value, onChange, ...rest }) => html`
  <label><span>${label}</span><input autocomplete="off" autocapitalize="off" spellcheck=${false} ...${rest} value=${value} onInput=${(/** @type {Event} */ event) => onChange(valueOf(event))} /></label>
`;

/** @param {{checked: boolean, onChange: (checked: boolean) => unknown, disabled?: boolean, children: unknown}} props */
export const Tick = ({ checked, onChange, disabled, children }) => html`
  <label class="tick"><input type="checkbox" checked=${checked} disabled=${disabled} onChange=${() => onChange(!checked)} /><span>${children}</span></label>
`;

/** @param {{label: string, onFiles: (files: File[]) => unknown, multiple?: boolean}} props */
export function FileButton({ label, onFiles, multiple }) {
  const picked = action(async (/** @type {Event} */ event) => {
    const field = /** @type {HTMLInputElement} */ (event.currentTarget);
    const files = [...(field.files ?? [])];
    field.value = "";
    if (files.length) await onFiles(files);
  });
  return html`<label class="button">${label}<input class="unseen" type="file" multiple=${multiple} onChange=${picked} /></label>`;
}

/** Buttons of which one is pressed. @param {{label: string, value: string, options: string[][], onChange: (value: any) => unknown}} props */
export const Switch = ({ label, value, options, onChange }) => html`
  <div class="switch" role="group" aria-label=${label}>
    ${options.map(([each, words]) => html`<button key=${each} type="button" aria-pressed=${each === value} onClick=${() => onChange(each)}>${words}</button>`)}
  </div>
`;

const DOUBLE_MS = 300;
let lastPress = -Infinity;

/** A handler for which the second half of a double click is no press. @param {() => unknown} handler */
export const once = (handler) => (/** @type {MouseEvent} */ event) => {
  event.preventDefault();
  if (event.detail > 1 && event.timeStamp - lastPress < DOUBLE_MS) return;
  lastPress = event.timeStamp;
  handler();
};
