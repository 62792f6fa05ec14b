// Numbers and times as people read them. The API counts time in nanoseconds.
import { html } from "../html.js";

export const MEBIBYTE = 2 ** 20;

const digits = (number) => number.toLocaleString("en", { maximumFractionDigits: number < 10 ? 1 : 0 });

export const shortId = (id) => id.slice(0, 8);
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const megahertz = (number) => `${digits(number)} MHz`;

export function bytes(number) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(number, 1)) / 10));
  return `${digits(number / 1024 ** power)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

export function duration(nanos) {
  const units = [[86_400e9, "d"], [3600e9, "h"], [60e9, "min"], [1e9, "s"], [1e6, "ms"]];
  const [size, name] = units.find(([least]) => nanos >= least) ?? units.at(-1);
  const amount = size >= 60e9 ? Math.floor(nanos / size) : nanos / size;
  return amount < 0.1 ? "< 0.1 ms" : `${digits(amount)} ${name}`;
}

const dateOf = (time) => new Date(typeof time === "number" ? time / 1e6 : time);
const stamped = (date, text) => html`<time datetime=${date.toISOString()} title=${date.toLocaleString()}>${text}</time>`;

export function ago(time) {
  const age = Date.now() - dateOf(time);
  return stamped(dateOf(time), age < 60_000 ? "just now" : `${duration(age * 1e6)} ago`);
}

export function clock(time) {
  const date = dateOf(time);
  const today = date.toDateString() === new Date().toDateString();
  return stamped(date, today ? date.toLocaleTimeString() : date.toLocaleString());
}
