// A list of allocations: the live ones first, and then by age.
import { html, nothing } from "../html.js";
import { allocationPage, nodePage } from "../links.js";
import { ago, shortId } from "./format.js";
import { badge, tags } from "./layout.js";
import { listing } from "./table.js";

export const isLive = (allocation) => ["pending", "running", "unknown"].includes(allocation.ClientStatus);

export const inOrder = (allocations) => allocations.sort((a, b) => isLive(b) - isLive(a) || b.CreateIndex - a.CreateIndex);

export const allocationLink = (id) => html`<a class="id" href=${allocationPage(id)}>${shortId(id)}</a>`;

function marks(allocation) {
  const { Canary, Healthy } = allocation.DeploymentStatus ?? {};
  const stopping = isLive(allocation) && allocation.DesiredStatus !== "run";
  return [Canary && "canary", Healthy === false && "unhealthy", stopping && "stopping"].filter(Boolean);
}

const COLUMNS = {
  ID: (it) => allocationLink(it.ID),
  Name: (it) => html`<span class="name">${it.Name}</span> ${it.Namespace === "default" ? nothing : tags([it.Namespace])}`,
  Status: (it) => html`${badge(it.ClientStatus)} ${tags(marks(it))}`,
  Version: (it) => it.JobVersion,
  Node: (it) => html`<a class="word" href=${nodePage(it.NodeID)}>${it.NodeName || shortId(it.NodeID)}</a>`,
  Changed: (it) => ago(it.ModifyTime),
};

export const allocationList = (screen, rows, ifNone) =>
  listing(screen, {
    rows,
    columns: COLUMNS,
    words: (it) => [it.ID, it.Name, it.Namespace, it.ClientStatus, it.NodeName, ...marks(it)],
    ifNone,
  });
