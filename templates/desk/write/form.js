// Lays the form out: one problem, or a paper's heading and its questions.
import { button, fold, html } from "./elements.js";
import { arranging, marksByKind, partsEditor } from "./parts.js";
import { pointsEditor } from "./points.js";
import { isEmpty, keyName } from "./values.js";
import { choice, fields, group } from "./widgets.js";

const OF_THE_PAPER = ["title", "intro", "teaches", "seed", "points", "features", "data", "distances", "weights"];
const NAMED = { key: "problem", title: "Taken from", kind: "text", help: "A bundled problem, or a file in the folder." };

export class Form {
  constructor(description, readPaste) {
    Object.assign(this, description, { readPaste });
  }

  draw(top) {
    this.top = top;
    this.isPaper = Array.isArray(top.at("questions").value);
    return (this.isPaper ? this.#paper() : this.#problem()).filter(Boolean);
  }

  #problem() {
    const task = this.#taskOf(this.top);
    return [
      this.#heading(task),
      ...this.#question(this.top, task, 0).map(([title, isOpen, ...content]) => fold(title, title, isOpen, { class: "card" }, content)),
      html("p", {}, button("Make this a paper of several questions", () => this.#makePaper(), { class: "" })),
    ];
  }

  #paper() {
    const [top, list] = [this.top, this.top.at("questions")];
    const task = this.#taskOf(top);
    const add = (keys) => () => list.set([...list.value, new Map(keys())], { redraw: `questions.${list.value.length}.` });
    const own = () => (isEmpty(top.at("points").value) ? [["points", ["1", "2", "8", "9"]]] : []);
    const defaults = task.fields.filter(({ section }) => ["rules", "more"].includes(section));
    return [
      this.#heading(task),
      fold("shared", "Points that the questions share", !isEmpty(top.at("points").value), { class: "card" }, this.#points(top, task, false)),
      ...list.value.map((_, at) => this.#questionCard(list, at)),
      html("div", { class: "row" }, html("span", {}, "Add a question:"),
        button("With points", add(() => [...own(), ["k", "2"]])),
        button("In words alone", add(() => [["parts", [new Map([["text", "Explain your answer."], ["marks", "2"]])]]]))),
      fold("defaults", "Settings for the whole paper", false, { class: "card" }, fields(defaults, top, true)),
    ];
  }

  #heading(task) {
    const [heading, front] = ["heading", "front"].map((name) => task.fields.filter(({ section }) => section === name));
    const block = fields(heading.map((field) => ({ ...field, isWide: true })), this.top);
    block.append(fold("front", "Course, date and instructions", false, {}, fields(front, this.top)));
    return html("section", { class: "card", "aria-label": "Heading" }, block);
  }

  #questionCard(list, at) {
    const place = list.at(at);
    if (typeof place.value === "string") place.put(new Map([["problem", place.value]]));
    const task = this.#taskOf(place);
    const heading = task.fields.filter(({ section }) => section === "heading").map((field) => ({ ...field, help: "", isWide: true }));
    const sections = this.#question(place, task, at).map(([title, isOpen, ...content]) =>
      fold(`${place.path} ${title}`, title, isOpen, { class: "card" }, content));
    return fold(place.path, `Question ${at + 1}`, at === 0, { class: "card" },
      html("div", { class: "row" }, arranging(list, at, `question ${at + 1}`)),
      fields([...heading, ...(place.at("problem").value ? [NAMED] : [])], place), sections);
  }

  // Each section's title, whether it starts open, and its content.
  #question(place, task, number) {
    const has = (key) => !isEmpty(place.at(key).value);
    const of = (name) => task.fields.filter(({ section, key }) => section === name && !(this.isPaper && this.paperWide.includes(key)));
    const field = (name) => task.fields.find(({ key }) => key === name);
    const tasks = { title: "Task", help: "What the student works out.", words: Object.fromEntries(Object.entries(this.tasks).map(([name, one]) => [name, one.title])) };
    const usual = this.isPaper && this.top.at("task").value ? null : this.usualTask;
    const chooser = choice(tasks, place.at("task"), Object.keys(this.tasks), has("problem") ? null : usual, ({ target }) => this.#changeTask(place, target.value));
    const hasData = !this.isPaper || ["points", "data", "distances"].some(has);
    const isStartOnPlot = hasData && !isEmpty(place.at("start").at("points").value);
    const own = of("task").map((one) => (one.key === "start" && isStartOnPlot ? { ...one, title: "Other ways to start", isShut: true } : one));
    return [
      ["Task", !this.isPaper || ["task", "k", "start"].some(has), fields(own, place, this.isPaper, chooser)],
      (field("points") || of("data").length) && [this.isPaper ? "Points of its own" : "Points", hasData, this.#points(place, task, Boolean(field("start")))],
      ["Rules", has("rules"), group(field("rules"), place.at("rules"), this.isPaper)],
      ["Questions and marks", true, !has("parts") && !has("problem") && marksByKind(place.at("ask"), task, number),
        partsEditor(field("parts"), place, number), fields([field("total")], place)],
      ["More settings", false, fields(of("more"), place, this.isPaper)],
    ].filter(Boolean);
  }

  #points(place, task, hasStart) {
    const isTyped = task.fields.some(({ key }) => key === "points") &&
      (!isEmpty(place.at("points").value) || ["data", "distances"].every((key) => isEmpty(place.at(key).value)));
    const others = task.fields.filter(({ section }) => section === "data");
    const isUsed = others.some(({ key }) => !isEmpty(place.at(key).value));
    const title = others.map((field) => field.title.toLowerCase()).join(", ");
    return [isTyped && pointsEditor(place, hasStart, this.readPaste),
      others.length > 0 && html("div", { class: "fields" }, fold(`${place.path} data`, `More: ${title}`, isUsed, {}, fields(others, place, this.isPaper)))];
  }

  #taskOf(place) {
    const name = String(place.at("task").value ?? this.top.at("task").value ?? "").toLowerCase();
    return this.tasks[name] ?? this.tasks[this.usualTask];
  }

  // Keys that only the old task knew would be faults, with no field left in which to mend them.
  #changeTask(place, name) {
    place.at("task").put(name);
    const prune = (within, known) => {
      for (const key of within.value instanceof Map ? [...within.value.keys()].map(keyName) : []) {
        const field = known.find((one) => one.key === key);
        if (field?.kind === "group") prune(within.at(key), field.fields);
        else if (!field && !["task", "problem"].includes(key)) within.at(key).put(null);
      }
    };
    prune(place, this.#taskOf(place).fields);
    place.at("ask").set(null, { redraw: true });
  }

  #makePaper() {
    const isKept = ([key]) => [...OF_THE_PAPER, ...this.paperWide].includes(keyName(key));
    const keys = [...this.top.value].filter(([, value]) => value != null);
    const question = new Map(keys.filter((pair) => !isKept(pair)));
    this.top.set(new Map([...keys.filter(isKept), ["questions", [question]]]), { redraw: true });
  }
}
