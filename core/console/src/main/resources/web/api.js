// Calls to the agent's HTTP API.

const TOKEN = "davit.token";

export class ApiError extends Error {
  /** The status is 0 if no answer came. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** A template tag that makes each value one segment of a path, or one value of a query. */
export const url = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

export function setToken(secret) {
  if (secret) localStorage.setItem(TOKEN, secret);
  else localStorage.removeItem(TOKEN);
}

export const hasToken = () => localStorage.getItem(TOKEN) !== null;

export async function send(method, path, { body, signal, token = localStorage.getItem(TOKEN) } = {}) {
  const headers = token ? { "X-Nomad-Token": token } : {};
  const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  let response;
  try {
    response = await fetch(`/v1${path}`, { method, headers, body: content, signal, cache: "no-store" });
  } catch (error) {
    throw signal?.aborted ? error : new ApiError(0, "The agent does not answer.");
  }
  if (!response.ok) throw new ApiError(response.status, await response.text());
  return response;
}

async function json(method, path, options) {
  const text = await (await send(method, path, options)).text();
  return text ? JSON.parse(text) : null;
}

export const get = (path, signal) => json("GET", path, { signal });
export const put = (path, body = {}, token) => json("PUT", path, { body, token });
export const remove = (path) => json("DELETE", path);

/** The text of a reply as it comes. */
export async function* chunks(path, signal, onOpen) {
  const response = await send("GET", path, { signal });
  onOpen();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) yield part.value;
}
