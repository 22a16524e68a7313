/** @import { Form, Overview } from "../shapes.js" */

import { useAnswer } from "../answers.js";
import { isLeague, isTrying, played } from "../choice.js";
import { situationOf } from "../situation.js";
import { state, update } from "../store.js";
import { html } from "../vendor/libraries.js";
import { plain } from "../words.js";
import { Select } from "./controls.js";
import { Faults } from "./Faults.js";
import { Odds } from "./Odds.js";
import { PrintedChart } from "./PrintedChart.js";
import { Roller } from "./Roller.js";
import { Situation } from "./Situation.js";

const TYPING_MS = 120;

/** The chart that was picked last, if these rules have it. @param {Overview} overview */
export const chartIn = ({ charts }) => [state.chart, "steal_second", charts[0]?.name].find((name) => charts.some((each) => each.name === name)) ?? "";

/** @param {{overview: Overview}} props */
export const ChartPicker = ({ overview }) => html`
  <${Select} label="Chart" value=${chartIn(overview)} options=${overview.charts.map(({ name, title }) => [name, title || plain(name)])}
    onChange=${(/** @type {string} */ chart) => update({ chart, notice: null })} />
`;

/** Why some rules have no chart to show. @param {{overview: Overview}} props */
export const NoCharts = ({ overview }) => html`
  <${Faults} faults=${overview.faults} />
  <p>${overview.faults.length ? "Mend that, or choose" : "These rules have no charts. Choose"} other rules or layers under <a href="#league">League</a>.</p>
`;

/** One chart at a time: its situation, its odds and its plays. @param {{overview: Overview}} props */
export function Charts({ overview }) {
  const [chart, { game }] = [chartIn(overview), overview];
  const situation = situationOf(game);
  const asked = { ...played(), chart, state: situation.state, args: situation.args[chart] ?? {}, teams: situation.teams, up: situation.up };
  const answer = useAnswer("form", Boolean(chart) && asked, { subject: JSON.stringify([played(), chart]), delay: TYPING_MS });
  if (!chart) return html`<div class="panel alone"><${NoCharts} overview=${overview} /></div>`;
  /** @type {Form | undefined} */
  const form = answer.value;
  const last = situation.history.at(-1)?.play;
  const play = last?.chart === chart ? last : null;
  // The printed chart can wait until the first roll is ready.
  const isReady = Boolean(form || answer.faults);
  return html`
    <div class="columns charts">
      <div class="panel stack">
        <${ChartPicker} overview=${overview} />
        <${Situation} game=${game} chart=${chart} form=${form} faults=${answer.faults}>
          <${Roller} game=${game} asked=${asked} form=${form} isCurrent=${!answer.pending} />
        <//>
      </div>
      <div class="stack">
        <section class="panel stack" aria-label="The odds" aria-busy=${answer.pending}>
          <${Odds} game=${game} form=${form} play=${play} faults=${answer.faults} />
        </section>
        ${isReady && html`
          <section class="panel stack" aria-label="The printed chart">
            <${PrintedChart} rules=${played()} chart=${chart} lit=${play?.lit} canChange=${!isTrying()} file=${ruleInHand(overview)} />
          </section>`}
      </div>
    </div>
  `;
}

/** A change goes into the open file if that is unsaved and in play, and otherwise into a new house rule. @param {Overview} overview */
function ruleInHand({ layers }) {
  const isInPlay = layers.some((each) => each.key === state.file && each.ticked);
  return (state.file === state.rules && !isLeague(state.file)) || (isInPlay && state.file in state.drafts) ? state.file : "";
}
