// A measure over the last minutes, against its limit.
import { html, nothing, svg } from "../html.js";

export const MOST_SAMPLES = 90;
const HEIGHT = 100;

/** The oldest sample comes first. A limit of zero is none. */
export function plot(title, samples, limit, format) {
  const top = 1.1 * Math.max(limit, ...samples, 1);
  const y = (value) => HEIGHT - (HEIGHT * value) / top;
  const points = samples.map((value, index) => `${index},${y(value)}`).join(" ");
  const words = samples.length ? format(samples.at(-1)) + (limit ? ` of ${format(limit)}` : "") : "not measured yet";
  return html`
    <figure class="plot">
      <figcaption>${title} <span class="quiet">${words}</span></figcaption>
      <svg viewBox="0 0 ${MOST_SAMPLES - 1} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label="${title}: ${words}">
        <polygon points="0,${HEIGHT} ${points} ${Math.max(0, samples.length - 1)},${HEIGHT}" />
        <polyline points=${samples.length === 1 ? `${points} ${points}` : points} />
        ${limit ? svg`<line x1="0" x2=${MOST_SAMPLES} y1=${y(limit)} y2=${y(limit)} />` : nothing}
      </svg>
    </figure>
  `;
}
