/** @import { Layer, Overview } from "../shapes.js" */

import { ask, site } from "../backend.js";
import { choose, isLeague, own, ownChoice } from "../choice.js";
import { putDraft, refresh, write } from "../documents.js";
import { action, state } from "../store.js";
import { html, useState } from "../vendor/libraries.js";
import { Input, Select, Tick, once } from "./controls.js";
import { Faults, edit } from "./Faults.js";

/** Ticks are a trial until they are saved to the league, and then they are its own. @param {string} title @param {boolean} isNew */
async function saveLeague(title, isNew) {
  await refresh();
  const [choice, { drafts, stamps }] = [ownChoice(), state];
  const { name, text } = await ask("league", { ...own(), title, new: isNew });
  if (state.drafts[name]?.text !== drafts[name]?.text) return;
  const manifest = { text, stamp: name in drafts ? drafts[name].stamp : (stamps[name] ?? null) };
  if (site || name in drafts) putDraft(name, manifest);
  if (!site && !(await write(name, manifest))) return;
  choose({ rules: choice.rules });
  choose({ rules: name });
}

/** The game or league, its season and its layers. @param {{overview: Overview}} props */
export function League({ overview }) {
  const choice = ownChoice();
  const inLeague = isLeague(choice.rules);
  const [named, setNamed] = useState({ rules: "", title: "" });
  const title = named.rules === choice.rules ? named.title : overview.league_name;
  const playable = overview.files.filter((each) => !each.game).map(({ name }) => [name, `${isLeague(name) ? "League" : "Own charts"}: ${name}`]);
  const options = [...playable, ...overview.games.map((each) => [each.name, each.title])];
  const isAltered = Boolean(choice.layers?.length || choice.without?.length || choice.season || choice.no_season);

  /** @param {Layer} layer */
  function item({ key, title: about, listed, ticked, locked, is_file, note }) {
    const toggled = (/** @type {string[]} */ keys = [], /** @type {boolean} */ isIn) => [...keys.filter((each) => each !== key), ...(isIn ? [key] : [])];
    const isAsked = choice.layers?.includes(key) || (listed && !choice.without?.includes(key));
    const tick = (/** @type {boolean} */ on) => choose({ ...choice, layers: toggled(choice.layers, on && !listed), without: toggled(choice.without, !on && listed) });
    return html`
      <li key=${key}>
        <${Tick} checked=${isAsked || (ticked && locked)} disabled=${locked && !isAsked} onChange=${tick}>
          <b>${about || key}</b>
          <small class="quiet">${[about && key, note, key in state.drafts && (site ? "Your draft." : "Not saved.")].filter(Boolean).join(" · ")}</small>
        <//>
        ${is_file && (key in state.stamps || key in state.drafts) && html`<button aria-label="Edit ${key}" onClick=${() => edit(key)}>Edit</button>`}
      </li>
    `;
  }
  const verb = site ? "Keep" : "Save";
  const saving = (/** @type {boolean} */ isNew) => once(action(() => saveLeague(title, isNew)));
  return html`
    <div class="columns league">
      <section class="panel stack" aria-label="The rules">
        <h2>The rules that you play by</h2>
        <div class="fields">
          <${Select} label="Game or league" value=${choice.rules} options=${options.some(([name]) => name === choice.rules) ? options : [choice.rules, ...options]}
            onChange=${(/** @type {string} */ rules) => choose(ownChoice(rules))} />
          ${(overview.seasons.length > 0 || overview.season) && html`
            <${Select} label="Season" value=${overview.season} options=${[["", "None"], ...new Set([...overview.seasons, overview.season].filter(Boolean))]}
              onChange=${(/** @type {string} */ season) => choose({ ...choice, season, no_season: inLeague && !season })} />`}
        </div>
        <h2>Editions and house rules</h2>
        ${overview.layers.length ? html`<ul class="layers">${overview.layers.map(item)}</ul>` : html`<p class="quiet">There are none for these rules yet. Start one under <a href="#write">Write</a>.</p>`}
        ${overview.order.length > 1 && html`<p class="quiet">They apply in this order, and a later one wins: ${overview.order.join(", ")}.</p>`}
        <${Faults} faults=${overview.faults} />
      </section>
      <form class="panel stack" aria-label="The league" onSubmit=${action(() => {})}>
        <h2>${inLeague ? "This league" : "Make a league"}</h2>
        <p>${inLeague
          ? isAltered ? `Your ticks differ from ${choice.rules}. They are only a trial until you ${verb.toLowerCase()} them.` : `These are the rules in ${choice.rules}.`
          : "A league is a game, a season and the layers that you have ticked, kept under one name."}</p>
        <${Input} label="League name" value=${title} autocapitalize="words" onChange=${(/** @type {string} */ text) => setNamed({ rules: choice.rules, title: text })} />
        <div class="bar">
          ${inLeague && html`<button class="primary" onClick=${saving(false)}>${verb} the league</button>`}
          <button class=${inLeague ? "" : "primary"} onClick=${saving(true)}>${verb} as a new league</button>
          ${isAltered && html`<button type="button" onClick=${() => choose({ rules: choice.rules })}>Clear my ticks</button>`}
        </div>
        <div class="bar">
          <a class="button" href="#book">Print the chart book</a>
          ${inLeague && html`<button type="button" onClick=${() => edit(choice.rules)}>Edit it as text</button>`}
        </div>
        ${site && choice.rules in state.drafts && html`<p class="quiet">Your version of ${choice.rules} is kept in this browser. Download or share it under Write.</p>`}
      </form>
    </div>
  `;
}
