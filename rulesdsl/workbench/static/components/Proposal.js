/** @import { Overview, Problem } from "../shapes.js" */

import { useAnswer } from "../answers.js";
import { proposed } from "../choice.js";
import { receive, show } from "../documents.js";
import { state, update } from "../store.js";
import { download } from "../transfer.js";
import { html } from "../vendor/libraries.js";
import { Review } from "./Review.js";

/** @param {import("../shapes.js").Proposal} proposal */
function keepCopy({ name, files }) {
  const names = Object.entries(files).map(([wanted, text]) => {
    const kept = receive(wanted, text);
    if (wanted === name) show(kept);
    return kept;
  });
  const over = names.some((each) => each in state.stamps) ? " You play by it in place of the league's own, until you discard it." : "";
  update({ desk: "text", view: "write", trying: false, notice: { text: `Kept as your draft of ${names.join(", ")}.${over}` } });
  history.pushState(null, "", "#write");
}

/** Rules that came in a link, and what they would do to the league. */
export function Proposal() {
  const proposal = state.proposal ?? { name: "", files: {} };
  const [{ name, files }, rules] = [proposal, proposed()];
  /** @type {Overview | undefined} */
  const overview = useAnswer("overview", rules).value;
  const quick = useAnswer("problems", { ...rules, name });
  const proof = useAnswer("proof", quick.value?.problems.every((/** @type {Problem} */ each) => each.severity !== "error") && { ...rules, name });
  const tryIn = (/** @type {string} */ view) => () => {
    const words = files[name].replace(/#.*|".*"/g, "").split(/\W+/);
    const chart = words.find((word) => overview?.charts.some((each) => each.name === word)) ?? state.chart;
    update({ chart, trying: true, settingUp: view === "game" || state.settingUp });
    location.hash = view;
  };
  const title = overview?.files.find((each) => each.name === name)?.title;
  return html`
    <div class="columns write">
      <section class="panel stack" aria-label="The proposal">
        <span class="label">A proposal that came in a link</span>
        <h2>${title || name}</h2>
        <p>It is not one of the league's rules, and it has changed nothing of yours.</p>
        <div class="bar tools">
          <button class="primary" onClick=${tryIn("charts")}>Try its charts</button>
          ${overview?.whole_games && html`<button onClick=${tryIn("game")}>Play a game with it</button>`}
          <button onClick=${() => keepCopy(proposal)}>Keep a copy</button>
          <button onClick=${() => (update({ proposal: null, trying: false }), (location.hash = "league"))}>Close it</button>
        </div>
        ${Object.entries(files).map(([each, text]) => html`
          <div class="bar">
            <h3 class="grows">${each}${each in state.stamps && ", in place of the league's own"}</h3>
            <button aria-label="Download ${each}" onClick=${() => download(each, text)}>Download</button>
          </div>
          <p class="mono source">${text}</p>`)}
      </section>
      ${overview && html`<${Review} key=${JSON.stringify(proposal)} rules=${rules} name=${name} game=${overview.game} quick=${quick} proof=${proof} />`}
    </div>
  `;
}
