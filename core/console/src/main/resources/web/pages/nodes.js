import { get, put, url } from "../api.js";
import { html, nothing } from "../html.js";
import { nodePage } from "../links.js";
import { button } from "../parts/actions.js";
import { allocationList, inOrder } from "../parts/allocation-list.js";
import { MEBIBYTE, bytes, clock, megahertz } from "../parts/format.js";
import { badge, facts, heading, loaded, loadedPage, meter, section } from "../parts/layout.js";
import { listing, table } from "../parts/table.js";

const TOPICS = { topics: ["Node", "Allocation"] };

const statusOf = (it) => (it.Status !== "ready" ? it.Status : it.Drain ? "draining" : it.SchedulingEligibility === "eligible" ? "ready" : "ineligible");

function share(used, capacity, format) {
  return meter([[Math.min(used, capacity), used > 0.9 * capacity ? "waiting" : "accent"]], capacity, `${format(used)} of ${format(capacity)}`);
}

const offered = (node, kind, field) => node.NodeResources[kind][field] - node.ReservedResources[kind][field];
const cpu = (it) => share(it.Allocated.CpuShares, offered(it, "Cpu", "CpuShares"), megahertz);
const memory = (it) => share(it.Allocated.MemoryMB * MEBIBYTE, offered(it, "Memory", "MemoryMB") * MEBIBYTE, bytes);
const disk = (it) => share(it.Allocated.DiskMB * MEBIBYTE, offered(it, "Disk", "DiskMB") * MEBIBYTE, bytes);
const drivers = (it) => Object.keys(it.Drivers).filter((name) => it.Drivers[name].Healthy).sort();

export function nodes(screen) {
  const list = screen.watch((signal) => get("/nodes", signal), TOPICS);
  const view = (rows) =>
    listing(screen, {
      rows: rows.sort((a, b) => a.Name.localeCompare(b.Name)),
      columns: {
        Node: (it) => html`<a href=${nodePage(it.ID)}>${it.Name}</a>`,
        Status: (it) => badge(statusOf(it)),
        Datacenter: (it) => it.Datacenter,
        "CPU allocated": cpu,
        "Memory allocated": memory,
        Drivers: (it) => drivers(it).join(", "),
      },
      words: (it) => [it.ID, it.Name, it.Address, it.Datacenter, it.NodePool, statusOf(it), ...drivers(it)],
      ifNone: "No node has registered yet.",
    });
  return () => html`${heading({ title: "Nodes" })} ${loaded(list, view)}`;
}

function actions(node) {
  const eligible = node.SchedulingEligibility === "eligible";
  const drain = {
    label: "Drain",
    style: "danger",
    ask: {
      title: `Drain ${node.Name}?`,
      text: "Its allocations move to other nodes, and it takes no new ones. What is left at the deadline is stopped.",
      fields: html`
        <label>Deadline, in minutes <input name="minutes" type="number" min="1" max="100000" value="60" required /></label>
        <label><input name="system" type="checkbox" /> Leave system jobs running</label>
      `,
    },
    work: ({ minutes, system }) => put(url`/node/${node.ID}/drain`, { DrainSpec: { Deadline: minutes * 60e9, IgnoreSystemJobs: Boolean(system) } }),
    done: `${node.Name} is draining.`,
  };
  const cancel = { label: "Cancel the drain", work: () => put(url`/node/${node.ID}/drain`, { MarkEligible: true }), done: "The drain is cancelled." };
  const toggle = {
    label: eligible ? "Mark ineligible" : "Mark eligible",
    work: () => put(url`/node/${node.ID}/eligibility`, { Eligibility: eligible ? "ineligible" : "eligible" }),
    done: eligible ? `${node.Name} takes no new allocations.` : `${node.Name} takes allocations again.`,
  };
  return (node.Drain ? [cancel] : [toggle, drain]).map((action) => ({ ...action, role: "admin" }));
}

const DRIVER_COLUMNS = {
  Driver: ([name]) => name,
  Status: ([, it]) => badge(it.Healthy ? "healthy" : "unavailable"),
  Reason: ([, it]) => html`<span class="output">${it.Healthy ? "" : it.HealthDescription}</span>`,
};

const pairs = (title, values) => html`
  <details>
    <summary>${title}</summary>
    ${table(Object.entries(values).sort(), { Name: ([name]) => name, Value: ([, value]) => html`<span class="output">${value}</span>` }, "There are none.")}
  </details>
`;

export function node(screen, id) {
  const resource = screen.watch((signal) => get(url`/node/${id}`, signal), TOPICS);
  const filter = `NodeID == ${JSON.stringify(id)}`;
  const placed = screen.watch((signal) => get(url`/allocations?namespace=*&task_states=false&filter=${filter}`, signal).then(inOrder), TOPICS);
  const view = (it) => html`
    ${heading({
      title: it.Name,
      status: statusOf(it),
      trail: [["Nodes", "/ui/nodes"]],
      actions: html`<a class="button" href=${url`/ui/bundles?node=${id}`}>Bundles</a>${actions(it).map((action) => button(screen, action))}`,
    })}
    ${facts({
      ID: html`<span class="id">${it.ID}</span>`,
      Address: it.Address,
      Datacenter: it.Datacenter,
      Pool: it.NodePool,
      Class: it.NodeClass,
      "Drain deadline": it.DrainStrategy?.Deadline ? clock(it.DrainStrategy.ForceDeadline) : "",
    })}
    ${facts({ "CPU allocated": cpu(it), "Memory allocated": memory(it), "Disk allocated": disk(it) })}
    ${section("Allocations", loaded(placed, (rows) => allocationList(screen, rows, "Nothing is placed here.")))}
    ${section("Drivers", table(Object.entries(it.Drivers).sort(), DRIVER_COLUMNS, "It has no driver."))}
    ${it.Events.length ? section("Events", table(it.Events.toReversed(), { Time: (event) => clock(event.Timestamp), Message: (event) => event.Message })) : nothing}
    ${section("Details", html`${pairs("Attributes", it.Attributes)} ${pairs("Meta", it.Meta)}`)}
  `;
  return () => loadedPage(resource, "Nodes", id, view);
}
