// Starts the page: asks Python about the folder, recalls what was kept, and draws the state.

import { ask, python, site } from "./backend.js";
import { App, VIEWS } from "./components/App.js";
import { changedElsewhere, open, refresh } from "./documents.js";
import { takeFiles } from "./sheets.js";
import { follow, recalled } from "./storage.js";
import { action, faultsOf, listen, state, update } from "./store.js";
import { PROPOSAL, proposalIn } from "./transfer.js";
import { h, render } from "./vendor/libraries.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
let isDue = false;

function draw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    render(h(App, {}), page);
  });
}

const WATCH_MS = 3000;
let wasDown = false;

/** A look that fails changes nothing. Once the server is back, what it did not answer is asked again. */
async function lookAtDisk() {
  if (site) return;
  const isDown = await refresh().then(() => false, () => true);
  if (wasDown && !isDown) update({ attempt: state.attempt + 1 });
  wasDown = isDown;
}

/** A large folder is looked at less often. */
async function watchDisk() {
  const started = performance.now();
  if (!document.hidden) await lookAtDisk();
  setTimeout(watchDisk, WATCH_MS + 10 * (performance.now() - started));
}

async function followAddress() {
  const { hash } = location;
  if (hash.startsWith(PROPOSAL)) update({ proposal: await proposalIn(hash), trying: false, view: "proposal" });
  else if (hash.slice(1) in VIEWS) update({ view: hash.slice(1) });
  lookAtDisk();
}

async function start() {
  const folder = await ask("begin");
  // Sites on one host share the browser's storage, and are told apart by their folders.
  const root = site ? new URL(".", location.href).pathname : folder.root;
  const opening = site?.choice ?? { rules: folder.rules };
  const { file = "", ...kept } = recalled(root);
  const exists = (/** @type {string} */ name) => name in folder.stamps || name in (kept.drafts ?? {});
  const rules = kept.rules && (!/\.\w+$/.test(kept.rules) || exists(kept.rules)) ? kept.rules : opening.rules;
  update({ ...kept, opening, rules, stamps: folder.stamps, sheetStamp: folder.sheets });
  if (exists(file)) await action(open)(file);
  await followAddress().catch((error) => update({ notice: { text: "", faults: faultsOf(error) } }));
  update({ root });
  follow(changedElsewhere);
  update({});

  addEventListener("hashchange", action(followAddress));
  addEventListener("focus", lookAtDisk);
  if (!site) setTimeout(watchDisk, WATCH_MS);
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    action(takeFiles)(event.dataTransfer.files);
  }, { capture: true });
}

document.getElementById("waiting")?.remove();
if (python) python.onLoading = (loaded) => state.root || update({ loaded });
listen(draw);
draw();
start().catch((error) => update({ failure: faultsOf(error) }));
