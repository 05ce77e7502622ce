// A table of labelled rows, such as points or distances, which takes a paste from a spreadsheet.
import { button, html } from "./elements.js";
import { listOf } from "./values.js";

export const MOST_ROWS = 200;

function cellsOf(value) {
  if (typeof value !== "string") return listOf(value).map((cell) => cell ?? "");
  return /^\(.*\)$/.test(value) ? value.slice(1, -1).split(value.includes(";") ? ";" : ",").map((cell) => cell.trim()) : value.split(/,? +/);
}

export class Grid {
  // `hooks` may give: isSingle, skipsEmpty, heading(column), extra {title, cell(row)},
  // onPaste(text), onRelabel(old, new), onResize(width) and onEdit().
  constructor(title, place, hooks = {}) {
    Object.assign(this, { title, place, hooks });
    const value = place.value;
    const entries = value instanceof Map ? [...value] : listOf(value).map((cells, at) => [`x${at + 1}`, cells]);
    this.rows = entries.map(([label, cells]) => ({ label, cells: cellsOf(cells), given: cells }));
    this.width = hooks.isSingle ? 1 : Math.max(0, ...this.rows.map((row) => row.cells.length)) || 2;
    this.element = html("div");
    this.draw();
  }

  // A row that was not touched keeps the form in which it was typed.
  save() {
    const valueOf = ({ cells, given }) => {
      const filled = cells.slice(0, cells.findLastIndex((cell) => cell) + 1);
      if (given != null || this.hooks.isSingle) return given ?? filled[0];
      // The first row of a triangle of distances is empty, and must stay.
      return filled.length || !this.hooks.skipsEmpty ? Array.from(filled, (cell) => cell || null) : null;
    };
    this.hooks.onEdit?.();
    this.place.set(new Map(this.rows.map((row) => [row.label, valueOf(row)]).filter(([, value]) => value != null)));
  }

  change(row, cells) {
    Object.assign(row, { cells, given: null });
    this.save();
  }

  add(cells = []) {
    const taken = new Set(this.rows.map((row) => row.label));
    const [, stem, number] = this.rows.at(-1)?.label.match(/^(.*?)(\d+)$/) ?? [];
    let label = number ? null : [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !taken.has(letter));
    for (let next = Number(number ?? 0) + 1; !label || taken.has(label); next++) label = `${stem ?? "P"}${next}`;
    this.rows.push({ label, cells });
    return this.rows.at(-1);
  }

  remove(row) {
    this.rows.splice(this.rows.indexOf(row), 1);
    this.hooks.onRelabel?.(row.label, null);
    this.save();
    this.draw();
  }

  draw() {
    const { heading = (column) => (this.width > 1 ? column + 1 : "Value"), extra, isSingle } = this.hooks;
    const columns = [...Array(this.width).keys()];
    const head = html("tr", {}, html("th", {}, "Label"), columns.map((column) => html("th", {}, heading(column))), extra && html("th", {}, extra.title), html("td"));
    const body = this.rows.slice(0, MOST_ROWS).map((row, at) => this.#row(row, at, columns));
    const addRow = () => {
      this.add();
      this.draw();
      this.element.querySelector("tbody tr:last-child td:nth-child(2) input").focus();
    };
    this.element.replaceChildren(
      html("div", { class: "grid" }, html("table", { "aria-label": this.title }, html("thead", {}, head), html("tbody", {}, body))),
      html("div", { class: "row" }, button("+ Row", addRow),
        !isSingle && [button("+ Column", () => this.#resize(1)), this.width > 1 && button("− Column", () => this.#resize(-1))],
        this.rows.length > 1 && button("Clear", () => this.#clear()),
        this.rows.length > MOST_ROWS && html("span", { class: "quiet" }, "The other rows are in the YAML view.")));
  }

  #row(row, at, columns) {
    const cell = (column, value, name, listeners) =>
      html("td", {}, html("input", { value, "aria-label": name, autocomplete: "off", onpaste: (event) => this.#paste(event, at, column), ...listeners }));
    const retype = (column) => ({ target }) => this.change(row, Object.assign([...row.cells], { [column]: target.value.trim() }));
    const drop = () => {
      this.remove(row);
      this.element.querySelector(".row button").focus();
    };
    return html("tr", {},
      cell(-1, row.label, `Label of row ${at + 1}`, { onchange: ({ target }) => this.#relabel(row, target) }),
      columns.map((column) => cell(column, row.cells[column] ?? "", `${row.label}, column ${column + 1}`, { oninput: retype(column) })),
      this.hooks.extra && html("td", {}, this.hooks.extra.cell(row)),
      html("td", {}, button("×", drop, { "aria-label": `Remove ${row.label}` })));
  }

  #relabel(row, input) {
    const label = input.value.trim();
    const isFree = label && !this.rows.some((other) => other !== row && other.label === label);
    input.setCustomValidity(isFree ? "" : "Each row needs a label of its own.");
    if (!input.reportValidity()) return void (input.value = row.label);
    this.hooks.onRelabel?.(row.label, label);
    row.label = label;
    this.save();
  }

  #clear() {
    for (const row of this.rows.splice(0)) this.hooks.onRelabel?.(row.label, null);
    this.save();
    this.add();
    this.draw();
    this.element.querySelector("tbody td:nth-child(2) input").focus();
  }

  #resize(step) {
    this.width += step;
    for (const row of step < 0 ? this.rows : []) Object.assign(row, { cells: row.cells.slice(0, this.width), given: null });
    this.hooks.onResize?.(this.width);
    this.save();
    this.draw();
    this.element.querySelectorAll(".row button")[1].focus();
  }

  #paste(event, top, left) {
    const text = event.clipboardData.getData("text");
    if (!/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    if (this.hooks.onPaste) return this.hooks.onPaste(text);
    const lines = text.split(/\r?\n/).filter((line) => line.trim()).map((line) => line.split("\t").map((cell) => cell.trim()));
    const hasHeadings = lines.length > 1 && !lines[0][0];
    lines.slice(hasHeadings ? 1 : 0).forEach((cells, down) => {
      const row = this.rows[top + down] ?? this.add();
      if (left < 0 || hasHeadings) row.label = cells.shift() || row.label;
      Object.assign(row, { given: null }).cells.splice(hasHeadings ? 0 : Math.max(left, 0), cells.length, ...cells);
      if (!this.hooks.isSingle) this.width = Math.max(this.width, row.cells.length);
    });
    this.save();
    this.draw();
  }
}
