import { html } from "../dom.js";
import { api } from "../server.js";

export default function concordance(details) {
  const { word, language } = details.dataset;
  details.addEventListener("toggle", async () => {
    const lines = await api("concordance", { query: { word, lang: language, limit: 100 } });
    const row = (line) => html("tr", { title: line.document },
      html("td", {}, line.left), html("td", {}, html("mark", {}, line.match), /^[.,;:!?)’]/.test(line.right) ? "" : " ", line.right));
    details.lastElementChild.replaceChildren(lines.length
      ? html("table", { class: "concordance" }, lines.map(row)) : html("p", {}, "The documents do not use this label."));
  }, { once: true });
}
