// The situation for single plays, which each game has one of.

/** @import { Field, Play, Situation } from "./shapes.js" */

import { state, update } from "./store.js";

const MOST_UNDONE = 50;
export const BASES = ["first", "second", "third"];
/** @type {Situation} */
const START = { state: { outs: 0, first: {} }, args: {}, teams: [], up: 0, history: [] };

/** @param {string} game */
export const situationOf = (game) => (Object.hasOwn(state.situations, game) ? state.situations[game] : START);

/** @param {string} game @param {Partial<Situation>} change */
export const alter = (game, change) => update({ notice: null, situations: { ...state.situations, [game]: { ...situationOf(game), ...change } } });

/** @param {string} game @param {Record<string, unknown>} values */
export const setValues = (game, values) => alter(game, { state: { ...situationOf(game).state, ...values } });

/** A step that Undo takes back. @param {string} game @param {Record<string, any>} next @param {Play | null} play */
export function moveOn(game, next, play, batted = false) {
  const { state: old, up, history } = situationOf(game);
  alter(game, { state: next, up: up + Number(batted), history: [...history, { state: old, up, play }].slice(-MOST_UNDONE) });
}

/** @param {string} game */
export function takeBack(game) {
  const { history } = situationOf(game);
  const last = history.at(-1);
  if (last) alter(game, { state: last.state, up: last.up, history: history.slice(0, -1) });
}

/** @param {string} game */
export function nextInning(game) {
  const old = situationOf(game).state;
  moveOn(game, { ...old, inning: inningOf(game) + 1, outs: 0, runs: 0, first: null, second: null, third: null }, null);
}

/** @param {string} game */
export const inningOf = (game) => Number(situationOf(game).state.inning) || 1;

/** What the user has given for a field, if anything. @param {string} game @param {string} chart @param {Field} field */
export function givenFor(game, chart, { key, argument }) {
  const [{ state: values, args }, [head, rating]] = [situationOf(game), key.split(".")];
  return argument ? args[chart]?.[key] : rating ? values[head]?.[rating] : values[head];
}

/** @param {string} game @param {string} chart @param {Field} field @param {string} typed */
export function give(game, chart, { key, argument }, typed) {
  const [{ state: values, args }, [head, rating]] = [situationOf(game), key.split(".")];
  if (argument) alter(game, { args: { ...args, [chart]: { ...args[chart], [key]: typed } } });
  else setValues(game, { [head]: rating ? { ...values[head], [rating]: typed } : typed });
}

/** The players become those of the new teams. @param {string} game @param {string[]} teams */
export function setTeams(game, teams) {
  const values = Object.entries(situationOf(game).state).map(([key, value]) => [key, value && typeof value === "object" ? {} : value]);
  alter(game, { teams, up: 0, state: Object.fromEntries(values), history: [] });
}
