// Who is signed in, and what they may do.
import { get, hasToken, put, remove, setToken } from "./api.js";

const ROLES = ["read", "submit", "admin"];

/** The role is null for nobody. The problem says why signing in has failed. */
export const session = { role: null, limited: false, hasTokens: true, nodeId: "", problem: "" };

export const may = (role) =>
  ROLES.indexOf(session.role) >= ROLES.indexOf(role) && !(role === "admin" && session.limited);

/** Finds out what the stored token is good for. Throws if the agent cannot say. */
export async function identify() {
  try {
    const agent = await get("/agent/self");
    const hasTokens = agent.config.ACL.Enabled;
    const token = hasTokens ? await get("/acl/token/self") : { Role: "admin", Namespaces: [] };
    const nodeId = agent.stats.client.node_id;
    Object.assign(session, { role: token.Role, limited: token.Namespaces.length > 0, hasTokens, nodeId, problem: "" });
  } catch (error) {
    if (error.status !== 403) throw error;
    if (hasToken()) session.problem ||= "Your session has ended.";
    session.role = null;
    setToken("");
  }
}

async function exchange(secret) {
  const answer = await put("/acl/token/onetime/exchange", { OneTimeSecretID: secret });
  setToken(answer.Token.SecretID);
}

/** Signs in with the secret of a link, if the address has one. Nomad's CLI puts it in the query. */
export async function followLink() {
  const secret = new URLSearchParams(location.hash.slice(1) || location.search).get("ott");
  if (!secret) return;
  const address = new URL(location.pathname + location.search, location.origin);
  address.searchParams.delete("ott");
  history.replaceState(null, "", address);
  await exchange(secret).catch((error) => {
    session.problem = error.status === 403 ? "That link has been used, or has expired." : error.message;
  });
}

/** Trades the token for a session, so that the browser never keeps it. */
export async function signIn(token) {
  try {
    const offer = await put("/acl/token/onetime", {}, token);
    await exchange(offer.OneTimeToken.OneTimeSecretID);
  } catch (error) {
    session.problem = error.status === 403 ? "That token is not known, or has expired." : error.message;
  }
}

/** The page is loaded anew, so that the next user finds no draft or notice. */
export async function signOut() {
  await Promise.allSettled([remove("/acl/token/self")]);
  setToken("");
  location.reload();
}
