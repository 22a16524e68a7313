// The Write view: one file in the editor, and beside it what the file does.

import { editor, goTo, underline } from "./editor.js";
import { $, Refusal, ask, dropDraft, el, explain, fill, guarded, keepDraft, memory, notify, plain, remember, send } from "./page.js";

const PAUSE = 500;
let timer;
let latest = 0;
let loading = false;
let measuring;

const filesChanged = () => document.dispatchEvent(new Event("files-changed"));
const quiet = (text) => el("li", { className: "quiet" }, text);
const isDraft = (name) => Object.hasOwn(memory.drafts, name);

// The file whose text is in the editor. It changes only together with that text, and it alone is
// ever written. `memory.file` is merely the one to open next.
let shown = { name: "", stamp: null };
let listed = [];

export function showFiles(names) {
  listed = names;
  const all = new Set([...names, shown.name].filter(Boolean));
  if (!all.has(memory.file)) memory.file = shown.name || names[0] || "";
  fill($("file"), [...all].map((name) => [name, name]), shown.name || memory.file);
}

export function openDraft(name, text) {
  memory.file = name;
  keepDraft(name, text, null);
}

function showStatus() {
  $("unsaved").textContent = isDraft(shown.name) ? "Not saved" : shown.name ? "Saved" : "";
  for (const id of ["save", "save-as", "tidy", "measure"]) $(id).disabled = !shown.name;
  $("revert").disabled = !isDraft(shown.name);
}

function show(name, text, stamp) {
  shown = { name, stamp };
  loading = true;
  editor.setValue(text);
  editor.clearHistory();
  editor.setOption("readOnly", !name);
  loading = false;
  editor.refresh();
  $("effects").replaceChildren();
  showFiles(listed);
  showStatus();
}

export async function showEditor() {
  const name = memory.file;
  let file = { text: "# Choose a chart under Play and start a house rule from it, or import a chart.", stamp: null };
  if (name && !isDraft(name)) file = await ask("open", { name });
  if (name !== memory.file) return;
  if (isDraft(name)) file = { text: memory.drafts[name], stamp: memory.stamps[name] ?? null };
  show(name, file.text, file.stamp);
  remember();
  if (name) await review();
}

function faultItem(fault, title = fault.message) {
  const here = fault.file === shown.name;
  const place = here ? el("button", { className: "link", onclick: () => goTo(fault.line) }, `Line ${fault.line}`) : `${fault.file} ${fault.line || ""}`;
  return el("li", { className: fault.severity }, place, ` ${title}`, el("small", {}, fault.help), fault.command && el("code", {}, fault.command));
}

function table(rows, heading) {
  const cells = (row, tag) => el("tr", {}, ...row.map((cell) => el(tag, {}, cell)));
  return el("table", { className: "figures" }, heading && cells(heading, "th"), ...rows.map((row) => cells(row, "td")));
}

function showDiff({ edits, charts, notes }) {
  const parts = charts.flatMap(({ chart, groups, more, complete }) => [
    el("h3", {}, plain(chart)),
    table(groups.map((group) => group.map(plain))),
    el("p", { className: "quiet" }, [more && `And ${more} smaller changes.`, !complete && "From a sample of situations."].filter(Boolean).join(" ")),
  ]);
  const lines = (texts) => texts.map((text) => el("p", { className: "quiet" }, text));
  $("diff").replaceChildren(...(charts.length || notes.length ? [...lines(edits), ...parts, ...lines(notes)] : lines(["It plays just as before."])));
}

