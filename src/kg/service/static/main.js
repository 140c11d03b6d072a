// Each element with a data-view gets the module of that name, so that a page loads only what it shows.
import { enter } from "./server.js";
import { showKeptToast, toast } from "./dom.js";

addEventListener("unhandledrejection", ({ reason }) => toast(reason?.message ?? "Something went wrong.", { isError: true }));
addEventListener("hashchange", enter);
document.querySelector(".rail [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
for (const { parentElement: box } of document.querySelectorAll(".neighbourhood")) box.scrollLeft = (box.scrollWidth - box.clientWidth) / 2;

if (await enter()) {
  for (const element of document.querySelectorAll("[data-view]")) {
    import(`./views/${element.dataset.view}.js`).then((view) => view.default(element));
  }
  showKeptToast();
}
