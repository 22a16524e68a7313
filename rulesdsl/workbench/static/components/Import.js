import { takeFiles } from "../sheets.js";
import { action, state, update } from "../store.js";
import { html } from "../vendor/libraries.js";
import { valueOf } from "../words.js";
import { FileButton } from "./controls.js";
import { Reading } from "./Reading.js";

export function Import() {
  const read = action(async () => {
    await takeFiles([new File([state.pasted], "pasted.txt")]);
    update({ pasted: "" });
  });
  return html`
    <div class="stack imports">
      ${state.sheets.map((sheet) => html`<${Reading} key=${sheet.id} sheet=${sheet} />`)}
      <form class="panel stack" onSubmit=${read}>
        <h2>Import ${state.sheets.length ? "another" : "a"} chart</h2>
        <p>Drop files anywhere on this page, choose them, or paste a table. You will see how each is read, and can correct that, before anything is imported.</p>
        <label>Paste a table<textarea class="mono" rows="6" required spellcheck=${false} value=${state.pasted} placeholder=${"2d6\tWeather\n2-4\tRain\n5-12\tSun"}
          onInput=${(/** @type {Event} */ event) => update({ pasted: valueOf(event) })}></textarea></label>
        <div class="bar"><button class="primary">Read it</button><${FileButton} label="Choose files" multiple onFiles=${takeFiles} /></div>
        <p class="quiet">Spreadsheets (.xlsx, .xls, .ods, .csv, .tsv), web pages, Markdown, text and Foundry tables are read. A rules file opens as it is.</p>
      </form>
    </div>
  `;
}
