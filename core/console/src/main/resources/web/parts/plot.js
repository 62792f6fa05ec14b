// A measure over the last minutes, against its limit.
import { html, nothing, svg } from "../html.js";
import { duration } from "./format.js";

const WIDTH = 100;
const HEIGHT = 100;

/** The oldest sample comes first, and is as old as the span. A limit of zero is none. */
export function plot(title, samples, span, limit, format) {
  const top = 1.1 * Math.max(limit, ...samples, 1);
  const y = (value) => HEIGHT - (HEIGHT * value) / top;
  const drawn = samples.length === 1 ? [samples[0], samples[0]] : samples;
  const points = drawn.map((value, index) => `${(WIDTH * index) / (drawn.length - 1)},${y(value)}`).join(" ");
  const words = samples.length ? format(samples.at(-1)) + (limit ? ` of ${format(limit)}` : "") : "not measured yet";
  return html`
    <figure class="plot">
      <figcaption>${title} <span class="quiet">${words}</span></figcaption>
      <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label="${title}: ${words}">
        <polygon points="0,${HEIGHT} ${points} ${WIDTH},${HEIGHT}" />
        <polyline points=${points} />
        ${limit ? svg`<line x1="0" x2=${WIDTH} y1=${y(limit)} y2=${y(limit)} />` : nothing}
      </svg>
      <div class="axis"><span>${span ? `${duration(span)} ago` : ""}</span><span>now</span></div>
    </figure>
  `;
}
