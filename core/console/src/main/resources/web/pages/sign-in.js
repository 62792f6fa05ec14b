import { html, nothing } from "../html.js";
import { problem } from "../parts/layout.js";
import { session, signIn } from "../session.js";

export function signInPage(enter) {
  const onSubmit = (event) => {
    event.preventDefault();
    signIn(new FormData(event.target).get("token").trim()).then(enter);
  };
  return () => html`
    <form class="sign-in" @submit=${onSubmit}>
      <h1>Sign in</h1>
      ${session.problem ? problem(session.problem) : nothing}
      <p>Run <code>davit ui</code> and open the link that it prints, or paste a token.</p>
      <label>Token <input name="token" type="password" autocomplete="off" pattern="\\s*[!-~]+\\s*" required /></label>
      <button class="primary">Sign in</button>
    </form>
  `;
}
