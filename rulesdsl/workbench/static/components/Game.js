/** @import { Overview } from "../shapes.js" */

import { useAnswer } from "../answers.js";
import { about } from "../game.js";
import { state, update } from "../store.js";
import { html, useEffect } from "../vendor/libraries.js";
import { Ballpark } from "./Ballpark.js";
import { Faults } from "./Faults.js";
import { Matchup } from "./Matchup.js";

/** After a reload, or a move in another tab, the game is played again up to where it stands. @param {{overview: Overview}} props */
export function Game({ overview }) {
  const { game, board } = state;
  const isKnown = game && board?.seal === game.seal;
  const { value, faults } = useAnswer("game", game && !isKnown && about(game));
  useEffect(() => {
    if (value && value.seal === state.game?.seal) update({ board: { seal: value.seal, view: value.view } });
  }, [value]);
  if (!game || state.settingUp) return html`<${Matchup} overview=${overview} />`;
  if (isKnown) return html`<${Ballpark} game=${game} board=${board.view} />`;
  return html`
    <div class="panel alone">
      ${faults ? html`<${Faults} faults=${faults} /><button onClick=${() => update({ settingUp: true })}>New game</button>` : html`<p class="quiet">Finding your game…</p>`}
    </div>
  `;
}
