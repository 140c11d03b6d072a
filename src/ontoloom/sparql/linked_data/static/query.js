"use strict";
const MAX_ROWS = 1000;
const EXAMPLES = {
  "Main terms": `SELECT ?term ?frequency ?class WHERE {
  ?class a owl:Class ; rdfs:label ?term ; kg:frequency ?frequency .
}
ORDER BY DESC(?frequency) ?term
LIMIT 50`,
  "Taxonomy": `SELECT ?term (COUNT(*) AS ?count) (GROUP_CONCAT(?kind; separator=", ") AS ?kinds) WHERE {
  ?class rdfs:label ?term ; kg:frequency [] .
  ?subclass rdfs:subClassOf ?class ; rdfs:label ?kind .
}
GROUP BY ?class ?term
ORDER BY DESC(?count) ?term
LIMIT 50`,
  "Who did what": `SELECT ?subject ?verb ?object ?sentence WHERE {
  ?relation rdfs:subPropertyOf kg:relation ; rdfs:label ?verb .
  ?edge owl:annotatedProperty ?relation ; owl:annotatedSource/rdfs:label ?subject ;
     owl:annotatedTarget/rdfs:label ?object ; kg:confidence ?confidence .
  OPTIONAL { ?edge kg:evidence/kg:text ?sentence }
}
ORDER BY DESC(?confidence) ?subject
LIMIT 50`,
  "Events and their roles": `SELECT ?frame (GROUP_CONCAT(?part; separator="; ") AS ?roles) ?sentence WHERE {
  { SELECT * { ?event kg:predicate [] ; a ?frame OPTIONAL { ?event kg:evidence/kg:text ?sentence } } LIMIT 300 }
  ?event ?role [ rdfs:label ?filler ] . ?role rdfs:subPropertyOf kg:role ; rdfs:label ?name .
  BIND(CONCAT(REPLACE(?name, "^.*[.]", ""), ": ", ?filler) AS ?part)
}
GROUP BY ?event ?frame ?sentence
HAVING (COUNT(*) > 1)
LIMIT 50`,
  "Named entities": `SELECT ?name ?type ?frequency ?entity WHERE {
  ?entity a kg:Entity ; rdfs:label ?name ; kg:frequency ?frequency .
  OPTIONAL { ?entity a ?type FILTER(?type != kg:Entity) }
}
ORDER BY DESC(?frequency) ?name
LIMIT 50`,
  "Timeline": `SELECT DISTINCT ?date ?precision ?sentence WHERE {
  ?time kg:date ?date ; kg:precision ?precision .
  OPTIONAL { ?time kg:evidence/kg:text ?sentence }
}
ORDER BY ?date
LIMIT 100`,
  "Amounts": `SELECT ?value ?unit ?phrase ?sentence WHERE {
  ?amount kg:value ?value ; kg:unit|kg:currency ?unit ; rdfs:label ?phrase .
  OPTIONAL { ?amount kg:evidence/kg:text ?sentence }
}
ORDER BY ?unit DESC(?value)
LIMIT 100`,
  "Denied, possible or required": `# Events that the text does not assert are kept out of the default graph.
SELECT ?modality ?verb ?sentence WHERE {
  GRAPH kg:unasserted { ?event kg:predicate ?verb ; kg:modality ?modality . }
  OPTIONAL { GRAPH kg:unasserted { ?event kg:evidence ?evidence } ?evidence kg:text ?sentence }
}
LIMIT 50`,
};

const $ = (id) => document.getElementById(id);
const form = $("query");
const box = form.elements.query;
let prefixes = [];
let running = new AbortController();

// The graph's text reaches the page only through textContent, so it is never markup.
function element(tag, textContent = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent }, properties);
}

function shorten(iri) {
  const [name, base] = prefixes.find(([, base]) => iri.startsWith(base)) ?? [];
  return base ? `${name}:${iri.slice(base.length)}` : iri;
}

function cell(term) {
  if (term?.type === "uri") {
    const result = element("td", "", { className: "iri", title: term.value });
    result.append(element("a", shorten(term.value), { href: `about?iri=${encodeURIComponent(term.value)}` }));
    return result;
  }
  if (term?.type === "triple") return element("td", JSON.stringify(term.value));
  return element("td", term?.type === "bnode" ? `_:${term.value}` : term?.value);
}

function table(variables, solutions) {
  const result = element("table");
  result.createTHead().insertRow().append(...variables.map((name) => element("th", name)));
  const body = result.createTBody();
  for (const solution of solutions) body.insertRow().append(...variables.map((name) => cell(solution[name])));
  return result;
}

function show(status, content = "", className = "") {
  Object.assign($("status"), { textContent: status, className });
  $("result").replaceChildren(content);
}

async function showAnswer(response) {
  if (response.headers.get("Content-Type").startsWith("text/turtle")) {
    return show("A graph, as Turtle", element("pre", await response.text()));
  }
  const { head, results, boolean } = await response.json();
  if (!results) return show("", element("pre", boolean));
  const count = results.bindings.length;
  const cut = count > MAX_ROWS ? `, of which the first ${MAX_ROWS.toLocaleString()} are shown` : "";
  const rows = table(head.vars, results.bindings.slice(0, MAX_ROWS));
  show(`${count.toLocaleString()} ${count === 1 ? "row" : "rows"}${cut}`, rows);
}

async function download(response) {
  const href = URL.createObjectURL(await response.blob());
  element("a", "", { href, download: "results.csv" }).click();
  URL.revokeObjectURL(href);
  $("status").textContent = "Saved as results.csv";
}

async function run(asCsv = false) {
  running.abort();  // The server stops a query whose client has gone.
  const { signal } = (running = new AbortController());
  Object.assign($("status"), { textContent: "Running…", className: "" });
  try {
    const headers = { Accept: asCsv ? "text/csv" : "*/*", "Content-Type": "application/sparql-query" };
    const response = await fetch("sparql", { method: "POST", headers, body: box.value, signal });
    if (!response.ok) return show(await response.text(), "", "error");
    await (asCsv ? download : showAnswer)(response);
  } catch (error) {
    if (!signal.aborted) show(`No answer (${error.message}). Is kg serve still running?`, "", "error");
  }
}

function mark(chosen) {
  for (const button of $("examples").children) button.setAttribute("aria-pressed", button === chosen);
}

function load(query, example = null) {
  box.value = query;
  box.dispatchEvent(new Event("input"));
  mark(example);
  run();
}

// An example is a button whose value is a query, so other scripts can add theirs.
for (const [name, value] of Object.entries(EXAMPLES)) $("examples").append(element("button", name, { value }));
$("examples").onclick = ({ target }) => target.value && load(target.value, target);
form.onsubmit = (event) => { event.preventDefault(); run(event.submitter.value === "csv"); };
box.oninput = () => mark(null);
box.onkeydown = (event) => { if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run(); };

fetch("prefixes").then((response) => response.json()).then((declared) => {
  prefixes = Object.entries(declared).sort(([, a], [, b]) => b.length - a.length);
  $("prefixes").textContent = Object.entries(declared).map(([name, iri]) => `PREFIX ${name}: <${iri}>`).join("\n");
}).finally(() => {
  const linked = new URLSearchParams(location.hash.slice(1)).get("query");
  if (linked) load(linked);
  else if (!box.value) $("examples").firstElementChild.click();
});
