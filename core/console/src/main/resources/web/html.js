// Templates put every value in as text, whatever it holds.
export { html, svg, render, nothing } from "./lit/lit-html.js";
