// What "davit why" says.
import { get, url } from "../api.js";
import { html, nothing } from "../html.js";
import { allocationPage } from "../links.js";
import { shortId } from "./format.js";

/** It is polled too, since a hook that waits makes no event. */
export const watchWhy = (screen, name, namespace) =>
  screen.watch((signal) => get(url`/why/${name}?namespace=${namespace}`, signal), {
    topics: ["Job", "Allocation", "Deployment", "Evaluation"],
    every: 3000,
  });

const reason = (why) => (item) => html`
  <li>
    ${why.Kind === "job" && item.AllocID
      ? html`<a class="id" href=${allocationPage(item.AllocID)}>${shortId(item.AllocID)}</a>`
      : nothing}
    ${item.Message} ${item.Stderr.length ? html`<pre>${item.Stderr.join("\n")}</pre>` : nothing}
  </li>
`;

export function explanation({ value: why }) {
  if (!why) return nothing;
  const tone = why.Status === "failed" ? "bad" : why.Reasons.length ? "waiting" : "idle";
  return html`
    <div class="why ${tone}">
      <p>${why.Summary}</p>
      ${why.Reasons.length ? html`<ul>${why.Reasons.map(reason(why))}</ul>` : nothing}
    </div>
  `;
}
