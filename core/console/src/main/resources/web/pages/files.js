// An allocation's folder.
import { get, send, url } from "../api.js";
import { html, nothing } from "../html.js";
import { allocationPage } from "../links.js";
import { allocationFrame, watchAllocation } from "../parts/allocation-frame.js";
import { ago, bytes } from "../parts/format.js";
import { empty, loaded } from "../parts/layout.js";
import { listing } from "../parts/table.js";
import { may } from "../session.js";

const SHOWN_BYTES = 512 * 1024;

async function load(id, path, signal) {
  const route = (verb) => url`/client/fs/${verb}/${id}?path=${"/" + path}`;
  const file = await get(route("stat"), signal);
  if (file.IsDir) {
    const entries = await get(route("ls"), signal);
    return { entries: entries.sort((a, b) => b.IsDir - a.IsDir || a.Name.localeCompare(b.Name)) };
  }
  const text = may("submit") ? await (await send("GET", `${route("readat")}&limit=${SHOWN_BYTES}`, { signal })).text() : null;
  return { file, text };
}

function content({ file, text }) {
  if (text === null) return empty("Reading a file needs the role submit, since templates write secrets here.");
  if (text === "") return empty("The file is empty.");
  if (text.includes("\0")) return empty(html`This file of ${bytes(file.Size)} is not text. <code>davit alloc fs</code> fetches it.`);
  return html`
    ${file.Size > SHOWN_BYTES ? html`<p class="quiet">The first ${bytes(SHOWN_BYTES)} of ${bytes(file.Size)}.</p>` : nothing}
    <pre class="log" tabindex="0" aria-label="File">${text}</pre>
  `;
}

export function files(screen, id) {
  const resource = watchAllocation(screen, id);
  const names = screen.query("path").split("/").filter(Boolean);
  const found = screen.watch((signal) => load(id, names.join("/"), signal), { every: 5000 });
  const link = (text, path) => html`<a href=${allocationPage(id, url`/files?path=${path.join("/")}`)}>${text}</a>`;
  const folder = (rows) =>
    listing(screen, {
      rows,
      columns: {
        Name: (it) => link(it.IsDir ? `${it.Name}/` : it.Name, [...names, it.Name]),
        Size: (it) => (it.IsDir ? "" : bytes(it.Size)),
        Mode: (it) => html`<span class="id">${it.FileMode}</span>`,
        Changed: (it) => ago(it.ModTime),
      },
      words: (it) => [it.Name],
      ifNone: "The folder is empty.",
    });
  return () =>
    allocationFrame(
      screen,
      resource,
      "Files",
      () => html`
        <nav class="trail path" aria-label="Path">${link("allocation", [])}${names.map((name, index) => link(name, names.slice(0, index + 1)))}</nav>
        ${loaded(found, (it) => (it.entries ? folder(it.entries) : content(it)))}
      `,
    );
}
