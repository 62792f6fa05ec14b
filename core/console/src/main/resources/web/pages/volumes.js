// CSI volumes and their claims, which have no events of their own, and the nodes' host volumes.
import { get, url } from "../api.js";
import { html, nothing } from "../html.js";
import { jobPage, nodePage, volumePage } from "../links.js";
import { allocationLink } from "../parts/allocation-list.js";
import { bytes } from "../parts/format.js";
import { badge, facts, heading, loaded, loadedPage, section, tags } from "../parts/layout.js";
import { listing, table } from "../parts/table.js";

const REFRESH = { topics: ["Allocation"], every: 3000 };

const statusOf = (it) => (it.Schedulable ? "schedulable" : "unavailable");

const HOST_COLUMNS = {
  Volume: (it) => html`${it.name} ${it.ReadOnly ? tags(["read-only"]) : nothing}`,
  Node: (it) => html`<a href=${nodePage(it.node.ID)}>${it.node.Name}</a>`,
  Path: (it) => html`<span class="id">${it.Path}</span>`,
};

export function volumes(screen) {
  const list = screen.watch((signal) => get("/volumes?type=csi&namespace=*", signal), REFRESH);
  const nodes = screen.watch((signal) => get("/nodes", signal), { topics: ["Node"] });
  const csi = (rows) =>
    listing(screen, {
      rows,
      columns: {
        Volume: (it) => html`<a href=${volumePage(it.ID, it.Namespace)}>${it.ID}</a> ${it.Namespace === "default" ? nothing : tags([it.Namespace])}`,
        Status: (it) => badge(statusOf(it)),
        Plugin: (it) => it.PluginID,
        Claims: (it) => [it.CurrentWriters && `${it.CurrentWriters} writing`, it.CurrentReaders && `${it.CurrentReaders} reading`].filter(Boolean).join(", ") || "none",
      },
      words: (it) => [it.ID, it.Name, it.Namespace, it.PluginID, statusOf(it)],
      ifNone: html`There are none. <code>davit volume create</code> and <code>register</code> add one.`,
    });
  const onHosts = (all) => all.flatMap((node) => Object.entries(node.HostVolumes ?? {}).map(([name, it]) => ({ ...it, name, node })));
  const none = html`There are none. A <code>host_volume</code> block in an agent's configuration adds one.`;
  return () => html`
    ${heading({ title: "Volumes" })} ${section("CSI volumes", loaded(list, csi))}
    ${section("Host volumes", loaded(nodes, (all) => table(onHosts(all), HOST_COLUMNS, none)))}
  `;
}

export function volume(screen, id) {
  const namespace = screen.query("namespace") || "default";
  const resource = screen.watch((signal) => get(url`/volume/csi/${id}?namespace=${namespace}`, signal), REFRESH);
  const claimColumns = {
    Allocation: (it) => allocationLink(it.AllocationID),
    Node: (it) => html`<a class="id" href=${nodePage(it.NodeID)}>${it.NodeID.slice(0, 8)}</a>`,
    Job: (it) => html`<a href=${jobPage(it.JobID, namespace)}>${it.JobID}</a>`,
    Access: (it) => (it.ReadOnly ? "reads" : "writes"),
    State: (it) => it.State,
  };
  const view = (it) => html`
    ${heading({ title: it.ID, status: statusOf(it), trail: [["Volumes", "/ui/volumes"]] })}
    ${facts({
      Plugin: it.PluginID,
      "External ID": it.ExternalID,
      Namespace: it.Namespace,
      Capacity: it.Capacity ? bytes(it.Capacity) : "",
      "Access mode": it.AccessMode,
      Attachment: it.AttachmentMode,
    })}
    ${section("Claims", table(it.Claims ?? [], claimColumns, "Nothing claims it."))}
  `;
  return () => loadedPage(resource, "Volumes", id, view);
}
