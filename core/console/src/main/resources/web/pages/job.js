import { get, put, remove, url } from "../api.js";
import { html, nothing } from "../html.js";
import { jobPage, navigate } from "../links.js";
import { button } from "../parts/actions.js";
import { allocationList, inOrder } from "../parts/allocation-list.js";
import { diff } from "../parts/diff.js";
import { ago } from "../parts/format.js";
import { badge, empty, facts, heading, loaded, loadedPage, meter, section, tabs, tags } from "../parts/layout.js";
import { table } from "../parts/table.js";
import { explanation, watchWhy } from "../parts/why.js";
import { isActive, jobList, statusOf } from "./jobs.js";

/** One job, for the pages about it. */
class Subject {
  constructor(screen, id) {
    this.screen = screen;
    this.id = id;
    this.namespace = screen.query("namespace") || "default";
    this.job = this.watch("", ["Job"]);
  }

  path(route, query = "") {
    return url`/job/${this.id}` + route + url`?namespace=${this.namespace}` + query;
  }

  watch(route, topics, query = "") {
    return this.screen.watch((signal) => get(this.path(route, query), signal), { topics });
  }

  ending(job) {
    const stop = {
      label: "Stop",
      ask: { title: `Stop ${job.ID}?`, text: "All its tasks stop. You can start it again from its versions." },
      work: () => remove(this.path("")),
      done: `${job.ID} is stopping.`,
    };
    const purge = {
      label: "Purge",
      ask: { title: `Purge ${job.ID}?`, text: "Its versions, allocations and logs are removed for good." },
      work: () => remove(this.path("", "&purge=true")).then(() => navigate("/ui/jobs")),
      done: `${job.ID} is purged.`,
    };
    return button(this.screen, { ...(job.Status === "dead" ? purge : stop), style: "danger" });
  }

  frame(tab, view) {
    const page = (rest) => jobPage(this.id, this.namespace, rest);
    const parent = (job) => (job.ParentID ? [[job.ParentID, jobPage(job.ParentID, job.Namespace)]] : []);
    return loadedPage(
      this.job,
      "Jobs",
      this.id,
      (job) => html`
        ${heading({ title: job.ID, status: statusOf(job), trail: [["Jobs", "/ui/jobs"], ...parent(job)], actions: this.ending(job) })}
        ${tabs(tab, { Overview: page(""), Versions: page("/versions") })} ${view(job)}
      `,
    );
  }
}

const PROGRESS_COLUMNS = {
  Group: ([name]) => name,
  Progress: ([, it]) =>
    meter(
      [[it.HealthyAllocs, "good"], [it.UnhealthyAllocs, "bad"], [it.PlacedAllocs - it.HealthyAllocs - it.UnhealthyAllocs, "waiting"]],
      Math.max(it.DesiredTotal, it.PlacedAllocs),
      `${it.HealthyAllocs} of ${it.DesiredTotal} healthy${it.UnhealthyAllocs ? `, ${it.UnhealthyAllocs} unhealthy` : ""}`,
    ),
  Canaries: ([, it]) => (it.DesiredCanaries ? `${it.PlacedCanaries?.length ?? 0} of ${it.DesiredCanaries}${it.Promoted ? ", promoted" : ""}` : "none"),
  "On failure": ([, it]) => (it.AutoRevert ? "reverts" : "stops"),
};

function deploymentSection(screen, deployment) {
  const groups = Object.entries(deployment.TaskGroups);
  const steer = (verb, body) => put(url`/deployment/${verb}/${deployment.ID}?namespace=${deployment.Namespace}`, body);
  const promote = {
    label: "Promote",
    style: "primary",
    ask: { title: "Promote the canaries?", text: "The other allocations are then replaced with this version." },
    work: () => steer("promote", { All: true }),
    done: "The canaries are promoted.",
  };
  const fail = {
    label: "Fail",
    style: "danger",
    ask: { title: "Fail this deployment?", text: "It places nothing more, and reverts if the job says so." },
    work: () => steer("fail"),
    done: "The deployment has been failed.",
  };
  const hasCanaries = groups.some(([, it]) => it.DesiredCanaries > 0 && !it.Promoted);
  const actions = isActive(deployment) ? [...(hasCanaries ? [promote] : []), fail] : [];
  return section(
    `Deployment of version ${deployment.JobVersion}`,
    html`<p>${badge(deployment.Status)} ${deployment.StatusDescription}</p>${table(groups, PROGRESS_COLUMNS)}`,
    actions.map((action) => button(screen, action)),
  );
}

export function job(screen, id) {
  const subject = new Subject(screen, id);
  const why = watchWhy(screen, id, subject.namespace);
  const deployment = subject.watch("/deployment", ["Deployment"]);
  const placed = subject.watch("/allocations", ["Allocation"]);
  const launches = screen.watch((signal) => get(url`/jobs?namespace=${subject.namespace}&prefix=${id + "/"}`, signal), { topics: ["Job"] });
  const members = (it) =>
    (it.Periodic || it.ParameterizedJob) && !it.ParentID
      ? section("Launches", loaded(launches, (rows) => jobList(screen, rows.filter((row) => row.ParentID === id), "It has not been launched yet.")))
      : section("Allocations", loaded(placed, (rows) => allocationList(screen, inOrder(rows), "None has been placed.")));
  const meta = (it) => Object.entries(it.Meta ?? {});
  return () =>
    subject.frame(
      "Overview",
      (it) => html`
        ${explanation(why)}
        ${facts({
          Type: it.Type,
          Version: it.Version,
          Namespace: it.Namespace,
          "Node pool": it.NodePool,
          Datacenters: it.Datacenters.join(", "),
          Priority: it.Priority,
          Submitted: ago(it.SubmitTime),
        })}
        ${deployment.value ? deploymentSection(screen, deployment.value) : nothing} ${members(it)}
        ${meta(it).length ? section("Meta", table(meta(it), { Key: ([key]) => key, Value: ([, value]) => value })) : nothing}
      `,
    );
}

export function versions(screen, id) {
  const subject = new Subject(screen, id);
  const history = subject.watch("/versions", ["Job", "Deployment"], "&diffs=true");
  const revert = (version, latest) => ({
    label: "Revert to this",
    ask: { title: `Revert to version ${version.Version}?`, text: "It is submitted again, as a new version." },
    work: () => put(subject.path("/revert"), { JobID: id, JobVersion: version.Version, EnforcePriorVersion: latest.Version }),
    done: `Reverted to version ${version.Version}.`,
  });
  const entry = ({ Versions, Diffs }) => (version, index) =>
    section(
      html`Version ${version.Version} ${tags([index === 0 && "current", version.Stable && "stable", version.Stop && "stopped"].filter(Boolean))}
        <span class="quiet">${ago(version.SubmitTime)}</span>`,
      Diffs?.[index] ? diff(Diffs[index]) : empty("The earliest version that is kept."),
      index === 0 ? nothing : button(screen, revert(version, Versions[0])),
    );
  return () => subject.frame("Versions", () => loaded(history, (all) => all.Versions.map(entry(all))));
}