// Each answer is dropped if the text has changed again since it was asked for.
async function review() {
  const mine = ++latest;
  const { name } = shown;
  const { faults, tests } = await ask("check", { name });
  if (mine !== latest) return;
  underline(faults.filter((fault) => fault.file === name));
  $("faults").replaceChildren(...(faults.length ? faults.map((fault) => faultItem(fault)) : [el("li", { className: "passed" }, "No faults, in any situation.")]));
  const result = (test) => (test.failures.length ? faultItem(test.failures[0]) : el("li", { className: "passed" }, test.title));
  const broken = faults.some((fault) => fault.severity === "error");
  $("tests").replaceChildren(...(tests.length ? tests.map(result) : [quiet(broken ? "Mend the faults first." : "This file has no tests yet.")]));
  $("diff").replaceChildren(el("p", { className: "quiet" }, broken ? "Mend the faults first." : "Counting…"));
  try {
    const changes = !broken && (await ask("diff", { name }));
    if (changes && mine === latest) showDiff(changes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (mine === latest) $("diff").replaceChildren(el("p", { className: "quiet" }, "This file changes no game. Choose it under Rules to play it."));
  }
}

async function save(typed, stamp) {
  const [file, old, text] = [shown, shown.name, editor.getValue()];
  const clash = Object.keys(memory.drafts).find((name) => name !== old && `/${typed}`.endsWith(`/${name}`));
  if (clash && typed !== old) return notify(`${clash} has unsaved text of its own. Save or discard that first, or choose another name.`, true);
  const saved = await ask("save", { name: typed, text, stamp });
  const { name } = saved;
  dropDraft(old, text);
  memory.choice.layers = memory.choice.layers.map((each) => (each === old ? name : each));
  if (shown === file) {
    shown = saved;
    memory.file = name;
    if (editor.getValue() !== text) keepDraft(name, editor.getValue(), saved.stamp);
  }
  remember();
  showStatus();
  filesChanged();
  notify(`Saved ${name}.`);
}

async function measure() {
  const games = Number($("games").value);
  Object.assign($("progress"), { max: games, value: 0, hidden: false });
  const response = await send("season", { name: shown.name, games }, measuring.signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const { played, faults, rows, note } of lines.map((line) => JSON.parse(line))) {
      if (faults) throw new Refusal(faults);
      if (played) $("progress").value += played;
      else $("effects").replaceChildren(table(rows.slice(1), rows[0]), el("p", { className: "quiet" }, `${games} games each, with the same dice. ${note}.`));
    }
  }
}

async function importSheet(file) {
  const data = await new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.replace(/^.*?,|^data:$/, "")) });
    reader.readAsDataURL(file);
  });
  const { name, text, faults, notes } = await ask("sheet", { name: file.name, data, dice: $("sheet-dice").value });
  openDraft(name, text);
  filesChanged();
  $("importer").close();
  notify([`Imported as ${name}.`, ...notes.map((note) => `${note}.`), ...faults.map(explain)].join(" "), faults.length > 0);
  await showEditor();
}

editor.on("change", () => {
  if (loading) return;
  latest++;
  keepDraft(shown.name, editor.getValue(), shown.stamp);
  showStatus();
  $("effects").replaceChildren();
  clearTimeout(timer);
  timer = setTimeout(guarded(review), PAUSE);
});
editor.setOption("dragDrop", false);

// Another tab has typed in this file. Going on from older text here would write over its draft.
document.addEventListener("drafts-changed", () => {
  const { name } = shown;
  if (isDraft(name) && memory.drafts[name] !== editor.getValue()) show(name, memory.drafts[name], memory.stamps[name]);
});

$("file").onchange = guarded(async () => {
  memory.file = $("file").value;
  await showEditor().finally(() => showFiles(listed));
});
$("save").onclick = guarded(() => save(shown.name, shown.stamp));
$("save-as").onclick = guarded(() => {
  const name = prompt("Save as", shown.name);
  return name && save(/\.(rules|ya?ml)$/.test(name) ? name : `${name}.rules`, null);
});
$("revert").onclick = guarded(async () => {
  if (!confirm(`Discard the unsaved changes to ${shown.name}?`)) return;
  dropDraft(shown.name, editor.getValue());
  show("", "", null);
  showFiles((await ask("folder")).files.map((file) => file.name));
  await showEditor();
});
$("tidy").onclick = guarded(async () => {
  const [file, old] = [shown, editor.getValue()];
  const { text } = await ask("tidy", { name: file.name, text: old });
  if (shown === file && editor.getValue() === old && text !== old) editor.setValue(text);
});
$("measure").onclick = guarded(async () => {
  if (measuring) return measuring.abort();
  measuring = new AbortController();
  $("measure").textContent = "Stop";
  await measure().finally(() => {
    measuring = null;
    $("measure").textContent = "Measure the effect";
    $("progress").hidden = true;
  });
});
$("import").onclick = () => {
  $("import-form").reset();
  $("import-fault").textContent = "";
  $("importer").showModal();
};
$("import-cancel").onclick = () => $("importer").close();
$("import-form").onsubmit = guarded(() =>
  importSheet($("picked").files[0] ?? new File([$("pasted").value], "pasted.txt")).catch((error) => {
    $("import-fault").textContent = error.message;
  }),
);
document.addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "s" && !$("write").hidden) {
    event.preventDefault();
    $("save").click();
  }
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", guarded(async (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  await importSheet(file);
  $("to-write").click();
}));
