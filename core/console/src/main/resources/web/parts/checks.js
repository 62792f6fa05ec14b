// The results of health checks.
import { html } from "../html.js";
import { ago } from "./format.js";
import { badge } from "./layout.js";

export const CHECK_COLUMNS = {
  Check: (it) => it.Check,
  Service: (it) => it.Service,
  Status: (it) => badge(it.Status),
  Output: (it) => html`<span class="output">${it.Output}</span>`,
  Checked: (it) => (it.Timestamp ? ago(it.Timestamp * 1e9) : ""),
};
