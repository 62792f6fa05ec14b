// The frame around every page.
import { events, followEvents } from "./events.js";
import { html, nothing, render } from "./html.js";
import { navigate } from "./links.js";
import { signInPage } from "./pages/sign-in.js";
import { SECTIONS, openPage } from "./routes.js";
import { Screen } from "./screen.js";
import { followLink, identify, session, signOut } from "./session.js";
import { pause } from "./time.js";

const AGE_PERIOD_MILLIS = 15_000;
const RETRY_MILLIS = 2000;

const app = document.getElementById("app");
let screen = null;
let page = null;
let listening = null;
let drawing = false;

const sectionLink = (title) => {
  const name = title.toLowerCase();
  return html`<a href="/ui/${name}" aria-current=${page.section === name ? "page" : nothing}>${title}</a>`;
};

const account = () => html`
  <span class="account">
    <span class="quiet" title="What your token may do">${session.role}</span>
    <button class="plain" @click=${signOut}>Sign out</button>
  </span>
`;

const frame = () => html`
  <a class="skip" href="#content">Skip to content</a>
  <header class="top">
    <a class="brand" href="/ui/jobs"><img src="/ui/assets/logo.svg" alt="" />Davit</a>
    ${session.role ? html`<nav aria-label="Sections">${SECTIONS.map(sectionLink)}</nav>` : nothing}
    ${session.role && session.hasTokens ? account() : nothing}
  </header>
  ${events.connected || !session.role
    ? nothing
    : html`<p class="offline" role="alert">The agent does not answer, so this may be out of date. Trying again…</p>`}
  <main id="content" tabindex="-1">${page.view()}</main>
`;

function draw() {
  drawing = false;
  render(frame(), app);
  document.title = [app.querySelector("h1")?.textContent.trim(), "Davit"].filter(Boolean).join(" · ");
}

function redraw() {
  if (!drawing) requestAnimationFrame(draw);
  drawing = true;
}

function show(open) {
  screen?.close();
  screen = new Screen(redraw);
  page = open(screen);
  // Pages share templates, and would otherwise inherit each other's typed text.
  render(nothing, app);
  draw();
}

const showAddress = () => show(session.role ? openPage : () => ({ view: signInPage(enter) }));

/** A browser has few connections to one host, so a hidden tab gives its stream up. */
function listen() {
  listening?.abort();
  listening = new AbortController();
  if (session.role && !document.hidden) followEvents(listening.signal, enter);
}

async function enter() {
  await followLink();
  try {
    await identify();
  } catch (error) {
    show(() => ({ view: () => html`<p class="problem" role="alert">${error.message} Trying again…</p>` }));
    return pause(RETRY_MILLIS).then(enter);
  }
  listen();
  showAddress();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.hash === "#content") {
    event.preventDefault();
    app.querySelector("main").focus();
  } else if (link.origin === location.origin && link.pathname.startsWith("/ui/")) {
    event.preventDefault();
    navigate(link.href);
  }
});
addEventListener("popstate", () => {
  if (location.hash.startsWith("#ott=")) return enter();
  showAddress();
  app.querySelector("main").focus({ preventScroll: true });
  scrollTo(0, 0);
});
// Tabs share the session, so another one may change the role.
addEventListener("storage", enter);
document.addEventListener("visibilitychange", listen);
events.addEventListener("connection", redraw);
setInterval(redraw, AGE_PERIOD_MILLIS);
enter();
