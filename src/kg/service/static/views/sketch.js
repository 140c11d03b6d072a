import { counted, html } from "../dom.js";
import { api } from "../server.js";

export default async function sketch(section) {
  const { word, language } = section.dataset;
  const box = section.querySelector(".sketch");
  try {
    const rows = await api("sketch", { query: { word, lang: language } });
    const best = Math.max(...rows.map((row) => row.score));
    const line = (row) => html("li", { title: row.example }, html("span", {}, row.collocate),
      html("meter", { max: best, value: row.score, "aria-label": `logDice ${row.score.toFixed(1)}` }),
      html("small", { "aria-label": counted(row.frequency, "time") }, row.frequency));
    const groups = Map.groupBy(rows.filter((row) => row.pos === rows[0].pos), (row) => row.relation);
    box.replaceChildren(...[...groups].map(([relation, its]) =>
      html("div", { class: "panel" }, html("h3", {}, relation), html("ul", { class: "plain" }, its.map(line)))));
    section.hidden = !rows.length;
  } catch (error) {
    box.replaceChildren(html("p", { class: "faint" }, error.message));
  }
}
