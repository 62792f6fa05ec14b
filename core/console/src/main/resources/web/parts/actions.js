// Buttons that change something: they follow the role, may ask first, and say how it went.
import { html, nothing, render } from "../html.js";
import { may } from "../session.js";

const NOTICE_MILLIS = 5000;

const dialog = document.getElementById("question");
const notices = document.getElementById("notices");

/** A failure stays until it is dismissed. Other news gives way to the next. */
export function notify(message, failed = false) {
  const notice = Object.assign(document.createElement("div"), { className: failed ? "notice bad" : "notice" });
  const dismiss = () => notice.remove();
  render(html`<span>${message}</span><button class="plain" aria-label="Dismiss" @click=${dismiss}>✕</button>`, notice);
  notices.querySelector(".notice:not(.bad)")?.remove();
  notices.append(notice);
  if (!failed) setTimeout(dismiss, NOTICE_MILLIS);
}

/** Gives the values of the fields, or null if the user declines. */
function confirm(label, { title, text, fields = nothing }) {
  const onSubmit = (event) => {
    event.preventDefault();
    dialog.close("yes");
  };
  render(nothing, dialog);
  render(
    html`
      <form @submit=${onSubmit}>
        <h2 id="question-title">${title}</h2>
        <p>${text}</p>
        ${fields}
        <div class="actions">
          <button type="button" autofocus @click=${() => dialog.close("")}>Cancel</button>
          <button class="primary danger">${label}</button>
        </div>
      </form>
    `,
    dialog,
  );
  dialog.returnValue = "";
  dialog.showModal();
  const answers = () => Object.fromEntries(new FormData(dialog.querySelector("form")));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? answers() : null), { once: true });
  });
}

/** The work may give the message itself. */
export async function perform(screen, { label, ask, work, done }) {
  const answers = ask ? await confirm(label, ask) : {};
  if (!answers) return;
  try {
    const result = await work(answers);
    notify(done ?? result);
  } catch (error) {
    notify(error.message, true);
  }
  screen.reload();
}

/** Takes what `perform` does, with the `role` that it needs and the button's `style`. */
export function button(screen, action) {
  const role = action.role ?? "submit";
  return html`<button
    class=${action.style ?? nothing}
    ?disabled=${!may(role)}
    title=${may(role) ? nothing : `Needs the role ${role}`}
    @click=${() => perform(screen, action)}
  >${action.label}</button>`;
}
