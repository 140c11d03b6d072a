// Text reaches a page only as text nodes and attribute values, so nothing from a document can become markup.
import { api } from "./server.js";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child != null && child !== false));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const figure = (number) => number.toLocaleString("en");
export const counted = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;
export const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[\s_-]+/g, " ").trim();
export const isTyping = ({ target }) => target.matches("input:not([type=checkbox]), textarea, select, dialog *");

/** The text, with each of the phrases marked as whole words or their plural, or with `anywhere` also within a word. */
export function marked(text, phrases, anywhere = false) {
  const patterns = phrases.filter((phrase) => phrase?.trim()).sort((a, b) => b.length - a.length)
    .map((phrase) => phrase.trim().replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/[\s-]+/g, "[\\s-]+"));
  if (!patterns.length) return [text];
  const any = `(?:${patterns.join("|")})`;
  const parts = text.split(new RegExp(anywhere ? `(${any})` : `(?<![\\p{L}\\d])(${any}(?:e?s)?)(?!\\p{L})`, "iu"));
  return parts.map((part, at) => (at % 2 ? html("mark", {}, part) : part));
}

/** A function that runs `work` and aborts its earlier run, so that a slow answer never replaces a later one. */
export function latest(work) {
  let running;
  return (...given) => {
    running?.abort();
    const { signal } = (running = new AbortController());
    return work(signal, ...given).catch((error) => signal.aborted || Promise.reject(error));
  };
}

let fading;
export function toast(message, { isError = false, undo = null } = {}) {
  const box = document.getElementById("toast");
  const close = () => box.replaceChildren();
  const takeBack = async () => {
    toast("Undoing…");
    await api("decisions", { method: "DELETE", query: { decision: undo.decision } });
    toastAt(undo.page, "Undone.");
  };
  box.replaceChildren(html("div", { class: isError && "failed" }, html("span", {}, message),
    undo && html("button", { onclick: takeBack }, "Undo"), html("button", { onclick: close, "aria-label": "Dismiss" }, "×")));
  clearTimeout(fading);
  if (!isError && !undo) fading = setTimeout(close, 6000);
}

/** Go to a page, and show the message there. */
export function toastAt(page, ...message) {
  sessionStorage.setItem("toast", JSON.stringify(message));
  if (page === location.href) location.reload();
  else location.assign(page);
}

export function showKeptToast() {
  const kept = sessionStorage.getItem("toast");
  sessionStorage.removeItem("toast");
  if (kept) toast(...JSON.parse(kept));
}

/** Resolves to whether it was confirmed. If `act` fails, the dialog stays open and says why. */
export function dialog(title, content, verb, act = () => {}) {
  return new Promise((resolve) => {
    const failure = html("p", { class: "error", role: "alert" });
    const confirm = html("button", { class: "primary" }, verb);
    const onsubmit = async (event) => {
      event.preventDefault();
      confirm.disabled = true;
      try {
        await act();
        box.close("confirmed");
      } catch (error) {
        failure.textContent = error.message;
        confirm.disabled = false;
      }
    };
    const onclose = () => { box.remove(); resolve(box.returnValue === "confirmed"); };
    const cancel = html("button", { type: "button", onclick: () => box.close() }, "Cancel");
    const box = html("dialog", { "aria-label": title, onclose },
      html("form", { onsubmit }, html("h2", {}, title), content, failure, html("div", { class: "row" }, cancel, confirm)));
    document.body.append(box);
    box.showModal();
  });
}
