import { action, state, update } from "../store.js";
import { html, useEffect } from "../vendor/libraries.js";
import { Faults } from "./Faults.js";

const SHOWN_MS = 6000;

/** What the last action came to. It is fixed to the window, so that it is never off the screen. */
export function Notice() {
  const { notice } = state;
  useEffect(() => {
    if (!notice || notice.faults || notice.action) return;
    const timer = setTimeout(() => update({ notice: null }), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return html`
    <aside class="notice" aria-label="Notice" aria-live="polite">
      ${notice && html`
        <div>
          ${notice.text && html`<span>${notice.text}</span>`}
          <${Faults} faults=${notice.faults} linked=${state.view !== "write"} />
          ${notice.action && html`<button onClick=${action(notice.action.run)}>${notice.action.label}</button>`}
          <button class="close" aria-label="Close this notice" onClick=${() => update({ notice: null })}>×</button>
        </div>`}
    </aside>
  `;
}
