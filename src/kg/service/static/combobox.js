// A search box with a list of the graph's classes, entities and frames, after the ARIA combobox pattern.
import { html, latest, marked } from "./dom.js";
import { api } from "./server.js";

let made = 0;

export function combobox(input, choose, keep = () => true) {
  const list = html("ul", { role: "listbox", id: `options-${made++}`, class: "options", "aria-label": "Matches", hidden: true });
  let items = [], active = 0, searching;
  input.after(list);
  Object.assign(input, { role: "combobox", autocomplete: "off", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);

  function show(isOpen) {
    [list.hidden, input.ariaExpanded] = [!isOpen, String(isOpen)];
    [...list.children].forEach((option, at) => { option.ariaSelected = String(at === active); });
    input.setAttribute("aria-activedescendant", isOpen && items.length ? `${list.id}-${active}` : "");
  }

  function pick(item) {
    show(false);
    choose(item);
  }

  const search = latest(async (signal, typed) => {
    items = typed ? (await api("search", { query: { q: typed, limit: 30 }, signal })).filter(keep).slice(0, 9) : [];
    const options = items.map((item, at) => html("li",
      { role: "option", id: `${list.id}-${at}`, onmousedown: (event) => { event.preventDefault(); pick(item); } },
      html("span", {}, marked(item.label, [typed], true)), html("small", {}, item.kind)));
    list.replaceChildren(...(items.length ? options : [html("li", { role: "option", "aria-disabled": "true" }, "Nothing has that name.")]));
    active = 0;
    show(Boolean(typed) && document.activeElement === input);
  });

  input.addEventListener("input", () => { searching = search(input.value.trim()); });
  input.addEventListener("blur", () => show(false));
  input.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && items.length) {
      event.preventDefault();
      active = (active + step + items.length) % items.length;
      show(true);
    } else if (event.key === "Escape" && !list.hidden) {
      event.preventDefault();
      show(false);
    } else if (event.key === "Enter" && searching) {
      event.preventDefault();
      await searching;
      searching = null;
      if (items[active]) pick(items[active]);
    }
  });
}
