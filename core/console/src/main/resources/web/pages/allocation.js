import { get, put, url } from "../api.js";
import { html, nothing } from "../html.js";
import { allocationPage, nodePage } from "../links.js";
import { button } from "../parts/actions.js";
import { allocationFrame, groupOf, taskNames, watchAllocation } from "../parts/allocation-frame.js";
import { allocationLink } from "../parts/allocation-list.js";
import { CHECK_COLUMNS } from "../parts/checks.js";
import { MEBIBYTE, ago, bytes, clock, count, megahertz } from "../parts/format.js";
import { badge, facts, section } from "../parts/layout.js";
import { plot } from "../parts/plot.js";
import { table } from "../parts/table.js";
import { timeline } from "../parts/timeline.js";
import { explanation, watchWhy } from "../parts/why.js";

const SAMPLE_MILLIS = 2000;
const MOST_SAMPLES = 90;
const NODE_PATIENCE_MILLIS = 3000;
const SIGNALS = ["SIGHUP", "SIGINT", "SIGTERM", "SIGUSR1", "SIGUSR2", "SIGQUIT", "SIGKILL"];

const EVENT_COLUMNS = {
  Time: (it) => clock(it.Time),
  Event: (it) => html`<span class="word ${it.FailsTask ? "failure" : ""}">${it.Type}</span>`,
  Message: (it) => html`<span class="output">${it.DisplayMessage}</span>`,
};

/** By task, the samples since the page was opened. The agent keeps no history. */
function watchUsage(screen, id) {
  const samples = new Map();
  let last = 0;
  const load = async (signal) => {
    if (performance.now() - last < SAMPLE_MILLIS / 2 && samples.size > 0) return;
    last = performance.now();
    const { Tasks } = await get(url`/client/allocation/${id}/stats`, signal);
    for (const [task, { ResourceUsage: { CpuStats, MemoryStats } }] of Object.entries(Tasks)) {
      const sample = { time: last, cpu: CpuStats.TotalTicks, memory: MemoryStats.RSS || MemoryStats.Usage };
      samples.set(task, [...(samples.get(task) ?? []), sample].slice(-MOST_SAMPLES));
    }
  };
  screen.watch(load, { every: SAMPLE_MILLIS });
  return samples;
}

/** The node knows more than the store, for as long as it has the allocation and answers. */
function watchHistory(screen, id) {
  const path = url`/allocation/${id}/timeline`;
  const load = (signal) => get(`/client${path}`, AbortSignal.any([signal, AbortSignal.timeout(NODE_PATIENCE_MILLIS)])).catch(() => get(path, signal));
  return screen.watch(load, { topics: ["Allocation"], every: 2000 });
}

function plots(samples, { Cpu, Memory }) {
  const span = samples.length ? (samples.at(-1).time - samples[0].time) * 1e6 : 0;
  return html`
    <div class="plots">
      ${plot("CPU", samples.map((it) => it.cpu), span, Cpu.CpuShares, megahertz)}
      ${plot("Memory", samples.map((it) => it.memory), span, Math.max(Memory.MemoryMB, Memory.MemoryMaxMB) * MEBIBYTE, bytes)}
    </div>
  `;
}

const restart = (id, task) => ({
  label: "Restart",
  ask: { title: `Restart ${task}?`, text: "It stops, and starts again on the same node." },
  work: () => put(url`/client/allocation/${id}/restart`, { TaskName: task }),
  done: `${task} is restarting.`,
});

const signal = (id, task) => ({
  label: "Signal",
  ask: {
    title: `Send a signal to ${task}?`,
    text: "A task that does not handle it may end.",
    fields: html`<label>Signal <select name="signal">${SIGNALS.map((name) => html`<option>${name}</option>`)}</select></label>`,
  },
  work: (answers) =>
    put(url`/client/allocation/${id}/signal`, { Task: task, Signal: answers.signal }).then(() => `Sent ${answers.signal} to ${task}.`),
});

const overview = (it) =>
  facts({
    ID: html`<span class="id">${it.ID}</span>`,
    Node: html`<a href=${nodePage(it.NodeID)}>${it.NodeName || it.NodeID}</a>`,
    "Job version": it.JobVersion,
    Created: ago(it.CreateTime),
    Ports: (it.AllocatedResources?.Shared.Ports ?? []).map((port) => `${port.Label} ${port.HostIP}:${port.Value}`).join(", "),
    Replaces: it.PreviousAllocation && allocationLink(it.PreviousAllocation),
    "Replaced by": it.NextAllocation && allocationLink(it.NextAllocation),
  });

export function allocation(screen, id) {
  const watch = (path, options) => screen.watch((stop) => get(path, stop), { topics: ["Allocation"], ...options });
  const resource = watchAllocation(screen, id);
  const why = watchWhy(screen, id, "*");
  const history = watchHistory(screen, id);
  const underWay = watch(url`/client/allocation/${id}/calls`, { every: 1000 });
  const checks = watch(url`/allocation/${id}/checks`, { every: 3000 });
  const usage = watchUsage(screen, id);

  const taskSection = (it) => (name) => {
    const state = it.TaskStates?.[name] ?? { State: "pending", Restarts: 0 };
    const running = state.State === "running";
    const { Calls = [], Events = [] } = history.value?.[name] ?? {};
    const calls = underWay.error ? [] : (underWay.value ?? []).filter((call) => [name, ""].includes(call.Task));
    const driver = groupOf(it)?.Tasks.find((task) => task.Name === name).Driver;
    const limits = it.AllocatedResources?.Tasks[name];
    return section(
      html`Task ${name} ${badge(state.Failed ? "failed" : state.State)} <span class="quiet">${driver} · ${count(state.Restarts, "restart")}</span>`,
      html`
        ${running && limits ? plots(usage.get(name) ?? [], limits) : nothing} ${timeline(Calls, calls, state.Restarts)}
        <div class="events" tabindex="0" role="group" aria-label="Events">${table(Events.toReversed(), EVENT_COLUMNS, "There are no events yet.")}</div>
      `,
      html`
        <a class="button" href=${allocationPage(id, url`/logs?task=${name}`)}>Logs</a>
        ${running ? [restart, signal].map((action) => button(screen, action(id, name))) : nothing}
      `,
    );
  };
  const results = () => Object.values(checks.value ?? {});
  return () =>
    allocationFrame(
      screen,
      resource,
      "Overview",
      (it) => html`
        ${explanation(why)} ${overview(it)} ${results().length ? section("Checks", table(results(), CHECK_COLUMNS)) : nothing}
        ${taskNames(it).map(taskSection(it))}
      `,
    );
}
