import { get } from "../api.js";
import { html } from "../html.js";
import { allocationList, inOrder } from "../parts/allocation-list.js";
import { heading, loaded } from "../parts/layout.js";

export function allocations(screen) {
  const list = screen.watch((signal) => get("/allocations?namespace=*&task_states=false", signal).then(inOrder), {
    topics: ["Allocation"],
  });
  const none = html`There are no allocations. They appear once a <a href="/ui/jobs">job</a> is placed on a node.`;
  return () => html`${heading({ title: "Allocations" })} ${loaded(list, (rows) => allocationList(screen, rows, none))}`;
}
