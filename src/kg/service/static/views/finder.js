import { combobox } from "../combobox.js";
import { isTyping } from "../dom.js";
import { pageOf } from "../server.js";

export default function finder(element) {
  const input = element.querySelector("input");
  combobox(input, (item) => location.assign(pageOf(item.iri)));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || isTyping(event)) return;
    event.preventDefault();
    input.select();
  });
}
