// The distances, as a square table. The file may hold either triangle; once a cell is typed it holds them all.
import { Grid } from "./grid.js";

// The first column of a row and the one after its last, in each form that the file may have.
const FORMS = [(row, size) => [0, size], (row) => [0, row + 1], (row) => [0, row], (row, size) => [row, size], (row, size) => [row + 1, size]];

export class Matrix extends Grid {
  arrange() {
    const size = (this.width = this.rows.length);
    const fits = (form) => this.rows.filter(({ cells }, at) => cells.length === form(at, size)[1] - form(at, size)[0]).length;
    const form = FORMS.reduce((best, one) => (fits(one) > fits(best) ? one : best));
    this.rows.forEach((row, at) => (row.first = form(at, size)[0]));
    const typed = this.rows.map(({ cells, first }) => [...Array(first).fill(""), ...cells.map((cell) => cell.replace(/^[-–—.]$/, ""))]);
    this.rows.forEach((row, at) => (row.cells = typed.map((other, column) => typed[at][column] || other[at] || (at === column ? "0" : ""))));
  }

  valueOf(row) {
    return super.valueOf(row).map((cell) => cell ?? "-");
  }

  pathOf(row, column) {
    return super.pathOf(row, column - (row.first ?? 0));
  }

  heading(column) {
    return this.rows[column].label;
  }

  columnButtons() {}

  name() {
    super.name();
    this.rows.forEach((row, at) => (this.element.querySelector("thead tr").cells[at + 1].textContent = row.label));
  }

  retype(row, column, text) {
    const at = this.rows.indexOf(row);
    row.cells[column] = this.rows[column].cells[at] = text;
    if (at !== column) this.element.querySelector("tbody").rows[column].querySelectorAll(".cell")[at].value = text;
    this.#writeWhole();
    this.name();
    this.save();
  }

  add() {
    this.width = this.rows.length + 1;
    const row = super.add([...this.rows.map(() => ""), "0"]);
    this.#writeWhole();
    this.save();
    return row;
  }

  remove(row) {
    const at = this.rows.indexOf(row);
    for (const { cells } of this.rows) cells.splice(at, 1);
    this.width--;
    this.#writeWhole();
    super.remove(row);
  }

  #writeWhole() {
    for (const row of this.rows) Object.assign(row, { given: null, first: 0 });
  }
}
