// The sheets that are waiting to be imported. Each has its own corrections.

/** @import { Sheet } from "./shapes.js" */

import { ask } from "./backend.js";
import { receive, show } from "./documents.js";
import { state, update } from "./store.js";
import { uploaded } from "./transfer.js";

/** A rules file or a league's manifest needs no import, and opens as a draft. @param {Iterable<File>} files */
export async function takeFiles(files) {
  for (const file of [...files]) {
    const { name, data } = await uploaded(file);
    if (/\.(rules|ya?ml)$/i.test(name)) {
      const read = await ask("decoded", { name, data });
      show(receive(read.name, read.text));
      update({ desk: "text" });
      location.hash = "write";
    } else {
      const id = Math.max(0, ...state.sheets.map((each) => each.id)) + 1;
      update({ sheets: [...state.sheets, { id, name, data, read: {} }] });
      location.hash = "import";
    }
  }
}

/** @param {Sheet} sheet */
export const dismiss = (sheet) => update({ sheets: state.sheets.filter((each) => each.id !== sheet.id) });

/** An empty value takes a correction back. @param {Sheet} sheet @param {string} table @param {Record<string, string>} parts */
export function correct(sheet, table, parts) {
  /** @param {Sheet} old */
  function corrected(old) {
    const said = Object.entries({ ...old.read[table], ...parts }).filter(([, value]) => value.trim());
    return { ...old, read: { ...old.read, [table]: Object.fromEntries(said) } };
  }
  update({ sheets: state.sheets.map((each) => (each.id === sheet.id ? corrected(each) : each)) });
}

/** @param {Sheet} sheet */
export const startOver = (sheet) => update({ sheets: state.sheets.map((each) => (each.id === sheet.id ? { ...each, read: {} } : each)) });
