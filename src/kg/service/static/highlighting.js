// Colours SPARQL by its lexical tokens (SPARQL 1.1 Query, section 19.8).
import { html } from "./dom.js";

const TOKENS = {
  comment: /#.*/u,
  string: /"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/u,
  variable: /[?$][\p{L}\d_]+/u,
  name: /<[^\s<>"{}|^`\\]*>|(?<![\p{L}\d_])(?:\p{L}[\p{L}\d_-]*)?:(?:[\p{L}\d_%.-]*[\p{L}\d_-])?/u,
  number: /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|@[a-zA-Z-]+/u,
  keyword: /[A-Za-z][A-Za-z\d_]*/u,
};
const ANY = new RegExp(Object.entries(TOKENS).map(([name, { source }]) => `(?<${name}>${source})`).join("|"), "gu");
const LONGEST = 20000;

export function highlighted(query) {
  const parts = [];
  let done = 0;
  for (const match of query.slice(0, LONGEST).matchAll(ANY)) {
    const kind = Object.keys(TOKENS).find((name) => match.groups[name]);
    parts.push(query.slice(done, match.index), html("span", { class: `sparql-${kind}` }, match[0]));
    done = match.index + match[0].length;
  }
  return [...parts, query.slice(done)];
}
