// Small pieces of English that components share.

import { h } from "./vendor/libraries.js";

/** A name from the rules, as a player would say it. @param {string} name */
export const plain = (name) => name.replaceAll("_", " ");

/** A message with a capital and a full stop. A name of a file or a value keeps its case. @param {string} text */
export function sentence(text) {
  const opened = /^[a-z]+[ ,;:]/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return !text || /[.?!]$/.test(text) ? opened : `${opened}.`;
}

/** The same, drawn with what it has in backquotes as code. @param {string} text */
export const message = (text) => sentence(text).split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", null, part) : part));

/** @param {boolean} bottom @param {number} inning */
export const half = (bottom, inning) => `${bottom ? "Bottom" : "Top"} ${inning}`;

/** What a field holds when it is changed. @param {Event} event */
export const valueOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;
