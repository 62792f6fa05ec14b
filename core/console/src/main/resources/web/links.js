// The addresses of pages.
import { url } from "./api.js";

const inNamespace = (namespace) => (namespace === "default" ? "" : url`?namespace=${namespace}`);

export const jobPage = (id, namespace, tab = "") => url`/ui/jobs/${id}` + tab + inNamespace(namespace);
export const allocationPage = (id, tab = "") => url`/ui/allocations/${id}` + tab;
export const nodePage = (id) => url`/ui/nodes/${id}`;
export const servicePage = (name, namespace) => url`/ui/services/${name}` + inNamespace(namespace);
export const volumePage = (id, namespace) => url`/ui/volumes/${id}` + inNamespace(namespace);

export function navigate(address) {
  history.pushState(null, "", address);
  dispatchEvent(new Event("popstate"));
}
