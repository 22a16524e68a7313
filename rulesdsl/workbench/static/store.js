// The page's one state. Everything on the screen is drawn from it, and it changes only by `update`.

/** @import { Board, Choice, Dialog, Fault, Game, Notice, Proposal, Sheet, Situation, Text } from "./shapes.js" */

import { Refusal } from "./backend.js";

const start = {
  /** What the drafts are kept under: the folder, or the site's address. It is empty until Python has answered. */
  root: "",
  loaded: 0,
  /** Why the page could not start. @type {Fault[]} */
  failure: [],
  /** Goes up when questions that got no answer are to be asked again. */
  attempt: 0,
  view: "",

  /** The rules that the folder or the site opens with. @type {Choice} */
  opening: { rules: "" },
  rules: "",
  /** What is ticked for each of the rules that have been looked at. @type {Record<string, Choice>} */
  choices: {},

  /** Each saved file's stamp. @type {Record<string, string>} */
  stamps: {},
  /** One stamp for all the folder's spreadsheets, such as cards. */
  sheetStamp: "",
  /** The saved files that have been read. @type {Record<string, Text>} */
  disk: {},
  /** Unsaved text, which all tabs share. @type {Record<string, Text>} */
  drafts: {},
  /** The file in the editor. It always has a draft, or has been read. */
  file: "",
  saving: false,
  /** Whether the browser has refused to keep something. */
  isFull: false,
  /** @type {"chart" | "text"} */
  desk: "chart",

  chart: "",
  /** By game. @type {Record<string, Situation>} */
  situations: {},
  ownDice: false,
  /** The last game's settings, for the next. */
  matchup: { away: "", home: "", manage: "home", dice: false, seed: "" },
  /** @type {Game | null} */
  game: null,
  /** How the game stands, if it has been worked out for this seal. @type {{seal: string, view: Board} | null} */
  board: null,
  /** A line-up that is being made, and the seal of the game that asks for it. @type {{seal: string, spots: [string, string][]} | null} */
  lineup: null,
  settingUp: false,

  /** @type {Sheet[]} */
  sheets: [],
  pasted: "",
  /** @type {Proposal | null} */
  proposal: null,
  /** Whether plays are made under the proposal, in place of the user's own choice and drafts. */
  trying: false,
  /** The unticked drafts that the book is to leave out. @type {string[]} */
  unprinted: [],

  /** @type {Notice | null} */
  notice: null,
  /** @type {Dialog | null} */
  dialog: null,
};

/** @typedef {typeof start} State */

/** @type {Readonly<State>} */
export let state = start;
/** @type {((old: State) => void)[]} */
const listeners = [];

/** @param {Partial<State>} change */
export function update(change) {
  const old = state;
  state = { ...state, ...change };
  for (const listener of listeners) listener(old);
}

/** @param {(old: State) => void} listener */
export const listen = (listener) => listeners.push(listener);

/** @param {unknown} error @returns {Fault[]} */
export function faultsOf(error) {
  if (error instanceof Refusal) return error.faults;
  reportError(error);
  return [{ message: `the page went wrong: ${error}`, help: "your text is kept; reload the page" }];
}

/**
 * A handler that takes away the last notice, and shows whatever goes wrong.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => unknown} handler
 */
export const action =
  (handler) =>
  async (/** @type {Arguments} */ ...given) => {
    if (given[0] instanceof SubmitEvent) given[0].preventDefault();
    if (state.notice) update({ notice: null });
    try {
      await handler(...given);
    } catch (error) {
      update({ notice: { text: "", faults: faultsOf(error) } });
    }
  };

/**
 * Put a question. The answer is what was typed, if `typed` offers something; or null for no.
 * @param {Omit<Dialog, "settle">} dialog @returns {Promise<string | null>}
 */
export const inquire = (dialog) =>
  new Promise((resolve) => {
    state.dialog?.settle(null);
    /** @param {string | null} answer */
    function settle(answer) {
      update({ dialog: null });
      resolve(answer);
    }
    update({ dialog: { ...dialog, settle } });
  });

/** @param {string} title @param {string} text @param {string} yes */
export const agrees = async (title, text, yes) => (await inquire({ title, text, yes })) !== null;

/**
 * A copy of a record without one of its keys.
 * @template T @param {Record<string, T>} record @param {string} key
 */
export const without = (record, key) => Object.fromEntries(Object.entries(record).filter(([each]) => each !== key));
