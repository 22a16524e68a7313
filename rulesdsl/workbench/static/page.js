// What the views share: the page's elements, the server, and what is remembered over a reload.

export const $ = (id) => document.getElementById(id);

// Children are nodes or strings. A string is always text, never markup.
export function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

export function fill(select, options, chosen) {
  select.replaceChildren(...options.map(([value, text]) => el("option", { value }, text)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

export const plain = (name) => String(name).replaceAll("_", " ");
export const explain = (fault) => fault.message + (fault.help ? ` (${fault.help})` : "");

export function notify(text, bad = false) {
  Object.assign($("notice"), { textContent: text, className: bad ? "bad" : "" });
}

// `drafts` holds unsaved text by file name, and `stamps` what each file was when its draft began.
// Those two belong to every tab, so they change only through `keepDraft` and `dropDraft`.
export const memory = { choice: { rules: "statis-pro", season: "", layers: [] }, drafts: {}, stamps: {} };
let key;

const stored = (storage) => JSON.parse(storage.getItem(key)) ?? {};

function catchUp() {
  const { drafts = {}, stamps = {} } = stored(localStorage);
  Object.assign(memory, { drafts, stamps });
}

export function recall(root) {
  key = `rulesdsl ${root}`;
  Object.assign(memory, stored(localStorage), stored(sessionStorage));
  addEventListener("storage", (event) => {
    if (event.key !== key || full) return;
    catchUp();
    document.dispatchEvent(new Event("drafts-changed"));
  });
}

// While the browser has no room, this tab's drafts are newer than the stored ones.
let full = false;

export function remember(change = () => {}) {
  if (!full) catchUp();
  change();
  const { drafts, stamps, ...own } = memory;
  try {
    sessionStorage.setItem(key, JSON.stringify(own));
    localStorage.setItem(key, JSON.stringify({ ...own, drafts, stamps }));
    full = false;
  } catch {
    full = true;
    notify("The browser has no room to keep unsaved text. Save it before you leave.", true);
  }
}

export function keepDraft(name, text, stamp) {
  remember(() => {
    memory.drafts[name] = text;
    memory.stamps[name] = stamp;
  });
}

// A draft that has moved on from `text`, here or in another tab, stays.
export function dropDraft(name, text) {
  remember(() => memory.drafts[name] === text && delete memory.drafts[name]);
}

export class Refusal extends Error {
  constructor(faults) {
    const [first] = faults;
    super((first.file ? `${first.file}, line ${first.line}: ` : "") + explain(first));
    this.faults = faults;
  }
}

export const requestBody = (body) => JSON.stringify({ choice: memory.choice, drafts: memory.drafts, ...body });

export async function send(action, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`/api/${action}`, { method: "POST", headers, body: requestBody(body), signal });
  if (!response.ok) throw new Refusal((await response.json()).faults);
  return response;
}

export const ask = async (action, body = {}) => (await send(action, body)).json();

// Wraps a handler so that whatever goes wrong is said, not swallowed.
export const guarded = (handler) => async (event) => {
  if (event?.type === "submit") event.preventDefault();
  try {
    await handler(event);
  } catch (error) {
    if (error.name === "AbortError") return;
    notify(error instanceof Refusal ? error.message : "The workbench did not answer. Is it still running?", true);
    if (!(error instanceof Refusal)) console.error(error);
  }
};
