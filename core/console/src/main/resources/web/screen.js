// What a page is given for as long as it is shown.
import { EVERY_TOPIC, events } from "./events.js";
import { pause, visible } from "./time.js";

const LEAST_REST_MILLIS = 200;

export class Screen {
  #controller = new AbortController();
  #reloads = [];

  constructor(redraw) {
    this.redraw = redraw;
    this.signal = this.#controller.signal;
  }

  close() {
    this.#controller.abort();
  }

  query(name) {
    return new URLSearchParams(location.search).get(name) ?? "";
  }

  /** Keeps some of the page's state in its address, without adding to the history. */
  setQuery(changes) {
    const address = new URL(location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    history.replaceState(null, "", address);
    this.redraw();
  }

  /** Takes a file that is dropped anywhere on the page, which the browser would leave the page for. */
  onDrop(take) {
    const handle = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") take(event.dataTransfer.files[0]);
    };
    for (const type of ["dragover", "drop"]) addEventListener(type, handle, { signal: this.signal });
  }

  reload() {
    this.#reloads.forEach((reload) => reload());
  }

  /**
   * Gives `{value, error}`, loaded anew after an event of the `topics`, and `every` so many
   * milliseconds for what has no events. A slow load rests longer, so a busy cluster cannot swamp it.
   */
  watch(load, { topics = [], every = 0 }) {
    const resource = { value: undefined, error: null };
    let stale = false;
    let loading = false;
    const reload = async () => {
      stale = true;
      if (loading) return;
      loading = true;
      while (stale && !this.signal.aborted) {
        await visible();
        stale = false;
        const began = performance.now();
        await load(this.signal).then(
          (value) => Object.assign(resource, { value, error: null }),
          (error) => Object.assign(resource, { error }),
        );
        this.redraw();
        await pause(Math.max(LEAST_REST_MILLIS, 3 * (performance.now() - began)));
      }
      loading = false;
    };
    const concerns = (changed) => changed.has(EVERY_TOPIC) || topics.some((topic) => changed.has(topic));
    events.addEventListener("change", (event) => concerns(event.detail) && reload(), { signal: this.signal });
    if (every) {
      const timer = setInterval(reload, every);
      this.signal.addEventListener("abort", () => clearInterval(timer));
    }
    this.#reloads.push(reload);
    reload();
    return resource;
  }
}
