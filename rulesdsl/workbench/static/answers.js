// Python's answers, for components. An answer belongs to the whole of its question, so one that comes
// late can never be shown under other rules, another chart or another text.

/** @import { Fault } from "./shapes.js" */

import { ask } from "./backend.js";
import { faultsOf, state } from "./store.js";
import { useLayoutEffect, useState } from "./vendor/libraries.js";

const MOST_KEPT = 40;
/** How long to wait after a key is pressed. */
export const PAUSE_MS = 400;

/** @typedef {{value?: any, faults?: Fault[]}} Outcome */
/** @type {Map<string, Outcome>} */
const kept = new Map();

/**
 * The answer to a question, or its faults. With no `body` nothing is asked.
 *
 * While it is `pending` there is no answer, unless the last was about the same `subject`. That one
 * then stands in, so that fields keep their places, and must be drawn as out of date. The `delay`
 * applies only then.
 *
 * @param {string} question @param {object | null | false | undefined} body
 * @param {{subject?: string, delay?: number}} options
 * @returns {{value: any, faults: Fault[] | undefined, pending: boolean, played: number}}
 */
export function useAnswer(question, body, { subject, delay = 0 } = {}) {
  const key = body ? JSON.stringify([question, body]) : "";
  const [last, setLast] = useState(/** @type {Outcome & {key?: string, subject?: string}} */ ({}));
  const [count, setCount] = useState({ key, played: 0 });
  const isAlike = subject !== undefined && last.subject === subject;
  useLayoutEffect(() => {
    if (!body) return;
    if (kept.has(key)) return setLast({ key, subject, ...kept.get(key) });
    const stop = new AbortController();
    let played = 0;
    async function find() {
      const progress = (/** @type {number} */ games) => setCount({ key, played: (played += games) });
      /** @type {Outcome} */
      const outcome = await ask(question, body || {}, { signal: stop.signal, progress }).then(
        (value) => ({ value }),
        (error) => (stop.signal.aborted ? {} : { faults: faultsOf(error) }),
      );
      if (stop.signal.aborted) return;
      if (!outcome.faults) kept.set(key, outcome);
      if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
      setLast({ key, subject, ...outcome });
    }
    const timer = setTimeout(find, isAlike ? delay : 0);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [key, state.attempt]);
  const found = key ? (kept.get(key) ?? (last.key === key ? last : undefined)) : {};
  const shown = found ?? (isAlike ? { value: last.value } : {});
  return { value: shown.value, faults: shown.faults, pending: !found, played: count.key === key ? count.played : 0 };
}
