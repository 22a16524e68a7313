import { BASES } from "../situation.js";
import { html } from "../vendor/libraries.js";

/**
 * The field. `names` has a name, or "", for each man who is on it. With `onBase`, the bases are buttons.
 * @param {{names: Record<string, string>, onBase?: (base: string) => void}} props
 */
export function Diamond({ names, onBase }) {
  /** @param {string} base */
  const bag = (base) =>
    onBase
      ? html`<button class="bag ${base}" aria-label="Runner on ${base}" aria-pressed=${base in names} onClick=${() => onBase(base)}></button>`
      : html`<span class="bag ${base} ${base in names ? "taken" : ""}"></span>`;
  /** @param {string} who */
  const man = (who) => names[who] && html`<span key=${who + names[who]} class="man ${who}"><span class="unseen">${who}: </span>${names[who]}</span>`;
  return html`
    <div class="diamond">
      <svg viewBox="0 0 300 200" aria-hidden="true">
        <path class="outfield" d="M150 196 8 62Q150-58 292 62z" />
        <path class="mown" d="M150 196 62 26 92 14zM150 196 130 4h40zM150 196 208 14l30 12z" />
        <path class="dirt" d="M150 192 60 106Q150-14 240 106z" />
        <path class="infield" d="M150 166 96 114 150 62 204 114z" />
        <path class="chalk" d="M150 180 18 54M150 180 282 54" />
        <circle class="dirt" cx="150" cy="116" r="10" />
        <circle class="dirt" cx="150" cy="178" r="16" />
        <path class="plate" d="M144 172h12v7l-6 6-6-6z" />
      </svg>
      ${BASES.map(bag)}${[...BASES, "batter", "P"].map(man)}
    </div>
  `;
}

/** @param {{outs: number}} props */
export const Outs = ({ outs }) => html`
  <span class="outs">${[1, 2, 3].map((out) => html`<i class=${out <= outs ? "lit" : ""}></i>`)} ${outs} out</span>
`;
