// Filters a list as its search box is typed in. The server draws it, as it does without scripts.
import { latest } from "../dom.js";
import { fetchPage } from "../server.js";

export default function list(form) {
  form.oninput = latest(async (signal) => {
    const query = `?${new URLSearchParams(new FormData(form))}`;
    document.getElementById("found").replaceWith((await fetchPage(`${query}&whole`, signal)).getElementById("found"));
    history.replaceState(null, "", query);
  });
}
