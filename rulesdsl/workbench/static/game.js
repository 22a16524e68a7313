// Starting a managed game, and answering in it. The page holds the setup and the answers.

/** @import { Game, Setup } from "./shapes.js" */

import { ask, refusal } from "./backend.js";
import { onDisk, played } from "./choice.js";
import { agrees, state, update } from "./store.js";
import { download, uploaded } from "./transfer.js";

/** What every question about a game carries. @param {Game} game */
export const about = ({ choice, files, setup, answers, seal }) => ({ choice, drafts: files, ...onDisk(), setup, answers, seal });

let isAsking = false;

/** One step at a time: a second press while the first is on its way does nothing. @param {Game} game @param {object} step */
async function advance(game, step) {
  if (isAsking) return;
  const before = state.game;
  isAsking = true;
  try {
    const { view, answers, seal, files } = await ask("game", { ...about(game), ...step });
    if (state.game === before) update({ game: { ...game, answers, seal, files }, board: { seal, view }, settingUp: false });
  } finally {
    isAsking = false;
  }
}

/** @param {string} typed */
export const answer = (typed) => state.game && advance(state.game, { answer: typed });
export const undo = () => state.game && advance(state.game, { undo: true });

/** @param {string} title @param {Setup} setup @param {string[]} answers */
async function begin(title, setup, answers) {
  const { choice, drafts } = played();
  const isUnderWay = state.game?.answers.length && !(state.board?.seal === state.game.seal && state.board.view.over);
  if (isUnderWay && !(await agrees("Leave the game under way?", "It will be lost, unless you have saved its log.", "Leave it"))) return;
  update({ lineup: null });
  await advance({ choice, files: drafts, title, setup, answers, seal: "" }, {});
}

/** @param {string} title @param {typeof state.matchup} matchup */
export function startGame(title, { away, home, manage, dice, seed }) {
  if (!/^\d{0,9}$/.test(seed.trim())) throw refusal("a seed is a whole number of up to nine digits", "type one, or leave it empty");
  const number = seed.trim() ? Number(seed) : Math.floor(Math.random() * 1e6);
  const managed = ["away", "home"].filter((side) => manage === side || manage === "both");
  return begin(title, { away, home, seed: number, manage: managed, dice: dice ? "ask" : null }, []);
}

/** @param {string} title @param {File} file */
export async function openLog(title, file) {
  const { setup, answers } = await ask("resume", { ...played(), ...(await uploaded(file)) });
  await begin(title, setup, answers);
}

/** @param {Game} game */
export async function saveLog(game) {
  const { name, text } = await ask("log", about(game));
  download(name, text);
}
