// The built-in registry. A check's output has no events, so it is polled too.
import { get, url } from "../api.js";
import { html, nothing } from "../html.js";
import { jobPage, servicePage } from "../links.js";
import { allocationLink } from "../parts/allocation-list.js";
import { CHECK_COLUMNS } from "../parts/checks.js";
import { badge, heading, loaded, section, tags } from "../parts/layout.js";
import { listing, table } from "../parts/table.js";

const REFRESH = { topics: ["Allocation", "Service"], every: 3000 };
const MOST_ASKED = 20;

export function services(screen) {
  const list = screen.watch((signal) => get("/services?namespace=*", signal), REFRESH);
  const view = (namespaces) =>
    listing(screen, {
      rows: namespaces.flatMap(({ Namespace, Services }) => Services.map((it) => ({ ...it, Namespace }))),
      columns: {
        Service: (it) => html`<a href=${servicePage(it.ServiceName, it.Namespace)}>${it.ServiceName}</a>`,
        Namespace: (it) => it.Namespace,
        Tags: (it) => tags(it.Tags),
      },
      words: (it) => [it.ServiceName, it.Namespace, ...it.Tags],
      ifNone: html`No service is registered. Those with <code>provider = "nomad"</code> appear here; Consul's are in Consul.`,
    });
  return () => html`${heading({ title: "Services" })} ${loaded(list, view)}`;
}

/** Each allocation's node has to be asked, so those that are unhealthy come first. */
async function checksOf(name, instances, signal) {
  const ids = new Set(instances.toSorted((a, b) => a.Healthy - b.Healthy).map((it) => it.AllocID));
  const ask = async (id) => Object.values(await get(url`/allocation/${id}/checks`, signal)).map((check) => ({ ...check, id }));
  const answers = await Promise.allSettled([...ids].slice(0, MOST_ASKED).map(ask));
  return answers.flatMap((answer) => answer.value ?? []).filter((check) => check.Service === name);
}

function address({ Address, Port }) {
  if (!Address) return html`<span class="quiet">none</span>`;
  return html`<span class="id">${Address.includes(":") ? `[${Address}]` : Address}${Port ? `:${Port}` : ""}</span>`;
}

export function service(screen, name) {
  const namespace = screen.query("namespace") || "default";
  const resource = screen.watch(async (signal) => {
    const instances = await get(url`/service/${name}?namespace=${namespace}&all=true`, signal);
    return { instances, checks: await checksOf(name, instances, signal) };
  }, REFRESH);
  const { Service, ...checkColumns } = CHECK_COLUMNS;
  const view = ({ instances, checks }) => html`
    ${listing(screen, {
      rows: instances,
      columns: {
        Address: address,
        Health: (it) => badge(it.Healthy ? "healthy" : "unhealthy"),
        Job: (it) => html`<a href=${jobPage(it.JobID, it.Namespace)}>${it.JobID}</a>`,
        Allocation: (it) => allocationLink(it.AllocID),
        Tags: (it) => tags(it.Tags),
      },
      words: (it) => [it.Address, it.Port, it.JobID, it.AllocID, it.Healthy ? "" : "unhealthy", ...it.Tags],
      ifNone: "No instance is registered now.",
    })}
    ${checks.length
      ? section(
          instances.length > MOST_ASKED ? `Checks of ${MOST_ASKED} instances` : "Checks",
          table(checks, { Allocation: (it) => allocationLink(it.id), ...checkColumns }),
        )
      : nothing}
  `;
  return () => html`${heading({ title: name, trail: [["Services", "/ui/services"]] })} ${loaded(resource, view)}`;
}
