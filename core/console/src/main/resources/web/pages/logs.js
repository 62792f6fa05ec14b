// A task's output as it comes. A search reads all that the node has kept, and then goes on.
import { chunks, url } from "../api.js";
import { html, nothing } from "../html.js";
import { allocationFrame, taskNames, watchAllocation } from "../parts/allocation-frame.js";
import { count } from "../parts/format.js";
import { empty } from "../parts/layout.js";
import { Lines, MOST_LINES } from "../parts/lines.js";
import { pause } from "../time.js";

const TAIL_BYTES = 256 * 1024;
const DRAW_MILLIS = 150;
const RETRY_MILLIS = 1000;

/** Reads one log, from anew after any break, until it is closed. */
class Reading {
  #controller = new AbortController();
  problem = "";

  constructor(id, { task, stream, search }, onChange) {
    const from = search ? "origin=start" : `origin=end&offset=${TAIL_BYTES}`;
    this.lines = new Lines(search);
    this.#follow(url`/client/fs/logs/${id}?task=${task}&type=${stream}&follow=true&plain=true&` + from, search, onChange);
  }

  close() {
    this.#controller.abort();
  }

  async #follow(path, search, onChange) {
    const { signal } = this.#controller;
    while (!signal.aborted) {
      const lines = new Lines(search);
      let rested = performance.now();
      try {
        for await (const chunk of chunks(path, signal, () => this.#begin(lines, onChange))) {
          lines.add(chunk);
          onChange();
          // Chunks that are already here would otherwise keep the page from its user.
          if (performance.now() - rested > 30) rested = await pause(0).then(() => performance.now());
        }
      } catch (error) {
        this.problem = error.message;
        onChange();
      }
      await pause(RETRY_MILLIS);
    }
  }

  #begin(lines, onChange) {
    Object.assign(this, { lines, problem: "" });
    onChange();
  }
}

function highlighted(text, search) {
  if (!search) return text;
  const pattern = new RegExp(`(${search.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i");
  const mark = (line) => line.split(pattern).map((part, index) => (index % 2 ? html`<mark>${part}</mark>` : part));
  // A letter may match a hundred thousand times, which is too many marks.
  return text.split(pattern, 20_000).length < 20_000 ? mark(text) : text;
}

export function logs(screen, id) {
  const resource = watchAllocation(screen, id);
  let reading = null;
  let chosen = "";
  let timer = 0;
  let atEnd = true;
  const onChange = () => {
    timer ||= setTimeout(() => {
      timer = 0;
      screen.redraw();
      requestAnimationFrame(() => atEnd && document.querySelector(".log")?.scrollTo({ top: 1e9 }));
    }, DRAW_MILLIS);
  };
  const close = () => {
    reading?.close();
    chosen = "";
  };
  // A browser has few connections to one host, so a hidden tab gives its stream up.
  document.addEventListener("visibilitychange", () => (document.hidden ? close() : screen.redraw()), { signal: screen.signal });
  screen.signal.addEventListener("abort", close);

  function read(choice) {
    if (chosen === JSON.stringify(choice)) return;
    close();
    chosen = JSON.stringify(choice);
    atEnd = true;
    reading = new Reading(id, choice, onChange);
  }
  const select = (label, name, options, current) => html`
    <label>${label}
      <select @change=${(event) => screen.setQuery({ [name]: event.target.value })}>
        ${options.map((option) => html`<option value=${option} ?selected=${option === current}>${option}</option>`)}
      </select>
    </label>
  `;
  const onSearch = (event) => {
    event.preventDefault();
    screen.setQuery({ filter: new FormData(event.target).get("search") });
  };
  const onScroll = ({ target }) => (atEnd = target.scrollHeight - target.scrollTop - target.clientHeight < 30);

  function view(allocation) {
    const tasks = taskNames(allocation);
    const choice = { task: screen.query("task") || tasks[0], stream: screen.query("stream") || "stdout", search: screen.query("filter") };
    read(choice);
    const lines = reading.lines.all();
    const found = Math.max(reading.lines.total, lines.length);
    return html`
      <form class="toolbar" role="search" @submit=${onSearch}>
        ${select("Task", "task", tasks, choice.task)} ${select("Stream", "stream", ["stdout", "stderr"], choice.stream)}
        <input name="search" type="search" aria-label="Search the log" placeholder="Search the whole log" value=${choice.search}
          @input=${({ target }) => target.value || screen.setQuery({ filter: "" })} />
        <button>Search</button>
        <span class="quiet" role="status">
          ${choice.search ? count(found, "matching line") : nothing} ${found > MOST_LINES ? `(the last ${count(MOST_LINES, "line")})` : nothing}
        </span>
      </form>
      ${reading.problem ? html`<p class="why waiting">${reading.problem}</p>` : nothing}
      ${lines.length
        ? html`<pre class="log" tabindex="0" aria-label="Log" @scroll=${onScroll}>${highlighted(lines.join("\n"), choice.search)}</pre>`
        : empty(choice.search ? "No line matches so far." : `The task has written nothing to ${choice.stream} so far.`)}
    `;
  }
  return () => allocationFrame(screen, resource, "Logs", view);
}
