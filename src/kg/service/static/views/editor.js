// Highlighting and completion for the query page's own text box, which stays a plain textarea under the colours.
import { html, latest } from "../dom.js";
import { highlighted } from "../highlighting.js";
import { api, root } from "../server.js";

export default async function editor(page) {
  const box = page.querySelector("textarea");
  const colours = html("pre", { "aria-hidden": "true" });
  const hints = html("div", { class: "hints", role: "group", "aria-label": "Completions" });
  const frame = html("div", { class: "editor" }, colours);
  const hadFocus = document.activeElement === box;
  box.replaceWith(frame);
  frame.append(box);
  frame.after(hints);
  if (hadFocus) box.focus();
  page.querySelector("button.primary").append(" ", html("kbd", { "aria-hidden": "true" }, "Ctrl ↵"));

  // The colours set the frame's height, so the box never scrolls away from them.
  const paint = () => colours.replaceChildren(...highlighted(box.value), "\n");
  box.addEventListener("input", paint);
  paint();

  api("examples").then(({ queries }) => {
    page.querySelector("#examples").append(...Object.entries(queries).map(([name, value]) => html("button", { value, class: "own" }, name)));
  }, () => {}); // Before the first build there are none, and running a query says why.
  const prefixes = await (await fetch(`${root}prefixes`)).json();

  async function completions(prefix, local, signal) {
    if (local === undefined) return Object.keys(prefixes).filter((name) => name.startsWith(prefix)).map((name) => `${name}:`);
    if (!Object.hasOwn(prefixes, prefix)) return [];
    const names = await api("names", { query: { prefix, start: local }, signal });
    return names.filter((name) => name !== local).map((name) => `${prefix}:${name}`);
  }

  const suggest = latest(async (signal) => {
    const before = box.value.slice(Math.max(0, box.selectionStart - 150), box.selectionStart);
    const [typed, prefix, local] = before.match(/(?<![\p{L}\d_?$:<"'#.-])([a-z]{2,})(?::([\p{L}\d_.-]*))?$/u) ?? [];
    hints.replaceChildren();
    if (!typed || document.activeElement !== box) return;
    const complete = (name) => {
      box.focus();
      box.setSelectionRange(box.selectionStart - typed.length, box.selectionStart);
      document.execCommand("insertText", false, name); // unlike setRangeText, it keeps the undo history
    };
    const names = await completions(prefix, local, signal);
    if (names.length) hints.append(html("kbd", {}, "Tab"), ...names.map((name) => html("button", { type: "button", onclick: () => complete(name) }, name)));
  });
  box.addEventListener("input", suggest);
  box.addEventListener("click", () => hints.replaceChildren());
  box.addEventListener("keydown", (event) => {
    const first = hints.querySelector("button");
    if (event.key === "Tab" && !event.shiftKey && first) {
      event.preventDefault();
      first.click();
    } else if (/^(Escape|Arrow|Home|End|Page|Enter)/.test(event.key)) hints.replaceChildren();
  });
}
