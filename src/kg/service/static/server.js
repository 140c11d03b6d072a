// Requests to the API, and the token that lets them change the project.
const { dataset } = document.documentElement;
export const root = new URL(dataset.root, location.href).href;
export const isOwner = "owner" in dataset;

// Unlike a cookie, local storage is kept apart for each port.
const TOKEN = `token ${root}`;
const RELOADED = `reloaded ${root}`;

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function api(path, { query = {}, json, headers = {}, ...options } = {}) {
  const url = new URL(`api/${path}`, root);
  url.search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== "" && value != null));
  if (options.method) headers = { Authorization: `Bearer ${localStorage.getItem(TOKEN)}`, ...headers };
  if (json) [options.body, headers["Content-Type"]] = [JSON.stringify(json), "application/json"];
  const response = await fetch(url, { headers, ...options }).catch(() => {
    throw new Refusal("The server does not answer. Is kg serve still running?", 0);
  });
  const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
  const body = await (isJson ? response.json() : response.text());
  if (!response.ok) throw new Refusal(body.detail ?? body, response.status);
  return body;
}

export async function unlock(token) {
  await api("session", { method: "POST", headers: { Authorization: `Bearer ${encodeURI(token)}` } });
  localStorage.setItem(TOKEN, token);
  location.reload();
}

/** Take the token out of the address and open a session with it. False if the page is about to load again. */
export async function enter() {
  const linked = location.hash.match(/^#token=(.+)/)?.[1];
  if (linked) history.replaceState(null, "", location.pathname + location.search);
  // Where cookies are blocked the session never opens, and must not be tried for ever.
  const hasJustTried = sessionStorage.getItem(RELOADED);
  sessionStorage.removeItem(RELOADED);
  const token = linked ?? (isOwner || hasJustTried ? null : localStorage.getItem(TOKEN));
  if (!token) return true;
  try {
    sessionStorage.setItem(RELOADED, "yes");
    await unlock(token);
    return false;
  } catch (error) {
    sessionStorage.removeItem(RELOADED);
    if (error.status === 401) error.message = "The link's token is not this server's. Each start makes a new one.";
    if (linked) Promise.reject(error); // The page goes on, and shows the message.
    else if (error.status === 401) localStorage.removeItem(TOKEN);
    return true;
  }
}

export function pageOf(iri) {
  for (const [namespace, folder] of [["https://w3id.org/ontoloom/frame/", "frame/"], [dataset.base, ""]]) {
    if (namespace && iri.startsWith(namespace)) return root + folder + iri.slice(namespace.length).replace(/[?#]/g, encodeURIComponent);
  }
  return `${root}about?iri=${encodeURIComponent(iri)}`;
}

export async function fetchPage(url, signal) {
  const response = await fetch(url, { headers: { Accept: "text/html" }, signal });
  return new DOMParser().parseFromString(await response.text(), "text/html");
}
