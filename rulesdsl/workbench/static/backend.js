// Where the page's questions go: to the server on this machine, or on a site to Python in a worker.

/** @import { Choice, Fault } from "./shapes.js" */

import { inBrowser } from "./workers.js";

/**
 * @typedef {{signal?: AbortSignal, progress?: (games: number) => void}} How
 * @typedef {{answer?: any, faults?: Fault[], played?: number}} Reply
 * @typedef {{title: string, choice: Choice, pyodide: string, bundles: Record<string, number>}} Site
 */

/** What `rulesdsl site` wrote into the page, or null under the local server. @type {Site | null} */
export const site = JSON.parse(document.documentElement.dataset.site || "null");
export const python = site && inBrowser(site);

export class Refusal extends Error {
  /** @param {Fault[]} faults */
  constructor(faults) {
    super(faults[0].message);
    this.faults = faults;
  }
}

/** @param {string} message @param {string} help */
export const refusal = (message, help) => new Refusal([{ message, help }]);

/** @param {string} question @param {string} body @param {How} how @returns {Promise<Reply>} */
async function fromServer(question, body, { signal, progress }) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`page/${question}`, { method: "POST", headers, body, signal });
  if (!response.ok || !response.body) return response.json();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  /** @type {Reply | undefined} */
  let last;
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const reply of lines.map((line) => JSON.parse(line))) {
      if (reply.played === undefined) last = reply;
      else progress?.(reply.played);
    }
  }
  if (!last) throw new Error("the answer was cut short");
  return last;
}

/**
 * Python's answer to a question. It fails with a Refusal, unless the signal stopped it.
 * @param {string} question @param {object} body @param {How} how @returns {Promise<any>}
 */
export async function ask(question, body = {}, how = {}) {
  const reply = await (python?.ask ?? fromServer)(question, JSON.stringify(body), how).catch((error) => {
    how.signal?.throwIfAborted();
    const [message, help] = python ? [error.message, "try again"] : ["the workbench did not answer", "is it still running?"];
    return { answer: null, faults: [{ code: "no-answer", message, help }] };
  });
  if (reply.faults) throw new Refusal(reply.faults);
  return reply.answer;
}
