import { html, latest, marked } from "../dom.js";
import { highlighted } from "../highlighting.js";
import { api, pageOf, root } from "../server.js";

const MOST_SUGGESTED = 3;
const METHODS = { role: "from an event", sentence: "from a sentence", definition: "a definition", taxonomy: "from the class tree" };

function answer(reply, at) {
  const link = (iri, text) => (iri ? html("a", { href: pageOf(iri) }, text) : text);
  return html("article", { class: "panel answer" },
    html("h2", {}, link(reply.iri, reply.answer)),
    reply.evidence !== reply.answer && reply.evidence && html("blockquote", {}, marked(reply.evidence, [reply.answer])),
    html("p", { class: "source faint" }, reply.document && [link(reply.sentence_iri, reply.document), " · "], METHODS[reply.method]),
    html("details", { open: at === 0 }, html("summary", {}, "The SPARQL that found it"),
      html("pre", { tabindex: 0 }, highlighted(reply.sparql)),
      html("a", { href: `${root}sparql#${new URLSearchParams({ query: reply.sparql })}` }, "Open in the editor")));
}

export default async function ask(section) {
  const form = section.querySelector("form"), box = form.elements.question, answers = section.querySelector(".answers");
  const find = (question, signal) => api("answers", { query: { question }, signal });

  const submit = latest(async (signal, question) => {
    box.value = question;
    history.replaceState(null, "", `#${new URLSearchParams({ question })}`);
    answers.replaceChildren(html("p", { class: "faint" }, "Looking…"));
    try {
      const found = await find(question, signal);
      answers.replaceChildren(...(found.answers.length ? found.answers.map(answer) : [html("p", { class: "panel" }, found.reason)]));
    } catch (error) {
      if (!signal.aborted) answers.replaceChildren(html("p", { class: "error" }, error.message));
    }
  });
  form.onsubmit = (event) => { event.preventDefault(); submit(box.value); };
  const linked = new URLSearchParams(location.hash.slice(1)).get("question");
  if (linked) submit(linked);

  // Trying the suggestions also loads the models, ahead of the user's own question.
  const suggestions = section.querySelector(".suggestions");
  for (const question of (await api("examples")).questions) {
    if (!(await find(question).catch(() => null))?.answers.length) continue;
    suggestions.append(html("button", { onclick: () => submit(question) }, question));
    if (suggestions.children.length === MOST_SUGGESTED) break;
  }
}
