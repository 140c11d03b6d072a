import { unlock } from "../server.js";

export default function (form) {
  form.onsubmit = (event) => {
    event.preventDefault();
    unlock(form.elements.token.value.trim().replace(/.*#token=/, ""));
  };
}
