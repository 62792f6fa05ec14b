// Which page an address shows. A page takes a screen and the path's variable, and gives a view.
import { html } from "./html.js";
import { allocation } from "./pages/allocation.js";
import { allocations } from "./pages/allocations.js";
import { bundles } from "./pages/bundles.js";
import { files } from "./pages/files.js";
import { job, versions } from "./pages/job.js";
import { jobs } from "./pages/jobs.js";
import { logs } from "./pages/logs.js";
import { node, nodes } from "./pages/nodes.js";
import { run } from "./pages/run.js";
import { service, services } from "./pages/services.js";
import { volume, volumes } from "./pages/volumes.js";

export const SECTIONS = ["Jobs", "Allocations", "Nodes", "Services", "Volumes", "Bundles"];

const PAGES = {
  jobs,
  "jobs/*": job,
  "jobs/*/versions": versions,
  run,
  allocations,
  "allocations/*": allocation,
  "allocations/*/logs": logs,
  "allocations/*/files": files,
  nodes,
  "nodes/*": node,
  services,
  "services/*": service,
  volumes,
  "volumes/*": volume,
  bundles,
};

const missing = () => () => html`
  <h1>No such page</h1>
  <p><a href="/ui/jobs">See the jobs</a>, or choose a section above.</p>
`;

/** Opens the page at the present address. */
export function openPage(screen) {
  const [first = "jobs", id, ...rest] = location.pathname.split("/").filter(Boolean).slice(1);
  // "nomad ui" calls nodes so.
  const section = first === "clients" ? "nodes" : first;
  const key = [section, ...(id ? ["*"] : []), ...rest].join("/");
  const page = Object.hasOwn(PAGES, key) ? PAGES[key] : missing;
  return { section: section === "run" ? "jobs" : section, view: page(screen, decodeURIComponent(id ?? "")) };
}
