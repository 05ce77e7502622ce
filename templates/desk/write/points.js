// The points: their table and their plot.
import { html } from "./elements.js";
import { Grid } from "./grid.js";
import { Plot } from "./plot.js";
import { isEmpty, listOf } from "./values.js";

// `hooks` are the table's. `start` is given where points can be ticked to start from.
export function pointsEditor(problem, start, hooks) {
  const features = problem.at("features");
  const heading = (column) => html("input", {
    value: listOf(features.value)[column], placeholder: `Feature ${column + 1}`, "aria-label": `Name of feature ${column + 1}`,
    "data-path": column ? `${features.path}.${column}` : features.path,
    oninput: () => {
      const names = [...grid.element.querySelectorAll("thead input")].map((input) => input.value.trim());
      features.set(names.some(Boolean) ? names.map((name, at) => name || `Feature ${at + 1}`) : null);
    },
  });
  const grid = new Grid("Points", problem.at("points"), {
    ...hooks,
    heading,
    onEdit() {
      if (!grid.rows.length) features.put(null);
      plot.draw();
    },
    onResize: (width) => features.put(!isEmpty(features.value) ? Array.from({ length: width }, (_, at) => listOf(features.value)[at] ?? `Feature ${at + 1}`) : null),
  });
  if (!grid.rows.length) {
    grid.add();
    grid.draw();
  }
  const plot = new Plot(grid, start);
  const help = `Click to add a point, and drag to move it.${start ? " Click a point to start from it." : ""} ` +
    `On a point, the arrow keys move it${start ? ", Enter starts from it" : ""} and Delete removes it.`;
  return html("div", { class: "points" },
    html("div", {}, grid.element, html("p", { class: "quiet" }, "Paste from a spreadsheet into any cell to replace the table.")),
    html("div", {}, plot.element, html("p", { class: "quiet" }, help)));
}
