// A site's Python. One worker answers at once, and another takes the work that can be long.
//
// A busy worker hears nothing, and a static host cannot grant the shared memory that would
// interrupt it. So long work is stopped by ending its worker, and the next such work starts another.

/** @import { How, Reply, Site } from "./backend.js" */

const LONG = new Set(["advice", "book", "diff", "proof", "rates", "reading", "worth"]);
// Work that nobody wants any more gets this long to finish, since that is quicker than a new start.
const GRACE_MS = 2500;
// Pyodide's own files, as they arrive once the host's compression is undone.
const RUNTIME_BYTES = 12_300_000;

/** @typedef {{question: string, body: string, how: How, resolve: (reply: Reply) => void, reject: (error: unknown) => void}} Job */

/** Questions in turn, for one worker. */
class Lane {
  /** @type {Job[]} */ waiting = [];
  /** @type {Job | undefined} */ running;
  /** @type {Worker | undefined} */ worker;
  isReady = false;

  /** @param {() => Worker} start @param {boolean} canStop */
  constructor(start, canStop) {
    this.start = start;
    this.canStop = canStop;
  }

  /** @param {Job} job */
  add(job) {
    this.waiting.push(job);
    job.how.signal?.addEventListener("abort", () => {
      job.reject(job.how.signal?.reason);
      if (this.canStop) setTimeout(() => this.running === job && this.end(), GRACE_MS);
    });
    this.next();
  }

  next() {
    this.waiting = this.waiting.filter((job) => !job.how.signal?.aborted);
    if (this.running || !this.waiting.length) return;
    if (!this.worker) this.wake();
    if (!this.isReady) return;
    this.running = this.waiting.shift();
    this.worker?.postMessage({ question: this.running?.question, body: this.running?.body });
  }

  wake() {
    this.worker = this.start();
    this.worker.onerror = () => this.fail("its worker would not run");
    this.worker.onmessage = ({ data }) => {
      if (data.failure) return this.fail(data.failure);
      if (data.played) this.running?.how.progress?.(data.played);
      if (data.reply) {
        this.running?.resolve(JSON.parse(data.reply));
        this.running = undefined;
      }
      this.isReady ||= Boolean(data.ready);
      this.next();
    };
  }

  /** @param {string} why */
  fail(why) {
    const error = new Error(`Python ${this.isReady ? "stopped" : "could not be loaded"}: ${why}`);
    for (const job of this.running ? [this.running] : this.waiting.splice(0)) job.reject(error);
    this.end();
  }

  end() {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = this.running = undefined;
    this.isReady = false;
    this.next();
  }
}

/** @param {Site} site */
export function inBrowser(site) {
  const total = RUNTIME_BYTES + Object.values(site.bundles).reduce((sum, size) => sum + size);
  let arrived = 0;
  /** @type {Promise<Blob[]> | undefined} */ let bundles;

  /** @param {number} bytes */
  function count(bytes) {
    arrived += bytes;
    python.onLoading(Math.min(1, arrived / total));
  }

  /** @param {string} name */
  async function download(name) {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name} is missing`);
    const blob = await response.blob();
    count(blob.size);
    return blob;
  }

  // The bundles are kept, so that every worker has the same rules even if the site is replaced.
  function start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => data.arrived && count(data.arrived));
    worker.postMessage({ runtime: new URL(site.pyodide, location.href).href });
    bundles ??= Promise.all(Object.keys(site.bundles).map(download));
    bundles.then(
      (blobs) => worker.postMessage({ blobs }),
      (error) => {
        bundles = undefined;
        worker.dispatchEvent(new MessageEvent("message", { data: { failure: error.message } }));
      },
    );
    return worker;
  }

  const [quick, long] = [new Lane(start, false), new Lane(start, true)];
  const python = {
    /** It is told how much has arrived, from 0 to 1. @type {(share: number) => void} */
    onLoading: () => {},
    /** @param {string} question @param {string} body @param {How} how @returns {Promise<Reply>} */
    ask: (question, body, how) =>
      new Promise((resolve, reject) => (LONG.has(question) ? long : quick).add({ question, body, how, resolve, reject })),
  };
  try {
    quick.wake();
  } catch {
    // The first question will try again, and its failure is shown.
  }
  return python;
}
