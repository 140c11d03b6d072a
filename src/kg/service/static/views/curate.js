// The buttons on the page of a class or an entity.
import { combobox } from "../combobox.js";
import { dialog, html, toast, toastAt } from "../dom.js";
import { api, pageOf, root } from "../server.js";

export default function curate(buttons) {
  const { iri, label, language, kind, definition } = buttons.dataset;
  const here = location.href;

  async function decide(rest, verb, message, page = here) {
    const decisions = [`${verb} <${iri}> ${rest}`];
    const [{ decision, note }] = await api("decisions", { method: "POST", json: { decisions } });
    toastAt(page, note ? `${message} Note: ${note}.` : message, { undo: { decision, page: here } });
  }

  function askForText(verb, title, name, field, message) {
    const text = () => JSON.stringify(field.value.trim()) + (language && `@${language}`);
    dialog(title, html("label", {}, name, field), "Save", () => decide(text(), verb, message));
  }

  function askForNode(verb, title, act) {
    const field = html("input", { required: true, placeholder: "Type to search" });
    const content = html("div", { class: "finder" }, html("label", {}, act, field));
    let chosen;
    combobox(field, (item) => { [chosen, field.value] = [item, item.label]; }, (item) => item.kind === kind && item.iri !== iri);
    dialog(title, content, title.split(" ")[0], () => {
      if (chosen?.label !== field.value) throw new Error("Choose one from the list.");
      const page = verb === "merge" ? pageOf(chosen.iri) : here;
      return decide(`<${chosen.iri}>`, verb, `“${label}” is now ${verb === "merge" ? "part of" : "under"} “${chosen.label}”.`, page);
    });
  }

  const actions = {
    accept: () => decide("", "accept", `Accepted “${label}”.`),
    reject: () => decide("", "reject", `Rejected “${label}”.`, `${root}${kind === "class" ? "concept" : "entity"}/`),
    rename: () => askForText("rename", `Rename “${label}”`, "Label", html("input", { value: label, required: true }), "Renamed."),
    define: () => askForText("define", `Define “${label}”`, "Definition", html("textarea", { rows: 4, required: true }, definition), "Defined."),
    move: () => askForNode("move", `Move “${label}”`, "Under"),
    merge: () => askForNode("merge", `Merge “${label}”`, "Into"),
  };
  buttons.onclick = async ({ target }) => {
    const saving = actions[target.value]?.();
    if (!saving) return;
    toast("Saving…");
    buttons.inert = true;
    await saving.finally(() => { buttons.inert = false; });
  };
}
