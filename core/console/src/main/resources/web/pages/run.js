// Submits a job file, after a plan.
import { put, url } from "../api.js";
import { html, nothing } from "../html.js";
import { jobPage, navigate } from "../links.js";
import { button } from "../parts/actions.js";
import { diff } from "../parts/diff.js";
import { heading, problem, section } from "../parts/layout.js";
import { table } from "../parts/table.js";
import { may } from "../session.js";

const MISTAKE = /^input\.hcl:(\d+):\d+: (error|warning): (.*)$/gm;
const UPDATES = { Place: "to place", Stop: "to stop", DestructiveUpdate: "to replace", InPlaceUpdate: "to update in place", Canary: "canaries", Ignore: "unchanged" };

/** Outlasts the page, so that a look at another loses no work. */
const draft = { text: "", variables: "" };

async function check() {
  const job = await put("/jobs/parse", { JobHCL: draft.text, Variables: draft.variables, Canonicalize: true, Validate: true });
  const plan = may("submit") ? await put(url`/job/${job.ID}/plan?namespace=${job.Namespace}`, { Job: job, Diff: true }) : null;
  return { job, plan };
}

function failure(message) {
  const mistakes = [...message.matchAll(MISTAKE)].map(([, line, severity, text]) => ({ line: Number(line), severity, text }));
  return { mistakes, message: mistakes.some((it) => it.severity === "error") ? "" : message };
}

function selectLine(number) {
  const area = document.getElementById("job-file");
  const lines = draft.text.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
}

function editor(mistakes, onInput) {
  const lines = draft.text.split("\n");
  const marked = new Map(mistakes.map((it) => [it.line, it.severity]));
  const numbers = Array.from({ length: Math.max(lines.length, 14) }, (_, index) => index + 1);
  return html`
    <div class="editor">
      <div class="gutter" aria-hidden="true">${numbers.map((number) => html`<div class=${marked.get(number) ?? nothing}>${number}</div>`)}</div>
      <textarea id="job-file" aria-label="Job file" aria-invalid=${mistakes.length > 0} wrap="off" spellcheck="false"
        placeholder='job "example" { … }' rows=${numbers.length + 1} .value=${draft.text} @input=${onInput}></textarea>
    </div>
  `;
}

const mistakeLine = (it) => html`<li><button class="plain" @click=${() => selectLine(it.line)}>Line ${it.line}</button> ${it.text}</li>`;

function planSection(screen, { job, plan }) {
  if (!plan) return html`<p class="why good" role="status">The file is valid. Planning and running it need the role submit.</p>`;
  const submit = {
    label: "Run",
    style: "primary",
    // The index holds it to what was planned.
    work: () =>
      put(url`/jobs?namespace=${job.Namespace}`, { Job: job, EnforceIndex: true, JobModifyIndex: plan.JobModifyIndex }).then(() =>
        navigate(jobPage(job.ID, job.Namespace)),
      ),
    done: `${job.ID} is submitted.`,
  };
  const effects = (counts) => Object.entries(UPDATES).filter(([key]) => counts[key]).map(([key, words]) => `${counts[key]} ${words}`);
  const unplaced = Object.entries(plan.FailedTGAllocs ?? {}).map(([group, it]) => `Group "${group}" would wait: ${it.Reasons.join("; ")}`);
  return section(
    `Plan for ${job.ID}`,
    html`
      ${[...unplaced, plan.Warnings].filter(Boolean).map((text) => html`<p class="why waiting">${text}</p>`)}
      ${table(
        Object.entries(plan.Annotations.DesiredTGUpdates),
        { Group: ([name]) => name, Allocations: ([, counts]) => effects(counts).join(", ") || "none" },
        "No allocation changes now.",
      )}
      ${plan.Diff.Type === "Added" ? nothing : diff(plan.Diff)}
    `,
    button(screen, submit),
  );
}

export function run(screen) {
  let outcome = {};
  let edits = 0;
  const edit = (changes) => {
    Object.assign(draft, changes);
    edits++;
    outcome = { mistakes: outcome.mistakes };
    screen.redraw();
  };
  const onPlan = async () => {
    const asked = edits;
    const result = await check().catch((error) => failure(error.message));
    if (asked === edits) outcome = result;
    screen.redraw();
    requestAnimationFrame(() => document.getElementById("outcome")?.scrollIntoView({ block: "nearest" }));
  };
  const open = async (file) => edit({ text: (await file.text()).replaceAll("\r\n", "\n") });
  // Emptied, so that the same file can be opened again once it has been mended.
  const onFile = ({ target }) => open(target.files[0]).then(() => (target.value = ""));
  screen.onDrop(open);
  return () => html`
    ${heading({
      title: "Run a job",
      trail: [["Jobs", "/ui/jobs"]],
      actions: html`<label class="button">Open a file… <input class="hidden" type="file" @change=${onFile} /></label>`,
    })}
    ${editor(outcome.mistakes ?? [], (event) => edit({ text: event.target.value }))}
    <details>
      <summary>Variables</summary>
      <textarea class="variables" aria-label="Variables" rows="4" spellcheck="false" placeholder='name = "value"'
        .value=${draft.variables} @input=${(event) => edit({ variables: event.target.value })}></textarea>
    </details>
    <p><button class=${outcome.job ? nothing : "primary"} ?disabled=${!draft.text.trim()} @click=${onPlan}>${may("submit") ? "Plan" : "Check"}</button></p>
    <div id="outcome">
      ${outcome.mistakes?.length ? html`<ul class="problem mistakes" role="alert">${outcome.mistakes.map(mistakeLine)}</ul>` : nothing}
      ${outcome.message ? problem(outcome.message) : nothing} ${outcome.job ? planSection(screen, outcome) : nothing}
    </div>
  `;
}
