// The next doubt shows at once. The outbox saves the decision meanwhile.
import { html, isTyping, latest, marked, toast } from "../dom.js";
import { Outbox } from "../outbox.js";
import { api, isOwner, pageOf } from "../server.js";

const KEYS = { y: "accept", n: "reject", s: "skip", u: "undo" };
const KINDS = {
  class: ["Class", "“No” removes the class. Its subclasses move up."],
  edge: ["Hierarchy", "“No” removes this link, and keeps both ends."],
  alignment: ["Word sense", "“No” removes the link to this sense."],
  entity: ["Entity", "“No” removes the entity."],
  ambiguity: ["Two meanings", "“No” adds a class for the second meaning."],
};
const BATCH = 200, COMING = 5, HISTORY = 12;

function card(doubt) {
  const link = (iri, text) => html("a", { href: pageOf(iri), target: "_blank" }, text);
  const [name, effect] = KINDS[doubt.kind];
  return [
    html("p", { class: "kind" }, `${name} · ${Math.round(doubt.confidence * 100)}% sure`),
    html("h2", {}, doubt.question),
    doubt.evidence ? html("blockquote", {}, marked(doubt.evidence, [doubt.subject, doubt.value])) : "",
    html("p", { class: "source faint" }, doubt.document && [doubt.sentence_iri ? link(doubt.sentence_iri, doubt.document) : doubt.document, " · "],
      link(doubt.subject_iri, `about “${doubt.subject}”`), " · ", effect),
  ];
}

export default async function review(view) {
  const part = (name) => view.querySelector(name);
  let doubts = null, kind = "", earlier = [];
  const steps = []; // What was done on this page: {doubt, verdict, decision}.

  function queue() {
    const seen = new Set(steps.map(({ doubt }) => doubt.accept));
    const gone = new Set(steps.filter(({ verdict, doubt }) => verdict === "reject" && !doubt.value_iri && doubt.kind !== "ambiguity").map(({ doubt }) => doubt.subject_iri));
    return (doubts ?? []).filter((doubt) => !seen.has(doubt.accept) && !gone.has(doubt.subject_iri) && !gone.has(doubt.value_iri));
  }

  const refill = latest(async (signal, isFresh = false) => {
    const skipped = steps.filter(({ verdict }) => verdict === "skip").length;
    const fetched = await api("doubts", { query: { kind, limit: Math.min(BATCH + skipped, 1000) }, signal });
    // The doubts on the screen stay, so that a key never lands on one that the user has not read.
    const staying = isFresh ? [] : queue().slice(0, 1 + COMING);
    doubts = [...staying, ...fetched.filter((doubt) => !staying.some(({ accept }) => accept === doubt.accept))];
    draw();
  });

  const outbox = new Outbox({
    onChange: () => { part(".saving").textContent = "Saving…"; },
    onEmpty: () => {
      part(".saving").textContent = part(".saving").dataset.failure ?? "Saved";
      delete part(".saving").dataset.failure;
      if (queue().length < BATCH / 4) refill();
    },
    onFailure: (change, error) => {
      if (change.undoes) (change.undoes.doubt ? steps : earlier).push(change.undoes);
      else change.verdict = "skip";
      part(".saving").dataset.failure = "Not all saved";
      toast(`Not saved: ${error.message}`, { isError: true });
      draw();
    },
  });

  let onCard;
  function draw() {
    const [doubt, ...coming] = queue();
    if (doubts && (!doubt || doubt !== onCard)) {
      part(".doubt").replaceChildren(...(doubt ? card(doubt) : [html("h2", {}, "Nothing is left to review here.")]));
    }
    onCard = doubt;
    part(".coming").hidden = !coming.length;
    part(".coming ol").replaceChildren(...coming.slice(0, COMING).map((one) => html("li", {}, one.question)));
    const made = [...earlier, ...steps.filter(({ verdict }) => verdict !== "skip")].slice(-HISTORY).reverse();
    part(".history").replaceChildren(...made.map(line));
    if (!made.length) part(".history").append(html("li", { class: "faint" }, "None yet."));
    for (const button of part(".verdicts").querySelectorAll("button")) {
      button.disabled = button.value === "undo" ? !steps.length : !doubt || (!isOwner && button.value !== "skip");
    }
  }

  function line(step) {
    const text = step.doubt ? html("span", {}, html("b", { class: step.verdict }, step.verdict === "accept" ? "Yes " : "No "), step.doubt.question)
      : html("code", {}, step.decision);
    return html("li", {}, text, isOwner && html("button", { class: "quiet", onclick: () => undo(step), "aria-label": `Undo: ${text.textContent}` }, "Undo"));
  }

  function undo(step) {
    const list = step.doubt ? steps : earlier;
    list.splice(list.indexOf(step), 1);
    if (step.verdict !== "skip") outbox.undo(step);
    if (step.doubt) doubts = [step.doubt, ...doubts.filter(({ accept }) => accept !== step.doubt.accept)];
    draw();
  }

  function act(verdict) {
    if (part(`.verdicts [value=${verdict}]`).disabled) return;
    if (verdict === "undo") return undo(steps.at(-1));
    const step = { doubt: onCard, verdict, decision: onCard[verdict] };
    steps.push(step);
    if (verdict !== "skip") outbox.add(step);
    draw();
    if (!outbox.isBusy && queue().length <= COMING) refill();
  }

  part(".verdicts").onclick = ({ target }) => target.closest("button") && act(target.closest("button").value);
  part(".tabs").onclick = ({ target, currentTarget }) => {
    if (!target.matches("button")) return;
    for (const tab of currentTarget.children) tab.ariaPressed = String(tab === target);
    kind = target.value;
    refill(true);
  };
  addEventListener("keydown", (event) => {
    const verdict = KEYS[event.key.toLowerCase()];
    if (verdict && !isTyping(event) && !(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) act(verdict);
  });
  draw();
  earlier = (await api("decisions")).filter(({ line }) => line).map(({ decision }) => ({ decision, isSaved: true }));
  await refill(true);
}
