/** @import { Overview } from "../shapes.js" */

import { PAUSE_MS, useAnswer } from "../answers.js";
import { site } from "../backend.js";
import { isTrying, played } from "../choice.js";
import { state, update } from "../store.js";
import { html, useRef } from "../vendor/libraries.js";
import { Book } from "./Book.js";
import { Charts } from "./Charts.js";
import { Faults } from "./Faults.js";
import { Game } from "./Game.js";
import { Import } from "./Import.js";
import { Inquiry } from "./Inquiry.js";
import { League } from "./League.js";
import { Loading } from "./Loading.js";
import { Notice } from "./Notice.js";
import { Proposal } from "./Proposal.js";
import { Write } from "./Write.js";

/** @type {Record<string, [string, (props: {overview: Overview}) => unknown]>} */
export const VIEWS = {
  game: ["Game", Game],
  charts: ["Charts", Charts],
  write: ["Write", Write],
  import: ["Import", Import],
  league: ["League", League],
  book: ["Book", Book],
  proposal: ["Proposal", Proposal],
};

export function App() {
  const subject = state.view === "league" ? "league" : `${isTrying()} ${state.rules}`;
  const answer = useAnswer("overview", Boolean(state.root) && played(), { subject, delay: state.view === "write" ? PAUSE_MS : 0 });
  /** @type {Overview | undefined} */
  const overview = answer.value;
  // The editor must outlast a server that has stopped, and so goes on with what was last known.
  const last = useRef(overview);
  const lastKnown = (last.current = overview ?? last.current);
  const known = state.view === "write" ? lastKnown : overview;
  if (!state.root || !(lastKnown || answer.faults)) return html`<${Loading} />`;
  const views = Object.keys(VIEWS).filter((name) => name !== "proposal" || state.proposal);
  const view = views.includes(state.view) ? state.view : state.game || lastKnown?.whole_games ? "game" : "charts";
  const [title, Screen] = VIEWS[view];
  return html`
    <header class="masthead">
      <h1><span aria-hidden="true">◆</span> ${site?.title ?? "rulesdsl"}</h1>
      <nav aria-label="Screens">
        ${views.map((name) => html`<a key=${name} href="#${name}" aria-current=${name === view ? "page" : undefined}>${VIEWS[name][0]}</a>`)}
      </nav>
      ${known && html`<a class="chosen" href="#league">${summary(known)}</a>`}
    </header>
    <main aria-label=${title} aria-busy=${answer.pending}>
      ${state.isFull && html`<p class="banner bad" role="alert">The browser has no room to keep your work. ${site ? "Download" : "Save"} it before you leave.</p>`}
      ${isTrying() && view !== "proposal" && html`
        <p class="banner">You are trying a proposal, without your own drafts. <button onClick=${() => update({ trying: false })}>Go back to my rules</button></p>`}
      ${answer.faults && html`<div class="panel alone"><${Faults} faults=${answer.faults} /></div>`}
      ${known ? html`<${Screen} overview=${known} />` : !answer.faults && html`<p class="panel alone quiet">Reading the rules…</p>`}
    </main>
    <${Notice} />
    ${state.dialog && html`<${Inquiry} dialog=${state.dialog} />`}
  `;
}

/** @param {Overview} overview */
function summary({ title, season, layers, faults }) {
  const on = layers.filter((each) => each.ticked).length;
  const isBroken = faults.some((each) => each.severity === "error");
  return [title !== site?.title && title, season, on && `${on} ${on > 1 ? "layers" : "layer"}`, isBroken && "has a fault"].filter(Boolean).join(" · ") || "The rules";
}
