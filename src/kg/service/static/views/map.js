// Labels keep their size when the map is zoomed, and those that would overlap a commoner term's are left out.
import { counted, folded, html, svg } from "../dom.js";
import { api, pageOf } from "../server.js";

const COLOURS = 7, MARGIN = 36, MOST_ZOOM = 20;
const ruler = document.createElement("canvas").getContext("2d");

export default async function map(view) {
  const part = (name) => view.querySelector(name);
  const chart = part(".chart svg"), lines = svg("g", { class: "ties" });
  let points = [], byLabel, chosen = null, zoom = 1, centre = [0.5, 0.5];

  const extent = () => [(chart.clientWidth - 4 * MARGIN) * zoom, (chart.clientHeight - 2 * MARGIN) * zoom];

  function draw() {
    const [width, height] = extent();
    const near = chosen ? [chosen, ...chosen.neighbours.map(([label]) => byLabel.get(label))] : [];
    const taken = [];
    for (const point of new Set([...near, ...points])) {
      const x = (point.x - centre[0]) * width + chart.clientWidth / 2, y = (point.y - centre[1]) * height + chart.clientHeight / 2;
      const fits = (box) => box[0] > 0 && box[2] < chart.clientWidth
        && !taken.some((other) => box[0] < other[2] && other[0] < box[2] && box[1] < other[3] && other[1] < box[3]);
      const gap = point.radius + 3, sides = [gap, -gap - point.width];
      const side = sides.findIndex((left) => fits([x + left - 3, y - 8, x + left + point.width + 3, y + 8]));
      if (side >= 0) taken.push([x + sides[side], y - 8, x + sides[side] + point.width, y + 8], [x - gap + 3, y - 4, x + gap - 3, y + 4]);
      point.at = [x, y];
      point.element.setAttribute("transform", `translate(${x} ${y})`);
      point.element.lastChild.setAttribute("x", sides[Math.max(side, 0)]);
      point.element.classList.toggle("bare", side < 0);
      point.element.classList.toggle("far", Boolean(chosen) && !near.includes(point));
    }
    for (const { element, at: [x, y] } of points) {
      const isUnder = (box) => box[0] - 3 < x && x < box[2] + 3 && box[1] < y && y < box[3];
      element.classList.toggle("covered", element.matches(chosen ? ".bare.far" : ".bare") && taken.some(isUnder));
    }
    lines.replaceChildren(...near.slice(1).map((other) => svg("path", { d: `M${chosen.at}L${other.at}` })));
  }

  function choose(point, isCentred = false) {
    chosen = point;
    if (isCentred) [centre, zoom] = [[point.x, point.y], Math.max(zoom, 3.5)];
    part(".chosen").hidden = !point;
    if (point) {
      const neighbour = ([label, score]) => html("li", {},
        html("button", { class: "quiet", onclick: () => { choose(byLabel.get(label), true); part(".chosen a").focus(); } }, label),
        html("small", {}, score.toFixed(2)));
      part(".chosen").replaceChildren(html("h2", {}, html("a", { href: pageOf(point.iri) }, point.label)),
        html("p", { class: "faint" }, `${point.branch} · ${counted(point.count, "mention")}`), html("ul", { class: "plain" }, point.neighbours.map(neighbour)));
    }
    draw();
  }

  /** What is at `offset`, in pixels from the middle, stays where it is. A factor of 0 fits the whole map. */
  function scale(factor, offset = [0, 0]) {
    const before = extent();
    zoom = Math.min(Math.max(zoom * factor, 1), MOST_ZOOM);
    centre = zoom === 1 ? [0.5, 0.5] : extent().map((size, axis) => centre[axis] + offset[axis] / before[axis] - offset[axis] / size);
    draw();
  }

  function pan(...pixels) {
    centre = extent().map((size, axis) => Math.min(Math.max(centre[axis] - pixels[axis] / size, 0), 1));
    draw();
  }

  async function load() {
    points = await api("map", { query: { lang: part("select")?.value } });
    byLabel = new Map(points.map((point) => [point.label, point]));
    const branches = [...Map.groupBy(points, (point) => point.branch)].sort((a, b) => b[1].length - a[1].length).map(([branch]) => branch);
    const named = branches.slice(0, COLOURS);
    for (const point of points) {
      const share = Math.sqrt(point.count / points[0].count), size = Math.round(11 + 5 * share);
      ruler.font = `${size}px ${getComputedStyle(chart).fontFamily}`;
      Object.assign(point, { radius: 2.5 + 7 * share, width: ruler.measureText(point.label).width });
      point.element = svg("g", { class: `point colour-${named.indexOf(point.branch)}`, onclick: () => dragged < 5 && choose(point) },
        svg("circle", { r: point.radius }), svg("text", { "font-size": size }, point.label));
    }
    chart.replaceChildren(lines, ...points.map((point) => point.element).reverse());
    part("datalist").replaceChildren(...points.map(({ label }) => html("option", { value: label })));
    part(".legend").replaceChildren(...[...named, ...(branches.length > COLOURS ? ["other"] : [])]
      .map((branch, at) => html("li", { class: `colour-${at}` }, branch)));
    choose(null);
    if (points.length) return;
    part(".chosen").hidden = false;
    part(".chosen").replaceChildren("There are too few terms with enough uses for a map, or the similarity stage was skipped.");
  }

  let dragged = 0, last = null;
  chart.onpointerdown = (event) => { [dragged, last] = [0, event]; };
  chart.onpointerup = chart.onpointerleave = () => { last = null; };
  chart.onpointermove = (event) => {
    if (!last || !event.isPrimary) return;
    const moved = [event.clientX - last.clientX, event.clientY - last.clientY];
    [dragged, last] = [dragged + Math.hypot(...moved), event];
    pan(...moved);
  };
  chart.onclick = ({ target }) => target === chart && dragged < 5 && points.length && choose(null);
  chart.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { x, y, width, height } = chart.getBoundingClientRect();
    scale(Math.exp(-event.deltaY / 400), [event.clientX - x - width / 2, event.clientY - y - height / 2]);
  }, { passive: false });
  chart.onkeydown = (event) => {
    const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
    if (step) { event.preventDefault(); pan(...step); }
    if (event.key === "Escape") choose(null);
  };
  for (const button of view.querySelectorAll(".row > button")) button.onclick = () => scale(Number(button.value));
  part("input").oninput = ({ target }) => {
    const wanted = folded(target.value);
    const found = wanted && (points.find(({ label }) => folded(label) === wanted) ?? points.find(({ label }) => folded(label).includes(wanted)));
    choose(found || null, Boolean(found));
  };
  part("select")?.addEventListener("change", load);
  new ResizeObserver(draw).observe(chart);
  await load();
}
