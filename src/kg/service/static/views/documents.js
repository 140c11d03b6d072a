// Uploads, the running build, and the list of documents.
import { counted, dialog, figure, folded, html } from "../dom.js";
import { api, fetchPage, isOwner, root } from "../server.js";

const MOST_ROWS = 300;
const STATES = { built: "In the graph", waiting: "Waiting", skipped: "Skipped", leaving: "Being removed" };
const isActive = (job) => job.state === "running" || job.state === "waiting";
const few = (names) => names.slice(0, 4).join(", ") + (names.length > 4 ? ` and ${names.length - 4} more` : "");
const addressOf = (name) => `documents/${name.split("/").map(encodeURIComponent).join("/")}`;

/** Each file under what was dropped, with its path within that. Hidden files are left out, as in `kg build`. */
async function* droppedFiles(entries, folder = "") {
  for (const entry of entries.filter((one) => one && !/^(\.|~\$)/.test(one.name))) {
    if (entry.isFile) yield [folder + entry.name, await new Promise((...settle) => entry.file(...settle))];
    const reader = entry.isDirectory && entry.createReader();
    for (let some; reader && (some = await new Promise((...settle) => reader.readEntries(...settle))).length;) {
      yield* droppedFiles(some, `${folder}${entry.name}/`);
    }
  }
}

function outcome({ state, summary, error, notes }) {
  const link = (path, text) => html("a", { href: root + path }, text);
  return [
    error && html("p", { class: "error" }, error),
    state === "cancelled" && html("p", {}, "The graph is as it was. The next build goes on from the documents that were finished."),
    summary && state === "done" && html("p", {}, `${counted(summary.documents, "document")} gave `,
      link("concept/", counted(summary.classes, "class", "classes")), ", ", link("entity/", counted(summary.entities, "entity", "entities")),
      " and ", link("frame/", counted(summary.events, "event")), ". Next, ", link("workbench/review", "review the doubts"), " or ",
      link("workbench/ask", "ask a question"), "."),
    ...notes.map((note) => html("p", { class: "faint" }, note)),
  ].filter(Boolean);
}

