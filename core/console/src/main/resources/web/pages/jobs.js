import { get } from "../api.js";
import { html, nothing } from "../html.js";
import { jobPage } from "../links.js";
import { ago } from "../parts/format.js";
import { badge, heading, loaded, meter, tags, toneOf } from "../parts/layout.js";
import { listing } from "../parts/table.js";
import { may } from "../session.js";

const sum = (items, field) => items.reduce((total, item) => total + item[field], 0);

export const isActive = (deployment) => ["running", "paused"].includes(deployment?.Status);

export const statusOf = (job) => (job.Stop && job.Status === "dead" ? "stopped" : job.Status);

function health(job) {
  const groups = Object.values(job.JobSummary.Summary);
  const wanted = ["Running", "Starting", "Queued", "Unknown"];
  // What has ended is history for a service's group that runs, but the outcome of anything else.
  const over = groups.filter((group) => job.Type.endsWith("batch") || group.Running === 0);
  const counts =
    job.Periodic || job.ParameterizedJob
      ? Object.entries(job.JobSummary.Children).map(([name, count]) => [name === "Dead" ? "ended" : name, count])
      : [...wanted.map((name) => [name, sum(groups, name)]), ...["Complete", "Failed", "Lost"].map((name) => [name, sum(over, name)])];
  const parts = counts.filter(([, count]) => count > 0).map(([name, count]) => [count, name.toLowerCase()]);
  const label = parts.map((part) => part.join(" ")).join(", ") || "none";
  return meter(parts.map(([count, name]) => [count, toneOf(name)]), sum(parts, 0), label);
}

function rollout(deployment) {
  if (!deployment) return nothing;
  if (deployment.Status !== "running") return deployment.Status === "successful" ? html`<span class="quiet">done</span>` : badge(deployment.Status);
  const groups = Object.values(deployment.TaskGroups);
  const [healthy, total] = [sum(groups, "HealthyAllocs"), sum(groups, "DesiredTotal")];
  return meter([[healthy, "good"]], total, `${healthy} of ${total} healthy`);
}

const kindOf = (job) => (job.Periodic ? "periodic" : job.ParameterizedJob ? "parameterized" : job.Type);

export const jobList = (screen, rows, ifNone) =>
  listing(screen, {
    rows,
    columns: {
      Job: (it) => html`<a href=${jobPage(it.ID, it.Namespace)}>${it.ID}</a> ${it.Namespace === "default" ? nothing : tags([it.Namespace])}`,
      Status: (it) => badge(statusOf(it)),
      Type: kindOf,
      Allocations: health,
      Deployment: (it) => rollout(it.deployment),
      Submitted: (it) => ago(it.SubmitTime),
    },
    words: (it) => [it.ID, it.Name, it.Namespace, statusOf(it), kindOf(it)],
    ifNone,
  });

async function load(signal) {
  const [all, deployments] = await Promise.all([get("/jobs?namespace=*", signal), get("/deployments?namespace=*", signal)]);
  const key = (namespace, id) => `${namespace}/${id}`;
  deployments.sort((a, b) => a.CreateIndex - b.CreateIndex);
  const latest = new Map(deployments.map((it) => [key(it.Namespace, it.JobID), it]));
  const known = new Set(all.map((job) => key(job.Namespace, job.ID)));
  // A launch is listed on its parent's page, while there is one.
  return all
    .filter((job) => !known.has(key(job.Namespace, job.ParentID)))
    .map((job) => ({ ...job, deployment: latest.get(key(job.Namespace, job.ID)) }));
}

export function jobs(screen) {
  const list = screen.watch(load, { topics: ["Job", "Allocation", "Deployment"] });
  const none = html`There are no jobs yet. <a href="/ui/run">Run one here</a>, or with <code>davit job run FILE</code>.`;
  return () => html`
    ${heading({ title: "Jobs", actions: html`<a class="button primary" href="/ui/run">${may("submit") ? "Run a job" : "Check a job file"}</a>` })}
    ${loaded(list, (rows) => jobList(screen, rows, none))}
  `;
}
