// What the browser keeps. Each draft has a key of its own, so that no tab can write over what
// another has typed in some other file. The game is shared by all tabs too, and the rest is each tab's.

/** @import { Text } from "./shapes.js" */
/** @import { State } from "./store.js" */

import { listen, state, update } from "./store.js";

/** @type {(keyof State)[]} A new tab starts with these as the last tab left them. */
const PLACE = ["view", "rules", "choices", "file", "desk", "chart", "situations", "ownDice", "matchup", "lineup", "settingUp"];
/** @type {(keyof State)[]} */
const THIS_TAB = ["sheets", "pasted", "proposal", "trying"];

/** @param {string} part */
const keyOf = (part, root = state.root) => `rulesdsl\n${root}\n${part}`;

/** @param {"localStorage" | "sessionStorage"} storage @param {string} key */
function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} storage @param {string} key @param {unknown} value */
function write(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(key);
    else window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The drafts, and the game, that are newer here than in the browser's store. */
const unkept = new Set();

/** @param {string} part @param {unknown} value */
function keep(part, value) {
  if (write("localStorage", keyOf(part), value)) unkept.delete(part);
  else unkept.add(part);
  if (state.isFull !== unkept.size > 0) update({ isFull: unkept.size > 0 });
}

/** A draft as it is now, even if word of another tab's change has yet to come. @param {string} name @returns {Text | undefined} */
export const latestDraft = (name) =>
  unkept.has(`draft ${name}`) ? state.drafts[name] : (read("localStorage", keyOf(`draft ${name}`)) ?? undefined);

/** @param {string} name @param {Text | null} draft */
export const storeDraft = (name, draft) => keep(`draft ${name}`, draft);

/** A name like this one that is not `taken`. @param {string} name @param {(name: string) => unknown} taken */
export function unusedName(name, taken) {
  for (let number = 1; ; number++) {
    const numbered = number > 1 ? name.replace(/(\.\w+)?$/, `-${number}$1`) : name;
    if (!taken(numbered)) return numbered;
  }
}

/**
 * Format 1 kept all of a folder's drafts, and the rules chosen, under one key. That goes only once
 * each of its drafts is safe under its own.
 * @param {string} root @returns {Partial<State>}
 */
function fromFormat1(root) {
  const key = `rulesdsl ${root}`;
  const { drafts = {}, stamps = {}, choice, view, file, chart } = read("localStorage", key) ?? {};
  /** @type {Record<string, Text>} */
  const left = {};
  for (const [old, text] of Object.entries(drafts)) {
    const name = unusedName(old, (each) => (read("localStorage", keyOf(`draft ${each}`, root))?.text ?? text) !== text);
    const draft = { text, stamp: name === old ? (stamps[old] ?? null) : null };
    if (!write("localStorage", keyOf(`draft ${name}`, root), draft)) {
      left[name] = draft;
      unkept.add(`draft ${name}`);
    }
  }
  if (!Object.keys(left).length) write("localStorage", key, null);
  // That page stored its default as though it had been chosen.
  const wasChosen = choice && (choice.rules !== "statis-pro" || choice.layers?.length);
  return {
    drafts: left,
    ...(wasChosen && { rules: choice.rules, choices: { [choice.rules]: choice } }),
    ...(view === "write" && { view, desk: "text" }),
    ...(file && { file }),
    ...(chart && { chart }),
  };
}

/** All that was kept for a folder. @param {string} root @returns {Partial<State>} */
export function recalled(root) {
  const old = fromFormat1(root);
  const [drafts, prefix] = [{ ...old.drafts }, keyOf("draft ", root)];
  try {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(prefix))) {
      const draft = read("localStorage", key);
      if (typeof draft?.text === "string") drafts[key.slice(prefix.length)] ??= draft;
    }
  } catch {
    // The browser allows no storage. The first draft will say so.
  }
  const place = read("sessionStorage", keyOf("place", root)) ?? read("localStorage", keyOf("place", root));
  const game = read("localStorage", keyOf("game", root));
  return { ...place, ...read("sessionStorage", keyOf("tab", root)), ...old, drafts, game, isFull: unkept.size > 0 };
}

/**
 * Keep each change from now on, and follow other tabs'.
 * @param {(name: string, draft: Text | null) => void} onDraft
 */
export function follow(onDraft) {
  /** @param {(keyof State)[]} keys */
  const part = (keys) => Object.fromEntries(keys.map((key) => [key, state[key]]));
  let [game, isFirst] = [state.game, true];
  listen((old) => {
    const differs = (/** @type {keyof State} */ key) => isFirst || old[key] !== state[key];
    if (PLACE.some(differs)) {
      write("sessionStorage", keyOf("place"), part(PLACE));
      write("localStorage", keyOf("place"), part(PLACE));
    }
    if (THIS_TAB.some(differs)) write("sessionStorage", keyOf("tab"), part(THIS_TAB));
    isFirst = false;
    if (state.game !== game) keep("game", (game = state.game));
  });
  addEventListener("storage", ({ key, storageArea }) => {
    const changed = key?.startsWith(keyOf("")) && storageArea === localStorage ? key.slice(keyOf("").length) : "";
    if (unkept.has(changed)) return;
    if (changed === "game") update({ game: (game = read("localStorage", keyOf("game"))) });
    if (changed.startsWith("draft ")) onDraft(changed.slice("draft ".length), read("localStorage", keyOf(changed)));
  });
  addEventListener("beforeunload", (event) => state.isFull && event.preventDefault());
}
