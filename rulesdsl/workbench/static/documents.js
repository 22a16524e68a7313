// Opening, typing, saving and discarding. A document is a name, a text and a stamp together, and no
// function here takes the name from one place and the text from another.

/** @import { Text } from "./shapes.js" */

import { ask, site } from "./backend.js";
import { isLeague, own, renameInChoices } from "./choice.js";
import { latestDraft, storeDraft, unusedName } from "./storage.js";
import { agrees, inquire, state, update, without } from "./store.js";
import { download } from "./transfer.js";

/** @param {string} name @returns {Text | undefined} */
export const documentOf = (name) => state.drafts[name] ?? state.disk[name];

/** @param {string} name */
export const freeName = (name) => unusedName(name, (each) => latestDraft(each) || each in state.stamps);

/** Whether the saved file has changed since this draft of it began. @param {string} name */
export const isBehind = (name) => name in state.drafts && name in state.stamps && state.drafts[name].stamp !== state.stamps[name];

/** @param {string} name @param {Text} draft */
export function putDraft(name, draft) {
  storeDraft(name, draft);
  update({ drafts: { ...state.drafts, [name]: draft } });
}

/** @param {string} name @param {Partial<import("./store.js").State>} also */
function dropDraft(name, also = {}) {
  storeDraft(name, null);
  update({ drafts: without(state.drafts, name), ...also });
}

/** A document's new text. @param {string} name @param {string} text */
export function typed(name, text) {
  const [known, latest, saved] = [documentOf(name), latestDraft(name), state.disk[name]];
  const stamp = (latest ?? known)?.stamp ?? null;
  update({ notice: null });
  if (latest && latest.text !== known?.text) {
    const other = freeName(name);
    putDraft(other, { text: latest.text, stamp: null });
    update({ notice: { text: `Another tab was changing ${name} too. Its text is kept as ${other}.` } });
  }
  if (saved && !saved.passing && !state.saving && saved.text === text && saved.stamp === stamp) dropDraft(name);
  else putDraft(name, { text, stamp });
}

/** Start a file, under this name or one like it, and show it. @param {string} wanted @param {string} text */
export function create(wanted, text) {
  const name = freeName(wanted);
  putDraft(name, { text, stamp: null });
  show(name);
  return name;
}

/**
 * Keep a text that has come from elsewhere as a draft of the file of that name, unless that has a draft already.
 * @param {string} wanted @param {string} text
 */
export function receive(wanted, text) {
  const other = latestDraft(wanted);
  const name = other && other.text !== text ? freeName(wanted) : wanted;
  if (!latestDraft(name)) putDraft(name, { text, stamp: state.stamps[name] ?? null });
  return name;
}

/** Counts what would make an answer that is still on its way out of date. */
let [openings, saves] = [0, 0];

/** @param {string} file */
export function show(file) {
  openings++;
  update({ file });
}

/** @param {string} name */
async function readFile(name) {
  const before = saves;
  const { text, stamp } = await ask("read", { name });
  if (before === saves) update({ disk: stamp ? { ...state.disk, [name]: { text, stamp } } : without(state.disk, name) });
  else if (!state.disk[name] || state.disk[name].passing) await readFile(name);
}

/** The editor goes on with the old file unless, and until, the new one has been read. @param {string} name */
export async function open(name) {
  const mine = ++openings;
  if (name && !(name in state.drafts)) await readFile(name);
  if (mine !== openings) return;
  if (!name || documentOf(name)) return update({ file: name });
  update({ stamps: without(state.stamps, name), notice: { text: `${name} is no longer there.` } });
}

