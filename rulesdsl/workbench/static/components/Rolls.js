/** @import { Roll } from "../shapes.js" */

import { html } from "../vendor/libraries.js";
import { plain } from "../words.js";

/** @param {{rolls: Roll[]}} props */
export const Rolls = ({ rolls }) => rolls.map(({ dice, face }) => html`<span class="die"><b>${face}</b><small>${plain(dice)}</small></span>`);
