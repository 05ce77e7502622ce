// What a question works on: the paper's points, its own, a matrix of distances, or a data file.
import { button, html, live } from "./elements.js";
import { Matrix } from "./matrix.js";
import { renaming } from "./mentions.js";
import { pointsEditor } from "./points.js";
import { ticks } from "./start.js";
import { DATA, hasData, isEmpty, labelsOf, packed, questionsOf } from "./values.js";
import { bringBack, chooseWay, putAside, wayOf } from "./ways.js";
import { fields } from "./widgets.js";

const TITLES = { points: "Coordinates", distances: "Distances", data: "Data file" };
const GIVEN = "given";
const NO_DISTANCES = new Map([["A", ["0", "-", "-"]], ["B", ["-", "0", "-"]], ["C", ["-", "-", "0"]]]);

const ofCoordinates = (problem) => [problem.at("features"), problem.at("scale"), problem.at("rules").at("distance")];

function turnTo(problem, way) {
  for (const key of DATA) if (key !== way) putAside(problem.at(key));
  if (way !== "points") putAside(problem.at("features"));
  for (const place of way === "distances" ? ofCoordinates(problem) : []) putAside(place);
  chooseWay(problem, way);
}

export class Data {
  // `known` are the task's fields, and `desk` gives files, readPaste(text), say(text, style) and withDistances.
  constructor(problem, known, desk) {
    Object.assign(this, { problem, known, desk });
    const isOffered = (way) => this.#field(way) && (way !== "data" || desk.hasFolder || !isEmpty(problem.at(way).value));
    this.ways = DATA.filter(isOffered);
    this.given = problem.isNamed ? "The problem's" : problem.parent && hasData(problem.top) && "The paper's";
    this.way = wayOf(problem, this.ways, this.given ? GIVEN : "points");
  }

  draw() {
    const shown = this.ways.filter((way) => way === this.way || !isEmpty(this.problem.at(way).value));
    const others = this.known.filter(({ section }) => section === "data")
      .map((field) => (field.key === "scale" && this.way === "distances" ? { ...field, isUsed: false } : field));
    return [this.#switcher(), this.way === GIVEN && this.#given(), shown.map((way) => this.#editor(way)), fields(others, this.problem)];
  }

  #field(name) {
    return this.known.find(({ key }) => key === name);
  }

  #switcher() {
    const { problem } = this;
    const choose = (way) => {
      const hadOwn = hasData(problem);
      turnTo(problem, way);
      const shared = (key) => structuredClone(problem.at(key).inherited);
      if (way === "points") for (const place of ofCoordinates(problem)) bringBack(place, place.key === "features" ? shared("features") : null);
      if (way !== GIVEN) bringBack(problem.at(way), shared(way) ?? { distances: structuredClone(NO_DISTANCES), data: new Map([["file", null]]) }[way]);
      problem.onChange(true);
      if (hadOwn) this.desk.say(`What was under “${TITLES[this.way]}” is taken out. Change back now to keep it.`, "warning");
    };
    const option = (way) => html("label", {},
      html("input", { type: "radio", name: "data", checked: way === this.way, onchange: () => choose(way) }), TITLES[way] ?? this.given);
    const ways = [...(this.given ? [GIVEN] : []), ...this.ways];
    return ways.length > 1 && html("fieldset", { class: "switcher", "aria-label": "How the points are given" }, ways.map(option));
  }

  #given() {
    const labels = this.problem.isNamed ? [] : labelsOf(this.problem.top);
    const listed = labels.length > 12 ? [...labels.slice(0, 12), "…"] : labels;
    return !this.problem.isNamed && html("div", { class: "row" }, listed.join(", "), button("Edit the shared points", () => this.desk.goTo(["points"])));
  }

  #editor(way) {
    const { problem } = this;
    if (way === "data") {
      const listed = this.#field(way).fields.map((field) => (field.key === "file" ? { ...field, suggestions: this.desk.files.file } : field));
      return html("div", { "data-path": problem.at(way).path }, fields(listed, problem.at(way)));
    }
    const startField = this.#field("start");
    const start = startField?.isUsed && startField.fields.some(({ key }) => key === "points") ? ticks(problem.at("start")) : null;
    const tick = (row) => live(html("input", { type: "checkbox", "data-verb": "Start from", onchange: () => start.toggle(row.label) }),
      (box) => (box.checked = start.has(row.label)));
    const hooks = { extra: start && { title: "Start", cell: tick }, renaming: (label) => renaming(problem, label), onPaste: (text) => this.#paste(text) };
    if (way === "points") return pointsEditor(problem, start, hooks);
    return [new Matrix("Distances", problem.at(way), hooks).element,
      html("p", { class: "quiet" }, "Type either half, or paste a whole matrix or a triangle into any cell.")];
  }

  async #paste(text) {
    const { problem, desk } = this;
    const pasted = await desk.readPaste(text);
    if (!pasted) return;
    const way = pasted.distances ? "distances" : "points";
    if (!this.ways.includes(way)) {
      const tasks = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(desk.withDistances);
      return desk.say(`That is a matrix of distances, and coordinates are needed here, so nothing was pasted. The task must be ${tasks}.`, "error");
    }
    if (way === "points" && this.way === "distances") {
      return desk.say("That is neither a whole matrix of distances nor a triangle, so nothing was pasted. For points, choose Coordinates first.", "error");
    }
    const rows = pasted[way];
    const starts = () => packed([problem, ...questionsOf(problem)].map((one) => one.at("start").value ?? null));
    const before = starts();
    for (const label of labelsOf(problem)) if (!rows.has(label)) renaming(problem, label)(null);
    if (starts() !== before) pasted.notes.push("The start named points that have gone, so check it.");
    turnTo(problem, way);
    const features = problem.at("features");
    if (way === "points") features.put(pasted.features ?? ([...rows.values()][0].length === features.value?.length ? features.value : null));
    else for (const [label, cells] of rows) rows.set(label, cells.map((cell) => cell ?? "-"));
    problem.at(way).set(rows, { redraw: true });
    const what = way === "points" ? `${rows.size} points, one from each row` : `the distances between ${rows.size} points`;
    desk.say([`Pasted ${what}.`, ...pasted.notes].join(" "), pasted.notes.length ? "warning" : "");
  }
}
