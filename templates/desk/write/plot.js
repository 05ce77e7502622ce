// The plot on which points are placed and dragged. A point only ever lands on a round number, written as text.
import { svg } from "./elements.js";
import { MOST_ROWS } from "./grid.js";

const [SIZE, MARGIN] = [320, 28];
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };

function numberIn(text = "") {
  const [top, bottom = 1] = String(text).replace("−", "-").replace(",", ".").split("/");
  return top.trim() === "" ? NaN : top / bottom;
}

function axisFor(values) {
  const [least, most] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 9];
  const span = Math.max(most - least, values.every(Number.isInteger) ? 8 : 0) || 1;
  const power = 10 ** Math.floor(Math.log10(span / 12));
  const tick = [1, 2, 5, 10].map((times) => times * power).find((size) => span / size <= 12);
  const step = tick >= 1 ? 10 ** Math.floor(Math.log10(tick)) : tick;
  const low = (Math.ceil(least / tick) - 1) * tick;
  const count = Math.ceil((least + span - low) / tick) + 1;
  const scale = (SIZE - 2 * MARGIN) / (count * tick);
  const round = (value) => (Math.round(value / step) * step + 0).toLocaleString("en", { useGrouping: false, maximumFractionDigits: 12 });
  return {
    step, round,
    ticks: Array.from({ length: count + 1 }, (_, at) => low + at * tick),
    place: (value) => MARGIN + (value - low) * scale,
    at: (place) => round(low + (Math.min(Math.max(place, MARGIN), SIZE - MARGIN) - MARGIN) / scale),
  };
}

export class Plot {
  // `start` gives has(label), toggle(label) and centroids(), where the task has a start.
  constructor(grid, start) {
    Object.assign(this, { grid, start, drag: null });
    this.element = svg("svg", {
      class: "plot", role: "group", "aria-label": "Plot of the points",
      onpointerdown: (event) => this.#press(event),
      onpointermove: (event) => this.#move(event),
      onpointerup: () => this.#release(),
      onpointercancel: () => (this.drag = null),
    });
    this.draw();
  }

  draw() {
    const focused = this.element.contains(document.activeElement) && document.activeElement.dataset.label;
    this.count = Math.min(this.grid.width, 2);
    this.height = this.count > 1 ? SIZE : 90;
    const read = (cells) => [0, 1].slice(0, this.count).map((axis) => numberIn(cells[axis]));
    const isDrawn = (cells) => read(cells).every((value) => Math.abs(value) < 1e12);
    const rows = this.grid.rows.slice(0, MOST_ROWS).filter((row) => isDrawn(row.cells));
    const centroids = (this.start?.centroids() ?? []).filter(isDrawn);
    const all = [...rows.map((row) => row.cells), ...centroids].map(read);
    if (!this.drag) this.axes = [0, 1].map((axis) => axisFor(axis < this.count ? all.map((point) => point[axis]) : []));
    const [across, up] = this.axes;
    const moved = (cells) => `translate(${across.place(read(cells)[0])} ${this.count > 1 ? SIZE - up.place(read(cells)[1]) : 45})`;
    this.element.setAttribute("viewBox", `0 0 ${SIZE} ${this.height}`);
    this.element.replaceChildren(
      ...this.#lines(),
      ...centroids.map((cells) => svg("path", { d: "M-6-6 6 6M-6 6 6-6", transform: moved(cells) })),
      ...rows.map((row) => this.#point(row, moved(row.cells))));
    [...this.element.querySelectorAll("g")].find((point) => point.dataset.label === focused)?.focus({ preventScroll: true });
  }

  *#lines() {
    const [across, up] = this.axes;
    for (const tick of across.ticks) {
      const x = across.place(tick);
      yield svg("line", { x1: x, x2: x, y1: MARGIN, y2: this.height - MARGIN });
      yield svg("text", { x, y: this.height - 10 }, across.round(tick));
    }
    for (const tick of this.count > 1 ? up.ticks : []) {
      const y = SIZE - up.place(tick);
      yield svg("line", { x1: MARGIN, x2: SIZE - MARGIN, y1: y, y2: y });
      yield svg("text", { x: 13, y: y + 4 }, up.round(tick));
    }
  }

  #point(row, transform) {
    return svg("g", {
      transform, tabindex: 0, role: "button", "data-label": row.label, "aria-label": `${row.label} at ${row.cells.join(", ")}`,
      "aria-pressed": this.start && String(this.start.has(row.label)), onkeydown: (event) => this.#key(event, row),
    }, svg("circle", { class: "reach", r: 10 }), svg("circle", { class: "dot", r: 5 }), svg("text", { x: 13, y: -10 }, row.label));
  }

  #under(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [this.axes[0].at(x), this.axes[1].at(SIZE - y)].slice(0, this.count);
  }

  #put(row, cells) {
    this.grid.change(row, Object.assign([...row.cells], cells));
    this.grid.draw();
  }

  #press(event) {
    if (event.button) return;
    const label = event.target.closest("g")?.dataset.label;
    const row = label ? this.grid.rows.find((one) => one.label === label) : this.grid.add(Array(this.grid.width).fill("0"));
    this.drag = { row, isMoved: !label, x: event.clientX, y: event.clientY };
    this.element.setPointerCapture(event.pointerId);
    if (!label) this.#put(row, this.#under(event));
  }

  #move(event) {
    if (!this.drag) return;
    this.drag.isMoved ||= Math.hypot(event.clientX - this.drag.x, event.clientY - this.drag.y) > 5;
    const cells = this.#under(event);
    if (this.drag.isMoved && cells.some((cell, axis) => cell !== this.drag.row.cells[axis])) this.#put(this.drag.row, cells);
  }

  #release() {
    const drag = this.drag;
    this.drag = null;
    if (drag && !drag.isMoved) this.start?.toggle(drag.row.label);
    this.draw();
  }

  #key(event, row) {
    const [axis, way] = ARROWS[event.key] ?? [];
    if (axis < this.count) this.#put(row, { [axis]: this.axes[axis].round(numberIn(row.cells[axis]) + way * this.axes[axis].step) });
    else if (event.key === "Enter" || event.key === " ") this.start?.toggle(row.label);
    else if (event.key === "Delete" || event.key === "Backspace") {
      this.grid.remove(row);
      this.element.querySelector("g")?.focus();
    } else return;
    event.preventDefault();
  }
}
