// How two versions of a job differ.
import { html, nothing } from "../html.js";
import { empty } from "./layout.js";

const SIGNS = { Added: "+", Deleted: "−", Edited: "~" };

const changed = (items) => (items ?? []).filter((item) => item.Type !== "None");

function values(field) {
  if (field.Type === "Added") return html`<ins>${field.New}</ins>`;
  if (field.Type === "Deleted") return html`<del>${field.Old}</del>`;
  return html`<del>${field.Old}</del> → <ins>${field.New}</ins>`;
}

const line = (item, content, inner = nothing) => html`
  <li>
    <span class="sign ${item.Type.toLowerCase()}" title=${item.Type}>${SIGNS[item.Type]}</span>${content}
    ${item.Annotations?.length ? html`<span class="quiet">(${item.Annotations.join(", ")})</span>` : nothing} ${inner}
  </li>
`;

const block = (kind) => (item) => line(item, html`${kind}<b>${item.Name}</b>`, contents(item));

const contents = (item) => html`
  <ul>
    ${changed(item.Fields).map((field) => line(field, html`${field.Name}: ${values(field)}`))}
    ${changed(item.Objects).map(block(""))} ${changed(item.TaskGroups).map(block("group "))}
    ${changed(item.Tasks).map(block("task "))}
  </ul>
`;

export const diff = (job) => (job.Type === "None" ? empty("Nothing differs.") : html`<div class="diff">${contents(job)}</div>`);
