/** @import { Overview } from "../shapes.js" */

import { useAnswer } from "../answers.js";
import { played } from "../choice.js";
import { openLog, startGame } from "../game.js";
import { action, state, update } from "../store.js";
import { html } from "../vendor/libraries.js";
import { sentence } from "../words.js";
import { FileButton, Input, Select, Switch, Tick } from "./controls.js";
import { Diamond } from "./Diamond.js";
import { Faults } from "./Faults.js";

/** The form that starts a game. @param {{overview: Overview}} props */
export function Matchup({ overview }) {
  const isBroken = overview.faults.some((each) => each.severity === "error");
  const { value, faults } = useAnswer("teams", (overview.whole_games || isBroken) && played());
  const back = state.game && html`<button type="button" onClick=${() => update({ settingUp: false })}>Back to the game</button>`;
  if (!value) {
    return html`
      <div class="panel alone stack">
        <h2>Play a game</h2>
        <${Faults} faults=${faults} />
        ${isBroken && html`<p>You can also untick a layer under <a href="#league">League</a>.</p>`}
        ${!overview.whole_games && !isBroken
          ? html`<p>${overview.title} has no rules for whole games. Play its <a href="#charts">charts</a> one at a time, or choose other rules under <a href="#league">League</a>.</p>`
          : !faults && html`<p class="quiet">Reading the cards…</p>`}
        <div>${back}</div>
      </div>
    `;
  }
  /** @type {{name: string, league: string}[]} */
  const teams = value.teams;
  const known = (/** @type {string} */ name) => teams.find((each) => each.name === name);
  const matchup = { ...state.matchup, away: (known(state.matchup.away) ?? teams[0]).name, home: (known(state.matchup.home) ?? teams[1] ?? teams[0]).name };
  const set = (/** @type {string} */ part) => (/** @type {unknown} */ given) => update({ matchup: { ...matchup, [part]: given } });
  const options = teams.map(({ name, league }) => [name, league ? `${name} (${league})` : name]);
  const managers = [["away", matchup.away], ["home", matchup.home], ["both", "Both"], ["", "Neither"]];
  return html`
    <form class="panel alone stack matchup" onSubmit=${action(() => startGame(overview.title, matchup))}>
      <${Diamond} names=${{}} />
      <h2>Play a game of ${overview.title}</h2>
      <div class="versus">
        <${Select} label="Visitors" value=${matchup.away} options=${options} onChange=${set("away")} />
        <span>at</span>
        <${Select} label="Home" value=${matchup.home} options=${options} onChange=${set("home")} />
      </div>
      <div><span class="label">You manage</span><${Switch} label="You manage" value=${matchup.manage} options=${managers} onChange=${set("manage")} /></div>
      <${Tick} checked=${matchup.dice} onChange=${set("dice")}>Roll my own dice<//>
      <details>
        <summary>Play the same dice again</summary>
        <${Input} label="Seed" value=${matchup.seed} inputmode="numeric" placeholder="Any whole number" onChange=${set("seed")} />
      </details>
      <div class="bar">
        <button class="primary big">Play ball</button>
        <${FileButton} label="Open a saved log" onFiles=${(/** @type {File[]} */ files) => openLog(overview.title, files[0])} />
        ${back}
      </div>
      <p class="quiet">${sentence(value.note)}</p>
    </form>
  `;
}
