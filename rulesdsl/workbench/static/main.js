// Choosing the rules, and switching between the two views.

import { $, ask, el, explain, fill, guarded, memory, notify, recall, remember, requestBody } from "./page.js";
import { showCharts } from "./play.js";
import { openDraft, showEditor, showFiles } from "./write.js";

const LEAGUE = /\.ya?ml$/i;

function view(name) {
  memory.view = name;
  remember();
  for (const each of ["play", "write"]) {
    $(each).hidden = each !== name;
    $(`to-${each}`).ariaPressed = each === name;
  }
  return name === "write" ? showEditor() : refresh();
}

function layerBox(value, title, on, locked) {
  const box = el("input", { type: "checkbox", value, checked: on, disabled: locked });
  box.onchange = guarded(async () => {
    const others = memory.choice.layers.filter((each) => each !== value);
    memory.choice.layers = box.checked ? [...others, value] : others;
    await refresh();
    // The box was drawn anew, and so lost the focus; but the user may have gone on to something else.
    if (document.activeElement !== document.body) return;
    [...$("layers").querySelectorAll("input")].find((each) => each.value === value)?.focus();
  });
  return el("label", {}, box, el("b", {}, value), el("span", {}, title));
}

function showLayers(rules, files) {
  const chosen = memory.choice.layers;
  const own = files.filter((file) => file.for === rules.game || chosen.includes(file.name));
  const stems = own.map((file) => file.name.replace(/^.*\/|\.rules$/g, ""));
  const shipped = rules.layers.filter((layer) => !stems.includes(layer.name));
  const onAnyway = (name) => rules.layers.some((layer) => layer.name === name && layer.on);
  const box = (value, title, name) => {
    const picked = chosen.includes(value);
    return layerBox(value, title, picked || onAnyway(name), !picked && onAnyway(name));
  };
  $("layers").replaceChildren(
    ...shipped.map((layer) => box(layer.name, layer.title, layer.name)),
    ...own.map((file, index) => box(file.name, file.title, stems[index])),
  );
  $("layers-on").textContent = $("layers").querySelectorAll(":checked").length || "";
}

async function listFolder() {
  const { games, files } = await ask("folder");
  const { choice } = memory;
  const names = files.map((file) => file.name);
  const playable = files.filter((file) => !file.for);
  const options = [...games.map((game) => [game.name, game.title]), ...playable.map(({ name }) => [name, LEAGUE.test(name) ? `League: ${name}` : name])];
  fill($("rules"), options, choice.rules);
  choice.rules = $("rules").value;
  choice.layers = choice.layers.filter((each) => !each.endsWith(".rules") || names.includes(each));
  showFiles(names);
  return files;
}

async function refresh() {
  const files = await listFolder();
  remember();
  let rules;
  try {
    rules = await ask("rules");
  } catch (error) {
    // The layers stay in reach, so that a faulty one can be switched off.
    showLayers(await ask("rules", { choice: { rules: memory.choice.rules } }), files);
    throw error;
  }
  notify(rules.warnings.map(explain).join(" "));
  $("season-label").hidden = !rules.seasons.length;
  fill($("season"), [["", "none"], ...rules.seasons.map((each) => [each, each])], rules.season);
  showLayers(rules, files);
  await showCharts(rules.charts);
}

$("to-play").onclick = guarded(() => view("play"));
$("to-write").onclick = guarded(() => view("write"));
$("rules").onchange = guarded(() => {
  memory.choice = { rules: $("rules").value, season: "", layers: [] };
  return refresh();
});
$("season").onchange = guarded(() => {
  memory.choice.season = $("season").value;
  return refresh();
});
$("league-form").onsubmit = guarded(async () => {
  const { name } = await ask("league", { name: $("league-name").value });
  memory.choice = { rules: name, season: "", layers: [] };
  $("layers-menu").open = false;
  await refresh();
  notify(`Saved ${name}.`);
});
$("book-form").onsubmit = () => {
  $("book-form").elements.request.value = requestBody();
};
$("start").onclick = guarded(async () => {
  const { name, text } = await ask("start", { chart: $("chart").value });
  memory.choice.layers.push(name);
  openDraft(name, text);
  await listFolder();
  await view("write");
});
document.addEventListener("files-changed", guarded(listFolder));
document.addEventListener("click", (event) => {
  if (event.target.isConnected && !event.target.closest("#layers-menu")) $("layers-menu").open = false;
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") $("layers-menu").open = false;
});

guarded(async () => {
  recall((await ask("folder")).root);
  const writing = memory.view === "write";
  await guarded(refresh)();
  if (writing) await view("write");
})();
