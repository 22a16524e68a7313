// The rules that are chosen, and what every question about them carries.

/** @import { Choice } from "./shapes.js" */

import { state, update } from "./store.js";

/** @param {string} name */
export const isLeague = (name) => /\.ya?ml$/i.test(name);

/** @returns {Choice} */
export const ownChoice = (rules = state.rules) => state.choices[rules] ?? (rules === state.opening.rules ? state.opening : { rules });

/** @param {Choice} choice */
export const choose = (choice) => update({ rules: choice.rules, choices: { ...state.choices, [choice.rules]: choice } });

/** Put a file's new name, or with none nothing, wherever it has been chosen. @param {string} old @param {string} [name] */
export function renameInChoices(old, name) {
  /** @param {Choice} choice */
  const renamed = (choice) => ({ ...choice, layers: [...new Set(choice.layers?.flatMap((each) => (each === old ? (name ?? []) : each)))] });
  /** @type {Record<string, Choice>} */
  const choices = Object.fromEntries(Object.entries(state.choices).map(([rules, choice]) => [rules, renamed(choice)]));
  if (name && old in choices) choices[name] = { ...choices[old], rules: name };
  update({ choices, rules: state.rules === old ? (name ?? state.opening.rules) : state.rules });
}

/** What the page knows of the disk. It is part of each question, so that an answer does not outlast a change there. */
export const onDisk = () => ({ seen: state.stamps, sheets: state.sheetStamp });

/** The user's own choice and drafts. */
export function own() {
  const drafts = Object.fromEntries(Object.entries(state.drafts).map(([name, draft]) => [name, draft.text]));
  return { choice: ownChoice(), drafts, ...onDisk() };
}

/** The rules that the site opens with, and the proposal over them. None of the user's drafts is in it. */
export function proposed() {
  const { name = "", files = {} } = state.proposal ?? {};
  const { opening } = state;
  /** @type {Choice} */
  const choice = isLeague(name) ? { rules: name } : { ...opening, layers: [...new Set([...(opening.layers ?? []), name])] };
  return { choice, drafts: files, ...onDisk() };
}

export const isTrying = () => Boolean(state.trying && state.proposal) && ["game", "charts", "book", "proposal"].includes(state.view);

/** What plays are made under. */
export const played = () => (isTrying() ? proposed() : own());
