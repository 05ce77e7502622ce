// A table of labelled rows, such as points or weights, which takes a paste from a spreadsheet.
import { button, html } from "./elements.js";
import { listOf } from "./values.js";

export const MOST_ROWS = 200;
const OWN_LABEL = "Each row needs a label of its own.";

function cellsOf(value) {
  if (typeof value !== "string") return listOf(value).map((cell) => cell ?? "");
  return /^\(.*\)$/.test(value) ? value.slice(1, -1).split(value.includes(";") ? ";" : ",").map((cell) => cell.trim()) : value.split(/,? +/);
}

export class Grid {
  // `hooks` may give: isSingle, heading(column), extra {title, cell(row)}, onPaste(text), renaming(label),
  // onResize(width) and onEdit().
  constructor(title, place, hooks = {}) {
    Object.assign(this, { title, place, hooks });
    const value = place.value;
    const entries = value instanceof Map ? [...value] : listOf(value).map((cells, at) => [`x${at + 1}`, cells]);
    this.rows = entries.map(([label, cells]) => ({ label, cells: cellsOf(cells), given: cells }));
    this.width = hooks.isSingle ? 1 : Math.max(0, ...this.rows.map((row) => row.cells.length)) || 2;
    this.element = html("div", { "data-path": place.path });
    this.arrange();
    this.draw();
  }

  arrange() {}

  // An empty cell is written too, so that it is a fault and its row cannot be overlooked.
  valueOf({ cells }) {
    return this.hooks.isSingle ? cells[0] || null : Array.from({ length: this.width }, (_, column) => cells[column] || null);
  }

  pathOf(row, column) {
    return `${this.place.path}.${row.label}${this.hooks.isSingle ? "" : `.${column}`}`;
  }

  // A row that was not touched keeps the form in which it was typed, and one that is only offered is left out.
  save() {
    this.hooks.onEdit?.();
    this.place.set(new Map(this.rows.filter((row) => !row.isOffered).map((row) => [row.label, row.given ?? this.valueOf(row)])));
  }

  change(row, cells) {
    Object.assign(row, { cells, given: null, isOffered: false });
    this.save();
  }

  retype(row, column, text) {
    this.change(row, Object.assign([...row.cells], { [column]: text }));
  }

  add(cells = []) {
    const taken = new Set(this.rows.map((row) => row.label));
    const [, stem, number] = this.rows.at(-1)?.label.match(/^(.*?)(\d+)$/) ?? [];
    let label = number ? null : [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !taken.has(letter));
    for (let next = Number(number ?? 0) + 1; !label || taken.has(label); next++) label = `${stem ?? "P"}${next}`;
    this.rows.push({ label, cells, isOffered: !cells.length });
    return this.rows.at(-1);
  }

  remove(row) {
    this.rows.splice(this.rows.indexOf(row), 1);
    this.hooks.renaming?.(row.label)(null);
    this.draw();
    this.save();
  }

  heading(column) {
    return this.hooks.heading?.(column) ?? (this.width > 1 ? String(column + 1) : "Value");
  }

