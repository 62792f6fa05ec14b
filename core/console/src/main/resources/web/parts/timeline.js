// Each start of a task, with a bar for every hook and for the driver.
import { html, nothing } from "../html.js";
import { clock, duration } from "./format.js";
import { empty } from "./layout.js";

const STARTING = ["prerun", "prestart", "launch", "poststart"];

function row(call, began, span) {
  const tone = call.Error || call.Failed ? "bad" : call.live ? "waiting" : call.Phase === "launch" ? "good" : "accent";
  const remark = call.Error ? "failing" : call.live ? "blocks now" : call.Failed ? "failed" : "";
  const place = `margin-left: ${(100 * (call.Began - began)) / span}%; width: ${(100 * call.Took) / span}%`;
  return html`
    <tr class=${call.live ? "blocking" : call.Failed ? "failure" : nothing}>
      <th scope="row">${call.Plugin} <span class="quiet">${call.Phase}</span></th>
      <td class="quiet bundle">${call.Bundle}</td>
      <td class="lane" aria-hidden="true"><i class=${tone} .style=${place}></i></td>
      <td class="took">${remark ? html`<b>${remark}</b> · ` : nothing}${duration(call.Took)}</td>
    </tr>
    ${call.Error ? html`<tr><td colspan="4" class="failure">${call.Error}</td></tr>` : nothing}
  `;
}

function start([number, calls], index) {
  const began = calls[0].Began;
  const span = Math.max(1, ...calls.map((call) => call.Began - began + call.Took));
  return html`
    <details class="timeline" ?open=${index === 0}>
      <summary>Start ${number + 1} <span class="quiet">at ${clock(began)} · ${duration(span)}</span></summary>
      <table>${calls.map((call) => row(call, began, span))}</table>
    </details>
  `;
}

/** Takes the calls that have ended and those under way, which belong to the start after so many restarts. */
export function timeline(ended, underWay, restarts) {
  const live = underWay.map((call) => ({ ...call, Start: restarts, live: true }));
  const calls = [...ended.filter((call) => STARTING.includes(call.Phase)), ...live].sort((a, b) => a.Began - b.Began);
  const starts = [...Map.groupBy(calls, (call) => call.Start)].sort(([a], [b]) => b - a);
  return starts.length ? starts.map(start) : empty("No hook has run yet.");
}
