// Tables. The columns are an object of titles, each with the function that gives a row's cell.
import { html, nothing } from "../html.js";
import { empty } from "./layout.js";

const PAGE_ROWS = 50;

export function table(rows, columns, ifNone = "") {
  if (rows.length === 0) return empty(ifNone);
  return html`
    <div class="table">
      <table>
        <thead>
          <tr>${Object.keys(columns).map((title) => html`<th scope="col">${title}</th>`)}</tr>
        </thead>
        <tbody>
          ${rows.map((row) => html`<tr>${Object.entries(columns).map(([title, cell]) => html`<td data-title=${title}><div>${cell(row)}</div></td>`)}</tr>`)}
        </tbody>
      </table>
    </div>
  `;
}

function pager(screen, page, total) {
  const first = page * PAGE_ROWS;
  const last = Math.min(first + PAGE_ROWS, total);
  const turn = (title, to, possible) =>
    html`<button ?disabled=${!possible} @click=${() => screen.setQuery({ page: to ? to + 1 : "" })}>${title}</button>`;
  return html`
    <div class="pager">
      <span class="quiet">${first + 1}–${last} of ${total.toLocaleString("en")}</span>
      ${turn("Previous", page - 1, page > 0)} ${turn("Next", page + 1, last < total)}
    </div>
  `;
}

/** A table of any length, with a filter over each row's `words`, and one page at a time. */
export function listing(screen, { rows, columns, words, ifNone }) {
  if (rows.length === 0) return empty(ifNone);
  const filter = screen.query("filter");
  const wanted = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const found = rows.filter((row) => {
    const text = words(row).join(" ").toLowerCase();
    return wanted.every((word) => text.includes(word));
  });
  const lastPage = Math.ceil(found.length / PAGE_ROWS) - 1;
  const page = Math.max(0, Math.min((parseInt(screen.query("page")) || 1) - 1, lastPage));
  const onInput = (event) => screen.setQuery({ filter: event.target.value, page: "" });
  return html`
    ${rows.length > 10 || filter
      ? html`<input class="filter" type="search" aria-label="Filter" placeholder="Filter" value=${filter} @input=${onInput} />`
      : nothing}
    ${table(found.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS), columns, "Nothing matches the filter.")}
    ${lastPage > 0 ? pager(screen, page, found.length) : nothing}
  `;
}
