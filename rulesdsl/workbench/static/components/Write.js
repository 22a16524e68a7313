/** @import { Overview } from "../shapes.js" */

import { PAUSE_MS, useAnswer } from "../answers.js";
import { ask, site } from "../backend.js";
import { choose, isLeague, own, ownChoice } from "../choice.js";
import { create, documentOf, isBehind } from "../documents.js";
import { action, state, update } from "../store.js";
import { html } from "../vendor/libraries.js";
import { ChartPicker, NoCharts, chartIn } from "./Charts.js";
import { Switch } from "./controls.js";
import { Editor } from "./Editor.js";
import { FileBar } from "./FileBar.js";
import { PrintedChart } from "./PrintedChart.js";
import { Review } from "./Review.js";

const DESKS = [["chart", "As a chart"], ["text", "As text"]];

/** One file, as a chart to press or as text to type, and beside it what the file does. @param {{overview: Overview}} props */
export function Write({ overview }) {
  const name = documentOf(state.file) ? state.file : "";
  const listed = overview.files.find((each) => each.name === name);
  // A file that is not for the game chosen is shown with its own game, or as one.
  const isApart = Boolean(listed && listed.game !== overview.game && name !== state.rules && !overview.layers.some((each) => each.key === name && each.ticked));
  const rules = isApart ? { ...own(), choice: { rules: name } } : own();
  const desk = !name ? "chart" : isLeague(name) ? "text" : state.desk;
  const apart = useAnswer("overview", isApart && desk === "chart" && rules, { subject: name });
  const quick = useAnswer("problems", Boolean(name) && { ...own(), name }, { subject: name, delay: PAUSE_MS / 2 });
  const isSound = !quick.pending && quick.value?.problems.every((/** @type {{severity: string}} */ each) => each.severity !== "error");
  const proof = useAnswer("proof", isSound && { ...own(), name });
  const problems = quick.pending ? undefined : (proof.value ?? quick.value)?.problems;
  /** @type {Overview | undefined} */
  const shown = isApart ? apart.value : overview;
  const chart = shown ? chartIn(shown) : "";

  const startText = action(async () => {
    const started = await ask("start", { ...own(), chart });
    const choice = ownChoice();
    choose({ ...choice, layers: [...(choice.layers ?? []), create(started.name, started.text)] });
    update({ desk: "text" });
  });
  const isUnticked = overview.layers.some((each) => each.key === name && !each.ticked);
  return html`
    <div class="columns write">
      <section class="panel stack desk" aria-label="The file">
        <${FileBar} name=${name} title=${listed?.game ? listed.title : undefined} />
        ${isBehind(name) && html`
          <p class="banner">${site ? "The league's" : "The saved"} ${name} has changed since you began this text. ${site ? "Keep" : "Save"} yours under another name, or discard it to see the new one.</p>`}
        ${isUnticked && html`<p class="quiet">This rule is not ticked under <a href="#league">League</a>, so games and charts are played without it.</p>`}
        ${isApart && !listed?.game && html`<div><button onClick=${() => (choose(ownChoice(name)), (location.hash = "charts"))}>Play by ${name} alone</button></div>`}
        <div class="bar">
          ${name && !isLeague(name) && html`<${Switch} label="Show the file" value=${desk} options=${DESKS} onChange=${(/** @type {"chart" | "text"} */ each) => update({ desk: each })} />`}
          ${desk === "chart" && shown && chart && html`<${ChartPicker} overview=${shown} />`}
          ${!name && chart && html`<button onClick=${startText}>Start it as text</button>`}
        </div>
        ${desk === "text" && html`<${Editor} name=${name} problems=${problems} keywords=${quick.value?.keywords} />`}
        ${desk === "chart" && shown && (chart ? html`<${PrintedChart} rules=${rules} chart=${chart} file=${name} canChange />` : html`<${NoCharts} overview=${shown} />`)}
      </section>
      ${name
        ? html`<${Review} key=${name} rules=${own()} name=${name} game=${overview.game} quick=${quick} proof=${proof} isOwn />`
        : html`
          <div class="panel stack">
            <h2>Write a house rule</h2>
            <p>Pick a chart, and press the row that you would change. Your rule is checked here at once, with the odds before and after, and what it is worth in runs.</p>
            <p class="quiet">The game's own charts are never changed. A house rule is a small file of its own, which you can tick and untick under League.</p>
          </div>`}
    </div>
  `;
}
