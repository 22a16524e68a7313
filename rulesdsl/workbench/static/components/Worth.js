import { useAnswer } from "../answers.js";
import { html, useState } from "../vendor/libraries.js";
import { Select } from "./controls.js";
import { Faults } from "./Faults.js";
import { Figures } from "./Figures.js";

const GAMES = ["200", "2000", "20000"];

/** Whole games, played on request. A change to the file or the rules stops them. @param {{asked: object | false}} props */
export function Worth({ asked }) {
  const [games, setGames] = useState(GAMES[1]);
  const [wanted, setWanted] = useState({ key: "", worth: false, rates: "" });
  const key = JSON.stringify(asked);
  const now = wanted.key === key ? wanted : { key, worth: false, rates: "" };
  if (wanted.key !== key && (wanted.worth || wanted.rates)) setWanted(now);
  const worth = useAnswer("worth", now.worth && asked);
  const rates = useAnswer("rates", asked && now.rates === games && { ...asked, games: Number(games) });

  /** @param {ReturnType<typeof useAnswer>} answer @param {() => void} stop @param {number} [most] */
  const progress = ({ played }, stop, most) => html`
    <div class="bar">
      <progress class="grows" aria-label="Games played" ...${most && played ? { max: most, value: played } : {}}></progress>
      <span class="quiet">${played.toLocaleString("en")} games</span><button onClick=${stop}>Stop</button>
    </div>
  `;
  const season = rates.value;
  return html`
    <section class="panel stack" aria-label="Its worth">
      <h2>What it is worth</h2>
      ${worth.pending && progress(worth, () => setWanted({ ...now, worth: false }))}
      ${!now.worth && html`<div><button disabled=${!asked} onClick=${() => setWanted({ ...now, worth: true })}>Measure it in runs</button></div>`}
      ${worth.value && html`
        <p class="verdict">${worth.value.verdict}</p>
        ${worth.value.rows.length > 0 && html`<${Figures} label="Where the runs come from" rows=${worth.value.rows} />`}
        <p class="quiet">${worth.value.note}</p>`}
      <${Faults} faults=${worth.faults ?? rates.faults} linked=${false} />
      <div class="bar">
        <${Select} label="Games" value=${games} options=${GAMES} onChange=${setGames} />
        ${now.rates !== games && html`<button disabled=${!asked} onClick=${() => setWanted({ ...now, rates: games })}>Play a season each way</button>`}
      </div>
      ${rates.pending && progress(rates, () => setWanted({ ...now, rates: "" }), Number(games))}
      ${season && html`
        ${season.clear.length ? html`<${Figures} label="Clear changes" sort="clear" rows=${[season.heading, ...season.clear]} />` : html`<p class="verdict">No rate changed by more than the noise.</p>`}
        ${season.rest.length > 0 && html`<details><summary>Within the noise</summary><${Figures} label="Within the noise" rows=${[season.heading, ...season.rest]} /></details>`}
        <p class="quiet">${season.note}</p>`}
    </section>
  `;
}