/** Look at the disk again. A file that has gone from under the editor stays there, as a draft. */
export async function refresh() {
  const before = saves;
  /** @type {{stamps: Record<string, string>, sheets: string}} */
  const { stamps, sheets } = await ask("stamps");
  if (before !== saves || state.saving) return;
  if (JSON.stringify([stamps, sheets]) !== JSON.stringify([state.stamps, state.sheetStamp])) update({ stamps, sheetStamp: sheets });
  const { file } = state;
  const saved = state.disk[file];
  if (!saved || (saved.stamp === stamps[file] && !saved.passing)) return;
  if (file in stamps) return readFile(file);
  if (!latestDraft(file) && !saved.passing) putDraft(file, { text: saved.text, stamp: null });
  update({ disk: without(state.disk, file), file: file in state.drafts ? file : "" });
}

/** Another tab has typed in a file, or has saved or discarded it. @param {string} name @param {Text | null} draft */
export function changedElsewhere(name, draft) {
  if (draft) return update({ drafts: { ...state.drafts, [name]: draft } });
  const old = state.drafts[name];
  const disk = old && name === state.file ? { ...state.disk, [name]: { ...old, passing: true } } : without(state.disk, name);
  if (old) update({ drafts: without(state.drafts, name), disk });
  refresh().catch(() => {});
}

/**
 * Write one text to one file. Whatever has been typed since stays a draft.
 * @param {string} name @param {Text} document @returns {Promise<boolean>} false if a save is under way
 */
export async function write(name, { text, stamp }) {
  if (state.saving) return false;
  update({ saving: true });
  try {
    const saved = await ask("keep", { ...own(), name, text, stamp });
    const latest = latestDraft(name);
    saves++;
    const written = { stamps: { ...state.stamps, [name]: saved.stamp }, disk: { ...state.disk, [name]: { text, stamp: saved.stamp } } };
    if (!latest || latest.text === text) dropDraft(name, written);
    else {
      update(written);
      putDraft(name, { text: latest.text, stamp: latest.stamp === stamp ? saved.stamp : latest.stamp });
    }
    update({ notice: { text: `Saved ${name}.` } });
    return true;
  } finally {
    update({ saving: false });
    refresh().catch(() => {});
  }
}

/** A site has no disk, so there the file is downloaded and stays a draft. @param {string} name */
export async function save(name) {
  const document = documentOf(name);
  if (!document || document.passing) return;
  if (site) download(name, document.text);
  else await write(name, document);
}

/** The draft moves to the new name. A saved file stays as it is, and its copy is ticked in its place. @param {string} old */
export async function saveAs(old) {
  const wanted = await inquire({ title: site ? "Keep as" : "Save as", text: "File name", yes: site ? "Keep" : "Save", typed: old });
  if (!wanted) return;
  const { name } = await ask("named", { name: wanted, suffix: isLeague(old) ? ".yaml" : ".rules" });
  if (name === old) return site ? undefined : save(old);
  const other = latestDraft(name);
  const stamp = (await ask("read", { name })).stamp;
  const loss = other ? "has unsaved text of its own" : "is already there";
  if ((other || stamp) && !(await agrees(`Replace ${name}?`, `${name} ${loss}. That text will be lost.`, "Replace it"))) return;
  const text = documentOf(old)?.text;
  if (text === undefined || latestDraft(name)?.text !== other?.text) return;
  if (site) putDraft(name, { text, stamp });
  else if (!(await write(name, { text, stamp }))) return;
  else if (other && latestDraft(name)?.text === other.text) dropDraft(name);
  const since = documentOf(old)?.text ?? text;
  if (since !== text) typed(name, since);
  if (state.file === old) show(name);
  if (latestDraft(old)?.text === since) dropDraft(old);
  renameInChoices(old, name);
}

/** @param {string} name */
export async function discard(name) {
  const draft = state.drafts[name];
  if (!draft || !(await agrees(`Discard the changes to ${name}?`, "The text that is not saved will be lost.", "Discard"))) return;
  await readFile(name);
  if (latestDraft(name)?.text !== draft.text) return;
  const isGone = !(name in state.disk);
  dropDraft(name, isGone && state.file === name ? { file: "" } : {});
  if (isGone) renameInChoices(name);
}
