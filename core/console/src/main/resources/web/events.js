// Follows the agent's event stream, and tells the page which topics have changed.
import { chunks } from "./api.js";
import { pause } from "./time.js";

const RETRY_MILLIS = 2000;
/** The agent writes every ten seconds. A link that is cut, or an agent that hangs, gives no other sign. */
const SILENCE_MILLIS = 25_000;

export const EVERY_TOPIC = "*";

/** Fires "change", with a set of topics, and "connection" when `connected` has changed. */
export const events = Object.assign(new EventTarget(), { connected: true });

function announce(topics) {
  events.dispatchEvent(new CustomEvent("change", { detail: new Set(topics) }));
}

function setConnected(connected) {
  if (events.connected === connected) return;
  events.connected = connected;
  events.dispatchEvent(new Event("connection"));
}

async function read(signal) {
  const onOpen = () => {
    setConnected(true);
    // Anything may have happened while nobody listened.
    announce([EVERY_TOPIC]);
  };
  const silence = new AbortController();
  const wait = () => setTimeout(() => silence.abort(), SILENCE_MILLIS);
  let timer = wait();
  let rest = "";
  for await (const chunk of chunks("/event/stream?namespace=*", AbortSignal.any([signal, silence.signal]), onOpen)) {
    clearTimeout(timer);
    timer = wait();
    const lines = (rest + chunk).split("\n");
    rest = lines.pop();
    announce(lines.flatMap((line) => JSON.parse(line).Events ?? []).map((event) => event.Topic));
  }
}

/** Goes on until the signal, or until the token is refused. */
export async function followEvents(signal, onRefusal) {
  while (!signal.aborted) {
    const error = await read(signal).catch((failure) => failure);
    if (signal.aborted) return;
    if (error?.status === 403) return onRefusal();
    setConnected(false);
    await pause(RETRY_MILLIS);
  }
}
