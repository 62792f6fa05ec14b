// The pieces that most pages are made of.
import { url } from "../api.js";
import { html, nothing } from "../html.js";

const TONES = {
  good: ["running", "ready", "healthy", "active", "successful", "success", "schedulable"],
  waiting: ["pending", "starting", "queued", "waiting", "deploying", "draining", "paused", "degraded", "ineligible", "unknown", "disconnected"],
  bad: ["failed", "failure", "lost", "down", "unhealthy", "rejected", "unavailable"],
};

export const toneOf = (word) => Object.keys(TONES).find((tone) => TONES[tone].includes(word)) ?? "idle";

export const badge = (word) => html`<span class="badge ${toneOf(word)}">${word}</span>`;
export const tags = (words) => words.map((word) => html`<span class="tag">${word}</span> `);
export const problem = (message) => html`<p class="problem" role="alert">${message}</p>`;
export const empty = (message) => html`<p class="empty">${message}</p>`;

/** Shows a watched resource. What was loaded stays through a failure, unless it is gone. */
export function loaded({ value, error }, view) {
  if (error && (value === undefined || error.status === 404)) return problem(error.message);
  if (value === undefined) return html`<p class="empty" aria-busy="true">Loading…</p>`;
  return html`${error?.status ? problem(error.message) : nothing}${view(value)}`;
}

/** Like `loaded`, for a whole page. The id may be a short one, or one of another namespace, which its list can find. */
export function loadedPage(resource, list, id, view) {
  if (resource.error?.status !== 404) return loaded(resource, view);
  const address = `/ui/${list.toLowerCase()}`;
  return html`
    ${heading({ title: "Not found", trail: [[list, address]] })}
    ${empty(html`<code>${id}</code> is not here, and may have been removed. <a href=${address + url`?filter=${id}`}>Search the ${list.toLowerCase()}</a> for it.`)}
  `;
}

/** The trail is pairs of a title and an address. */
export const heading = ({ title, status, trail = [], actions = nothing }) => html`
  ${trail.length
    ? html`<nav class="trail" aria-label="Breadcrumb">${trail.map(([text, href]) => html`<a href=${href}>${text}</a>`)}</nav>`
    : nothing}
  <div class="heading">
    <h1>${title}</h1>
    ${status ? badge(status) : nothing}
    <span class="actions">${actions}</span>
  </div>
`;

export const tabs = (current, entries) => html`
  <nav class="tabs" aria-label="Views">
    ${Object.entries(entries).map(
      ([title, href]) => html`<a href=${href} aria-current=${title === current ? "page" : nothing}>${title}</a>`,
    )}
  </nav>
`;

export const section = (title, content, actions = nothing) => html`
  <section>
    <div class="heading">
      <h2>${title}</h2>
      <span class="actions">${actions}</span>
    </div>
    ${content}
  </section>
`;

/** Leaves out those with no value. */
export const facts = (entries) => html`
  <dl class="facts">
    ${Object.entries(entries)
      .filter(([, value]) => value !== "" && value !== undefined)
      .map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
  </dl>
`;

/** A bar of parts, each an amount and a tone. Its label says the same in words. */
export const meter = (parts, total, label) => html`
  <span class="meter">
    <span class="track" aria-hidden="true">
      ${parts
        .filter(([amount]) => amount > 0)
        .map(([amount, tone]) => html`<i class=${tone} .style=${`width: ${(100 * amount) / total}%`}></i>`)}
    </span>
    <span>${label}</span>
  </span>
`;
