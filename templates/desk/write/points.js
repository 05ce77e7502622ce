// The points: their table, their plot, and the start that is chosen on either.
import { html } from "./elements.js";
import { Grid } from "./grid.js";
import { Plot } from "./plot.js";
import { isEmpty, listOf } from "./values.js";

function startOf(problem) {
  const [start, k] = [problem.at("start"), problem.at("k")];
  const picks = () => listOf(start.at("points").value);
  return {
    has: (label) => picks().includes(label),
    centroids: () => listOf(start.at("centroids").value).map(listOf),
    toggle(label) {
      const picked = this.has(label) ? picks().filter((one) => one !== label) : [...picks(), label];
      for (const other of ["centroids", "partition"]) start.at(other).put(null);
      if (picked.length && isEmpty(start.at("rule").value) && /^\d+$/.test(k.value)) k.put(String(picked.length));
      start.at("points").set(picked, { redraw: true });
    },
  };
}

// Wherever else a point is named, it is renamed too or, with no new label, left out.
function relabel(problem, old, label) {
  const renamed = (labels) => listOf(labels).map((one) => (one === old ? label : one)).filter(Boolean);
  const questions = listOf(problem.at("questions").value).map((_, at) => problem.at("questions").at(at));
  for (const one of [problem, ...questions.filter((question) => ["points", "problem"].every((key) => isEmpty(question.at(key).value)))]) {
    const [points, partition, weights] = [one.at("start").at("points"), one.at("start").at("partition"), one.at("weights")];
    points.put(renamed(points.value));
    partition.put(listOf(partition.value).map(renamed));
    if (weights.value instanceof Map) weights.put(new Map([...weights.value].flatMap(([key, weight]) => renamed(key).map((name) => [name, weight]))));
  }
  for (const input of document.querySelectorAll("input[data-path$='start.points']")) {
    const place = [problem, ...questions].map((one) => one.at("start").at("points")).find((one) => one.path === input.dataset.path);
    if (place) input.value = listOf(place.value).join(", ");
  }
}

export function pointsEditor(problem, hasStart, readPaste) {
  const start = hasStart ? startOf(problem) : null;
  const features = problem.at("features");
  const heading = (column) => html("input", {
    value: listOf(features.value)[column], placeholder: `Feature ${column + 1}`, "aria-label": `Name of feature ${column + 1}`,
    oninput: () => {
      const names = [...grid.element.querySelectorAll("thead input")].map((input) => input.value.trim());
      features.set(names.some(Boolean) ? names.map((name, at) => name || `Feature ${at + 1}`) : null);
    },
  });
  const tick = (row) => html("input", {
    type: "checkbox", checked: start.has(row.label), "aria-label": `Start from ${row.label}`, onchange: () => start.toggle(row.label),
  });
  const grid = new Grid("Points", problem.at("points"), {
    heading,
    skipsEmpty: true,
    extra: start && { title: "Start", cell: tick },
    onEdit() {
      if (!grid.rows.length) features.put(null);
      plot.draw();
    },
    onRelabel: (old, label) => relabel(problem, old, label),
    onResize: (width) => features.put(!isEmpty(features.value) ? Array.from({ length: width }, (_, at) => listOf(features.value)[at] ?? `Feature ${at + 1}`) : null),
    async onPaste(text) {
      const pasted = await readPaste(text);
      if (!pasted) return;
      for (const { label } of grid.rows) if (!pasted.points.has(label)) relabel(problem, label, null);
      const isAsWide = [...pasted.points.values()][0].length === grid.width;
      features.put(pasted.features ?? (isAsWide ? features.value : null));
      problem.at("points").set(pasted.points, { redraw: true });
    },
  });
  if (!grid.rows.length) {
    grid.add();
    grid.draw();
  }
  const plot = new Plot(grid, start);
  const help = `Click to add a point, and drag to move it.${start ? " Click a point to start from it." : ""} ` +
    `On a point, the arrow keys move it${start ? ", Enter starts from it" : ""} and Delete removes it.`;
  return html("div", { class: "points wide" },
    html("div", {}, grid.element, html("p", { class: "quiet" }, "Paste from a spreadsheet into any cell to replace the table.")),
    html("div", {}, plot.element, html("p", { class: "quiet" }, help)));
}