  columnButtons() {
    return !this.hooks.isSingle && [button("+ Column", () => this.#resize(1)), this.width > 1 && button("− Column", () => this.#resize(-1))];
  }

  draw() {
    const { extra } = this.hooks;
    const columns = [...Array(this.width).keys()];
    const head = html("tr", {}, html("th", {}, "Label"), columns.map((column) => html("th", {}, this.heading(column))), extra && html("th", {}, extra.title), html("td"));
    const body = this.rows.slice(0, MOST_ROWS).map((row, at) => this.#row(row, at, columns));
    const addRow = () => {
      this.add();
      this.draw();
      this.element.querySelector("tbody tr:last-child td:nth-child(2) input").focus();
    };
    this.element.replaceChildren(
      html("div", { class: "grid" }, html("table", { "aria-label": this.title }, html("thead", {}, head), html("tbody", {}, body))),
      html("p", { class: "unlabelled" }, OWN_LABEL),
      html("div", { class: "row" }, button("+ Row", addRow), this.columnButtons(),
        this.rows.length > 1 && button("Clear", () => this.#clear()),
        this.rows.length > MOST_ROWS && html("span", { class: "quiet" }, "The other rows are in the YAML view.")));
    this.name();
  }

  // All that goes by a row's label, which changes as it is typed.
  name() {
    [...this.element.querySelector("tbody").rows].forEach((line, at) => {
      const row = this.rows[at];
      line.dataset.path = this.hooks.isSingle ? "" : `${this.place.path}.${row.label}`;
      line.querySelectorAll(".cell").forEach((input, column) => {
        input.dataset.path = this.pathOf(row, column);
        input.ariaLabel = `${row.label}, column ${column + 1}`;
      });
      for (const control of line.querySelectorAll("[data-verb]")) control.ariaLabel = `${control.dataset.verb} ${row.label}`;
    });
  }

  #row(row, at, columns) {
    const cell = (column, value, attributes) =>
      html("td", {}, html("input", { value, autocomplete: "off", onpaste: (event) => this.#paste(event, at, column), ...attributes }));
    const drop = () => {
      this.remove(row);
      this.element.querySelector(".row button").focus();
    };
    return html("tr", {},
      cell(-1, row.label, { "aria-label": `Label of row ${at + 1}`, ...this.#relabelling(row) }),
      columns.map((column) => cell(column, row.cells[column] ?? "", { class: "cell", oninput: ({ target }) => this.retype(row, column, target.value.trim()) })),
      this.hooks.extra && html("td", {}, this.hooks.extra.cell(row)),
      html("td", {}, button("×", drop, { "data-verb": "Remove" })));
  }

  // While the box is empty or has another row's label, the row has the label that it had before.
  #relabelling(row) {
    let before, rename;
    const oninput = ({ target }) => {
      before ??= row.label;
      rename ??= this.hooks.renaming?.(before);
      const label = target.value.trim();
      const isFree = label && !this.rows.some((other) => other !== row && other.label === label);
      target.setCustomValidity(isFree ? "" : OWN_LABEL);
      Object.assign(row, { label: isFree ? label : before, isOffered: false });
      rename?.(row.label);
      if (this.#takeWaitingLabels()) before = rename = undefined;
      this.name();
      this.save();
    };
    return { oninput, onblur: () => (before = rename = undefined) };
  }

  // Once all the boxes differ, each row takes the label in its box, which is how two are exchanged.
  #takeWaitingLabels() {
    const boxes = [...this.element.querySelectorAll("tbody td:first-child input")];
    const typed = this.rows.map((row, at) => boxes[at]?.value.trim() ?? row.label);
    const waiting = [...this.rows.entries()].filter(([at, row]) => typed[at] !== row.label);
    if (!waiting.length || typed.includes("") || new Set(typed).size < typed.length) return false;
    for (const labelAt of [(at) => `\0${at}`, (at) => typed[at]]) {
      for (const [at, row] of waiting) {
        this.hooks.renaming?.(row.label)(labelAt(at));
        row.label = labelAt(at);
      }
    }
    for (const box of boxes) box.setCustomValidity("");
    return true;
  }

  #clear() {
    for (const row of this.rows.splice(0)) this.hooks.renaming?.(row.label)(null);
    this.save();
    this.add();
    this.draw();
    this.element.querySelector("tbody td:nth-child(2) input").focus();
  }

  #resize(step) {
    this.width += step;
    for (const row of this.rows) Object.assign(row, { cells: row.cells.slice(0, this.width), given: null });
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
    const hasHeadings = lines.length > 1 && !lines[0][0] && lines[0].slice(1).every((cell) => !/^[-−.]?\d/.test(cell));
    lines.slice(hasHeadings ? 1 : 0).forEach((cells, down) => {
      const row = this.rows[top + down] ?? this.add();
      const label = left < 0 || hasHeadings ? cells.shift() : "";
      if (label && !this.rows.some((other) => other.label === label)) row.label = label;
      cells.forEach((cell, across) => (row.cells[(hasHeadings ? 0 : Math.max(left, 0)) + across] = cell));
      Object.assign(row, { given: null, isOffered: false });
      if (!this.hooks.isSingle) this.width = Math.max(this.width, row.cells.length);
    });
    this.save();
    this.draw();
  }
}