export default function documents(view) {
  const part = (name) => view.querySelector(name);
  let listed = [], seen, timer, uploading = null, hasGraph = Boolean(document.documentElement.dataset.base);

  function showProgress(heading, aside, finished, total) {
    part(".job").hidden = false;
    if (part(".job strong").textContent !== heading) part(".job strong").textContent = heading;
    part(".job .faint").textContent = aside;
    if (total && finished) Object.assign(part("progress"), { max: total, value: finished });
    else part("progress").removeAttribute("value");
  }

  function showJob(job) {
    const ended = { done: job.summary ? "The graph is up to date" : "No document could be read", failed: "The build failed", cancelled: "Cancelled" };
    const heading = ended[job.state] ?? `${job.stage || "Starting"}…`;
    showProgress(heading, job.seconds ? `${Math.ceil(job.seconds)} s` : "", job.finished, job.total);
    part("progress").hidden = !isActive(job);
    part(".cancel").hidden = !isActive(job) || !isOwner;
    part(".cancel").onclick = () => api(`jobs/${job.id}`, { method: "DELETE" }).then(poll);
  }

  function showList() {
    const found = listed.filter((one) => folded(one.name).includes(folded(part(".shelf input").value)));
    part(".shelf").hidden = !listed.length;
    part(".count").textContent = counted(found.length, "document") + (found.length > MOST_ROWS ? `; the first ${MOST_ROWS} are shown` : "");
    part("tbody").replaceChildren(...found.slice(0, MOST_ROWS).map((one) => html("tr", {},
      html("td", {}, one.page ? html("a", { href: root + one.page }, one.name) : one.name, " ",
        html("small", {}, [one.role !== "document" && one.role, !one.is_upload && "on disk"].filter(Boolean).join(", ")),
        one.remark && html("small", { class: "source" }, one.remark)),
      html("td", { class: "wide" }, one.language),
      html("td", { class: "number wide" }, one.characters && figure(one.characters)),
      html("td", {}, html("span", { class: `state ${one.state}` }, STATES[one.state])),
      html("td", { class: "number" }, isOwner && one.state !== "leaving"
        && html("button", { class: "quiet", onclick: () => remove(one), "aria-label": `Delete ${one.name}` }, "Delete")))));
  }

  async function poll() {
    clearTimeout(timer);
    let jobs = [];
    try {
      jobs = await api("jobs");
      const job = jobs.findLast(isActive) ?? jobs[0];
      const now = jobs.map(({ id, state }) => id + state).join();
      if (job && !uploading) showJob(job);
      if (now === seen) return;
      listed = await api("documents");
      seen = now;
      showList();
      part(".outcome").replaceChildren(...(job && !uploading ? outcome(job) : []));
      if (!hasGraph && job?.summary) await widenNavigation();
    } finally {
      clearTimeout(timer);
      timer = setTimeout(poll, jobs.some(isActive) ? 300 : 4000);
    }
  }

  async function widenNavigation() {
    hasGraph = true;
    const page = await fetchPage(location.href);
    for (const name of [".rail nav", ".heading"]) document.querySelector(name).replaceWith(page.querySelector(name));
    part(".drop")?.classList.remove("first");
  }

  function remove({ name, is_upload: isUpload }) {
    const effect = isUpload ? "The upload and all of its text are deleted" : "Its text is taken out of the project (your own file stays)";
    dialog(`Delete “${name}”?`, html("p", {}, `${effect}, with everything in the graph that rests on it alone.`), "Delete",
      () => api(addressOf(name), { method: "DELETE" }).then(relist));
  }

  function relist() {
    seen = null;
    return poll();
  }

  async function upload(files) {
    const refused = new Map(), query = { text_column: part(".column input").value.trim() };
    part(".refusals").replaceChildren();
    const taken = new Set(listed.filter((one) => one.is_upload && one.state !== "leaving").map(({ name }) => name));
    const again = files.map(([name]) => name.normalize()).filter((name) => taken.has(name));
    const replaces = again.length > 0 && await dialog(`Replace ${counted(again.length, "document")}?`,
      html("p", {}, `The project already has ${few(again)}.`), "Replace");
    for (const [at, [name, file]] of files.entries()) {
      const isKnown = taken.has(name.normalize());
      if (isKnown && !replaces) continue;
      showProgress("Uploading…", `${at + 1} of ${files.length}`, at, files.length > 1 && files.length);
      part("progress").hidden = false;
      try {
        if (file.size > view.dataset.maxBytes) throw new Error("The file is over the size limit. Split it into parts.");
        await api(addressOf(name), { method: "PUT", query, body: file, headers: isKnown ? {} : { "If-None-Match": "*" } });
      } catch (error) {
        refused.set(error.message, [...refused.get(error.message) ?? [], name]);
        part(".refusals").replaceChildren(...[...refused].map(([cause, names]) =>
          html("p", { class: "error" }, html("b", {}, few(names)), ` ${names.length > 1 ? "were" : "was"} not added. ${cause}`)));
      }
    }
    part(".job").hidden = true;
  }

  function take(files) {
    const mine = uploading = Promise.resolve(uploading).then(() => upload(files)).finally(() => {
      if (uploading === mine) uploading = null;
      return relist();
    });
  }

  if (isOwner) {
    const input = part(".drop input");
    input.onchange = () => {
      if (input.files.length) take([...input.files].map((file) => [file.name, file]));
      input.value = "";
    };
    input.onchange(); // Files may have been chosen before this script came.
    document.ondragover = (event) => { event.preventDefault(); part(".drop").classList.add("over"); };
    document.ondragleave = () => part(".drop").classList.remove("over");
    document.ondrop = async (event) => {
      event.preventDefault();
      part(".drop").classList.remove("over");
      const { items, files } = event.dataTransfer, entries = [...items].map((item) => item.webkitGetAsEntry());
      take(entries.some(Boolean) ? await Array.fromAsync(droppedFiles(entries)) : [...files].map((file) => [file.name, file]));
    };
    part(".rebuild").onclick = () => api("jobs", { method: "POST" }).then(poll);
    addEventListener("beforeunload", (event) => uploading && event.preventDefault());
  }
  part(".shelf input").oninput = showList;
  poll();
}
