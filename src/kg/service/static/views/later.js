import { fetchPage } from "../server.js";

export default async function later(placeholder) {
  const page = await fetchPage(`?whole&${location.search.slice(1)}`);
  placeholder.replaceWith(page.getElementById(placeholder.id));
}
