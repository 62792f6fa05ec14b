// The heading and tabs that an allocation's pages share.
import { get, put, url } from "../api.js";
import { html, nothing } from "../html.js";
import { allocationPage, jobPage } from "../links.js";
import { button } from "./actions.js";
import { isLive } from "./allocation-list.js";
import { heading, loadedPage, tabs } from "./layout.js";

export const groupOf = (allocation) => allocation.Job?.TaskGroups.find((group) => group.Name === allocation.TaskGroup);

export const taskNames = (allocation) => groupOf(allocation)?.Tasks.map((task) => task.Name) ?? Object.keys(allocation.TaskStates ?? {});

export const watchAllocation = (screen, id) =>
  Object.assign(screen.watch((signal) => get(url`/allocation/${id}`, signal), { topics: ["Allocation"] }), { id });

const stop = (allocation) => ({
  label: "Replace",
  style: "danger",
  ask: { title: `Replace ${allocation.Name}?`, text: "Its tasks stop, and a new allocation takes its place." },
  work: () => put(url`/allocation/${allocation.ID}/stop`),
  done: "The allocation is being replaced.",
});

export const allocationFrame = (screen, resource, tab, view) =>
  loadedPage(
    resource,
    "Allocations",
    resource.id,
    (it) => html`
      ${heading({
        title: it.Name,
        status: it.ClientStatus,
        trail: [["Jobs", "/ui/jobs"], [it.JobID, jobPage(it.JobID, it.Namespace)]],
        actions: isLive(it) && it.DesiredStatus === "run" ? button(screen, stop(it)) : nothing,
      })}
      ${tabs(tab, { Overview: allocationPage(it.ID), Logs: allocationPage(it.ID, "/logs"), Files: allocationPage(it.ID, "/files") })}
      ${view(it)}
    `,
  );
