// The Play view: a situation on the diamond, the chart, its odds, and the plays made.

import { $, ask, el, fill, guarded, memory, notify, plain, remember } from "./page.js";

const BASES = ["first", "second", "third"];
let state = { outs: 0, runs: 0, first: { name: "Runner 1" } };
let args = {};
let men = 1;
let latest = 0;
const history = [];

const spell = (value) => (value === null ? "none" : value === true ? "yes" : value === false ? "no" : plain(value));
const newMan = (role) => ({ name: `${role} ${++men}` });

function control(input) {
  const { key, choices, value } = input;
  const field = choices.length ? el("select") : el("input", { value: value ?? "" });
  if (choices.length) fill(field, choices.map((each, index) => [String(index), spell(each)]), String(choices.indexOf(value)));
  field.dataset.key = key;
  field.onchange = guarded(() => {
    const chosen = choices.length ? choices[field.value] : field.value;
    const [head, rating] = key.split(".");
    if (input.argument) args[key] = chosen;
    else if (rating) state[head] = { ...state[head], [rating]: chosen };
    else state[head] = chosen;
    return refresh();
  });
  return el("label", {}, plain(input.label.replace(".", " · ")), field);
}

// Each runner keeps his token from play to play, so that the browser slides it to his new base.
function drawDiamond() {
  const tokens = new Map([...$("runners").children].map((token) => [token.title, token]));
  for (const base of ["batter", ...BASES]) {
    const name = state[base]?.name;
    if (base !== "batter") document.querySelector(`.base[data-base=${base}]`).ariaPressed = Boolean(state[base]);
    if (!name) continue;
    const token = tokens.get(name) ?? $("runners").appendChild(el("span", { title: name }, name.split(" ").pop()));
    token.dataset.base = base;
    tokens.delete(name);
  }
  tokens.forEach((token) => token.remove());
  $("outs").replaceChildren("Outs ", ...[1, 2, 3].map((out) => el("i", { className: out <= state.outs ? "lit" : "" })));
  $("outs").ariaLabel = `Outs: ${state.outs}. Press to change`;
  $("runs").textContent = state.runs;
  $("undo").disabled = !history.length;
}

function lightRows() {
  const play = history.at(-1)?.play;
  for (const row of $("printed").querySelectorAll("tr[data-line]")) {
    const read = (step) => step.file === row.dataset.file && step.line === Number(row.dataset.line);
    row.classList.toggle("lit", play?.chart === $("chart").value && play.trace.some(read));
  }
}

function oddsBar({ result, share, chance, percent }) {
  const bar = el("i");
  bar.style.width = `${share * 100}%`;
  return el("div", { className: "odd" }, el("span", {}, plain(result)), el("span", { className: "track" }, bar), el("b", {}, percent), el("small", {}, chance));
}

async function update() {
  const mine = ++latest;
  state.batter ??= newMan("Batter");
  drawDiamond();
  const shown = await ask("chart", { chart: $("chart").value, state, args });
  if (mine !== latest) return;
  ({ state, args } = shown);
  const focused = document.activeElement.dataset.key;
  $("ballpark").hidden = !shown.baseball;
  $("inputs").replaceChildren(...shown.inputs.map(control));
  [...$("inputs").querySelectorAll("[data-key]")].find((field) => field.dataset.key === focused)?.focus();
  // The server's template has escaped every word of the user's.
  $("printed").innerHTML = shown.html;
  $("odds").replaceChildren(...(shown.refusal ? [el("p", { className: "refusal" }, `Not in this situation: ${shown.refusal}.`)] : shown.odds.map(oddsBar)));
  $("summary").textContent = Object.entries(shown.summary).map((pair) => pair.join(" ")).join(" · ");
  $("roll").ariaDisabled = Boolean(shown.refusal);
  lightRows();
}

let updating;
const refresh = () => (updating = update());

export async function showCharts(charts) {
  fill($("chart"), charts.map(({ name, title }) => [name, title || plain(name)]), memory.chart ?? "steal_second");
  if (charts.length) await refresh();
}

function tell() {
  $("told").replaceChildren(
    ...history.toReversed().map(({ play }) => el("li", {}, ...play.rolls.map((roll) => el("kbd", {}, spell(roll))), ` ${play.text} `, el("small", {}, play.picture))),
  );
}

$("chart").onchange = guarded(() => {
  memory.chart = $("chart").value;
  args = {};
  remember();
  return refresh();
});
$("roll-form").onsubmit = guarded(async () => {
  await updating;
  const play = await ask("roll", { chart: $("chart").value, state, args, dice: $("dice").value });
  history.push({ state, play });
  state = play.state;
  $("dice").value = "";
  notify("");
  tell();
  await refresh();
});
$("undo").onclick = guarded(() => {
  state = history.pop().state;
  tell();
  return refresh();
});
$("outs").onclick = guarded(() => {
  state.outs = state.outs < 2 ? state.outs + 1 : 0;
  return refresh();
});
$("clear").onclick = guarded(() => {
  state = { ...state, outs: 0, first: null, second: null, third: null };
  return refresh();
});
for (const button of document.querySelectorAll(".base")) {
  button.onclick = guarded(() => {
    state[button.dataset.base] = state[button.dataset.base] ? null : newMan("Runner");
    return refresh();
  });
}
