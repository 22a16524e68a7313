import { ask, site } from "../backend.js";
import { isLeague, own } from "../choice.js";
import { discard, documentOf, open, save, saveAs, typed } from "../documents.js";
import { action, inquire, state, update } from "../store.js";
import { linkTo } from "../transfer.js";
import { html, useEffect } from "../vendor/libraries.js";
import { Select, once } from "./controls.js";

/** @param {string} name */
async function tidy(name) {
  const old = documentOf(name)?.text;
  const { text } = await ask("tidy", { name, text: old });
  if (documentOf(name)?.text === old && text !== old) typed(name, text);
}

/** The title is what the book and the League screen call a house rule. @param {string} name @param {string} old */
async function retitle(name, old) {
  const title = await inquire({ title: "Give it a title", text: "What the rule does, in a few words", yes: "Use it", typed: old });
  const before = documentOf(name)?.text;
  const { text } = title ? await ask("retitled", { name, text: before, title }) : { text: before };
  if (documentOf(name)?.text === before && text !== before) typed(name, text);
}

/** @param {string} name */
async function share(name) {
  const link = await linkTo({ name, files: await ask("share", { ...own(), name, text: documentOf(name)?.text }) });
  const title = "Share it as a proposal";
  if ((await inquire({ title, text: "This link carries the whole text. Whoever opens it keeps his own drafts.", yes: "Copy the link", typed: link })) === null) return;
  const text = await navigator.clipboard?.writeText(link).then(() => "The link is copied.", () => "");
  update({ notice: { text: text || "The browser would not copy it. Select the link, and copy it yourself." } });
}

/** Which file is open, and what can be done with it. A house rule has a `title`. @param {{name: string, title?: string}} props */
export function FileBar({ name, title }) {
  const saving = action(() => save(name));
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      if (!(event.ctrlKey || event.metaKey) || event.key !== "s" || state.dialog) return;
      event.preventDefault();
      if (!event.repeat) action(save)(state.file);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const names = [...new Set([...Object.keys(state.stamps), ...Object.keys(state.drafts), name].filter(Boolean))].sort();
  const isDraft = name in state.drafts;
  const [unsaved, saved] = site ? ["Your draft, kept in this browser", "The league's own"] : ["Not saved", "Saved"];
  return html`
    <div class="bar">
      <${Select} label="File" value=${name} options=${[["", "A new house rule"], ...names.map((each) => [each, each in state.drafts ? `${each} •` : each])]} onChange=${action(open)} />
      ${name && html`<span class="status ${isDraft ? "unsaved" : ""}" role="status">${isDraft ? unsaved : saved}</span>`}
    </div>
    ${name && html`
      <div class="bar tools">
        <button class="primary" onClick=${once(saving)}>${site ? "Download" : "Save"}</button>
        ${site && html`<button onClick=${action(() => share(name))}>Share</button>`}
        <button onClick=${action(() => saveAs(name))}>${site ? "Keep as" : "Save as"}</button>
        <button disabled=${!isDraft} onClick=${action(() => discard(name))}>Discard</button>
        ${title !== undefined && html`<button onClick=${action(() => retitle(name, title))}>Title</button>`}
        ${!isLeague(name) && state.desk === "text" && html`<button onClick=${action(() => tidy(name))}>Tidy</button>`}
      </div>`}
  `;
}
