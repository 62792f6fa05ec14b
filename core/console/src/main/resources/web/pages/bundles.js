// One node's bundles. They have no events, so they are polled.
import { get, put, remove, url } from "../api.js";
import { html, nothing } from "../html.js";
import { allocationPage, navigate } from "../links.js";
import { button, notify, perform } from "../parts/actions.js";
import { count } from "../parts/format.js";
import { badge, heading, loaded, section, tags } from "../parts/layout.js";
import { table } from "../parts/table.js";
import { may, session } from "../session.js";

const MOST_TASKS = 50;

const outcome = (bundle) => `${bundle.SymbolicName} ${bundle.Version} is ${bundle.State.toLowerCase()}.`;

const changes = (bundle, onNode) => ({
  rollBack: {
    label: "Roll back",
    role: "admin",
    ask: { title: `Roll ${bundle.SymbolicName} back?`, text: "The version that ran before takes over. Tasks keep running." },
    work: () => put(url`/bundle/${bundle.SymbolicName}/rollback` + onNode).then(outcome),
  },
  remove: {
    label: "Remove",
    role: "admin",
    style: "danger",
    ask: { title: `Remove ${bundle.File}?`, text: "The file leaves the deploy folder. A built-in bundle of its name comes back." },
    work: () => remove(url`/bundle/${bundle.File}` + onNode),
    done: `Removed ${bundle.File}.`,
  },
});

function users(bundle, plugins) {
  const all = plugins.filter((plugin) => plugin.Bundle === bundle.SymbolicName).flatMap((plugin) => plugin.Tasks);
  const tasks = [...new Map(all.map((it) => [`${it.AllocID}/${it.Task}`, it])).values()];
  if (tasks.length === 0) return html`<span class="quiet">none</span>`;
  return html`
    <details>
      <summary>${count(tasks.length, "task")}</summary>
      ${tasks.slice(0, MOST_TASKS).map((it) => html`<div><a href=${allocationPage(it.AllocID)}>${it.AllocName} ${it.Task}</a></div>`)}
      ${tasks.length > MOST_TASKS ? `and ${tasks.length - MOST_TASKS} more` : nothing}
    </details>
  `;
}

const order = (title, plugins, kind) => html`
  <div>
    <h3>${title}</h3>
    <ol>
      ${plugins
        .filter((it) => it.Kinds.includes(kind) && it.Running)
        .map((it) => html`<li>${it.Name} <span class="tag" title="Its stage">${it.Stage}</span></li>`)}
    </ol>
  </div>
`;

function inventory(screen, onNode, [all, plugins]) {
  const runs = (it) => ["ACTIVE", "STOPPED"].includes(it.State);
  const troubled = all.filter((it) => !runs(it));
  const isCore = (it) => it.Origin === "core";
  const name = (it) => html`${it.SymbolicName}${it.Error ? html`<div class="failure output">${it.Error}</div>` : nothing}`;
  const state = (it) => badge(it.State.toLowerCase());
  const actions = (it) => html`<span class="actions">${Object.values(changes(it, onNode)).map((change) => button(screen, change))}</span>`;
  return html`
    ${troubled.length
      ? section(
          "Files that do not run",
          table(troubled, {
            File: (it) => it.File,
            State: state,
            Reason: (it) => html`<span class="output">${it.Error}</span>`,
            Actions: (it) => button(screen, changes(it, onNode).remove),
          }),
        )
      : nothing}
    ${section(
      "Plugins",
      table(all.filter((it) => runs(it) && !isCore(it)), {
        Bundle: name,
        Version: (it) => it.Version,
        State: state,
        Provides: (it) => html`<div class="wrap">${tags(it.Provides)}</div>`,
        "Used by": (it) => users(it, plugins),
        Origin: (it) => (it.Origin === "deployed" ? actions(it) : html`<span class="quiet">built in</span>`),
      }),
    )}
    ${section("Order of hooks", html`<div class="orders">${order("Around an allocation", plugins, "allocation hook")}${order("Around a task", plugins, "task hook")}</div>`)}
    <details>
      <summary>Core bundles, which change only with a restart</summary>
      ${table(all.filter(isCore), { Bundle: name, Version: (it) => it.Version, State: state })}
    </details>
  `;
}

export function bundles(screen) {
  const nodeId = screen.query("node") || session.nodeId;
  const onNode = url`?node_id=${nodeId}`;
  const nodes = screen.watch((signal) => get("/nodes", signal), { topics: ["Node"] });
  const lists = screen.watch((signal) => Promise.all([get(`/bundles${onNode}`, signal), get(`/agent/plugins${onNode}`, signal)]), {
    topics: ["Node", "Allocation"],
    every: 3000,
  });
  const deploy = (file) =>
    may("admin")
      ? perform(screen, {
          label: "Deploy",
          ask: { title: `Deploy ${file.name}?`, text: "Its code runs as the agent's user. It replaces a bundle of the same name, and tasks keep running." },
          work: () => put(`/bundles${onNode}`, file).then(outcome),
        })
      : notify("Deploying needs the role admin.", true);
  const onChoice = ({ target }) => deploy(target.files[0]).then(() => (target.value = ""));
  screen.onDrop(deploy);
  const nodeChoice = (all) => html`
    <label>Node
      <select @change=${({ target }) => navigate(url`/ui/bundles?node=${target.value}`)}>
        ${all.map((it) => html`<option value=${it.ID} ?selected=${it.ID === nodeId}>${it.Name}</option>`)}
      </select>
    </label>
  `;
  return () => html`
    ${heading({ title: "Bundles", actions: nodes.value?.length > 1 ? nodeChoice(nodes.value) : nothing })}
    ${may("admin")
      ? html`<label class="drop">Drop a jar on this page to deploy it, or <u>choose one</u>. <input class="hidden" type="file" accept=".jar" @change=${onChoice} /></label>`
      : nothing}
    ${loaded(lists, (both) => inventory(screen, onNode, both))}
  `;
}
