import { site } from "../backend.js";
import { state } from "../store.js";
import { html } from "../vendor/libraries.js";
import { Faults } from "./Faults.js";

/** The page until Python answers, or when it will not. */
export function Loading() {
  const doing = !site || state.root ? "Reading the rules…" : state.loaded < 0.98 ? "Fetching Python, which runs the rules in your browser…" : "Starting Python…";
  const failure = state.failure.map((fault) => ({ ...fault, code: "", help: site ? "check your connection, or try a newer browser" : fault.help }));
  return html`
    <main class="panel alone loading">
      <div class="ball" aria-hidden="true">◆</div>
      <h1>${site?.title ?? "rulesdsl"}</h1>
      ${failure.length
        ? html`<${Faults} faults=${failure} /><p><button class="primary" onClick=${() => location.reload()}>Try again</button></p>`
        : html`<progress aria-label="Loading" max="1" value=${state.root ? 0.95 : state.loaded * 0.85}></progress><p role="status">${doing}</p>`}
      ${site && html`<p><a href="book.html">Open the chart book</a>, which needs no Python.</p>`}
    </main>
  `;
}
