// The class tree, after the ARIA tree pattern. Only open branches are drawn; a class with two parents is under both.
import { counted, figure, folded, html, latest, marked } from "../dom.js";
import { api, fetchPage, pageOf } from "../server.js";

const MOST_MATCHES = 150;

function link(items) {
  const byIri = new Map(items.map((item) => [item.iri, Object.assign(item, { children: [] })]));
  for (const item of items) {
    item.above = item.parents.map((iri) => byIri.get(iri)).filter(Boolean);
    item.key = folded([item.label, ...item.variants].join("|"));
    for (const parent of item.above) parent.children.push(item);
  }
  for (const item of items) item.weight = 0;
  for (const item of items) for (const one of withAncestors([item])) one.weight += item.count;
  const heaviest = (a, b) => b.weight - a.weight;
  for (const item of items) item.children.sort(heaviest);
  return items.filter((item) => !item.above.length).sort(heaviest);
}

function withAncestors(items) {
  const found = new Set(items);
  for (const item of found) for (const parent of item.above) found.add(parent);
  return found;
}

export default async function tree(view) {
  const [box, filter, count, preview] = [".branches", "input", ".count", ".preview"].map((name) => view.querySelector(name));
  const items = await api("classes");
  const roots = link(items);
  let open, kept, rows, selected;

  const showPreview = latest(async (signal, item) => {
    if (!preview.offsetParent) return;
    const page = await fetchPage(pageOf(item.iri), signal);
    const parts = page.querySelectorAll(".heading .lead, #neighbourhood, #sentences, #similar");
    preview.replaceChildren(html("div", { class: "row" }, html("h2", { class: "grow" }, item.label),
      html("a", { class: "button", href: pageOf(item.iri) }, "Open")), ...parts);
  });

  function* visible(level, line = []) {
    const shown = level.filter((item) => (!kept || kept.has(item) || line.at(-1)?.isUnfolded) && !line.includes(item));
    for (const [at, item] of shown.entries()) {
      yield { item, line, at, of: shown.length, path: [...line, item].map(({ iri }) => iri).join(" ") };
      if (open.has(item)) yield* visible(item.children, [...line, item]);
    }
  }

  function draw() {
    rows = [...visible(roots)];
    for (const row of rows) {
      const { item, line } = row;
      row.element = html("div", {
        role: "treeitem", tabindex: -1, "aria-level": line.length + 1, "aria-posinset": row.at + 1, "aria-setsize": row.of,
        "aria-expanded": item.children.length ? String(open.has(item)) : null, "aria-selected": "false",
        onclick: ({ target }) => click(row, target), ondblclick: ({ target }) => target.matches(".twist") || go(row),
      }, html("span", { class: "twist" }), html("span", { class: "grow" }, marked(item.label, [filter.value], true)),
      item.count > 0 && html("small", { title: "Mentions" }, figure(item.count)));
      row.element.style.setProperty("--level", line.length);
    }
    box.replaceChildren(...rows.map((row) => row.element));
  }

  function select(row, withFocus = true) {
    if (!row) return;
    if (selected) Object.assign(selected.element, { tabIndex: -1, ariaSelected: "false" });
    Object.assign(row.element, { tabIndex: 0, ariaSelected: "true" });
    if (row.item !== selected?.item) showPreview(row.item);
    selected = row;
    if (withFocus) row.element.focus();
    else box.scrollTop = Math.max(0, row.element.offsetTop - box.clientHeight / 2);
  }

  function toggle(row) {
    row.item.isUnfolded = !open.delete(row.item) && Boolean(open.add(row.item));
    draw();
    select(rows.find(({ path }) => path === row.path));
  }

  const go = (row) => location.assign(pageOf(row.item.iri));

  function click(row, target) {
    if (target.matches(".twist") && row.item.children.length) toggle(row);
    else if (preview.offsetParent) select(row);
    else go(row);
  }

  function search() {
    const wanted = folded(filter.value);
    const matches = items.filter((item) => item.key.includes(wanted));
    const best = matches.find((item) => folded(item.label) === wanted) ?? matches[0];
    kept = wanted ? withAncestors([best, ...matches.slice(0, MOST_MATCHES)].filter(Boolean)) : null;
    open = kept ? withAncestors([...kept].flatMap((item) => item.above)) : withAncestors(items.slice(0, 1));
    for (const item of items) item.isUnfolded = false;
    const cut = matches.length > MOST_MATCHES ? `; the ${MOST_MATCHES} commonest are shown` : "";
    count.textContent = wanted ? `${figure(matches.length)} of ${figure(items.length)} match${cut}` : counted(items.length, "class", "classes");
    draw();
    select(rows.find((row) => row.item === best), false);
    if (!best) preview.replaceChildren();
    if (!best) selected = null;
  }

  box.onkeydown = (event) => {
    const at = rows.indexOf(selected), { item, line } = selected, isOpen = open.has(item) && item.children.length;
    const action = {
      ArrowDown: () => select(rows[at + 1]),
      ArrowUp: () => (at ? select(rows[at - 1]) : filter.focus()),
      ArrowRight: () => item.children.length && (isOpen ? select(rows[at + 1]) : toggle(selected)),
      ArrowLeft: () => (isOpen ? toggle(selected) : select(rows.slice(0, at).findLast((row) => row.item === line.at(-1)))),
      Home: () => select(rows[0]),
      End: () => select(rows.at(-1)),
      Enter: () => go(selected),
    }[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
  filter.oninput = search;
  filter.onkeydown = (event) => {
    if (event.key === "Enter" && selected) go(selected);
    if (event.key === "ArrowDown") { event.preventDefault(); select(selected); }
  };
  search();
}
