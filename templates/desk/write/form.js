// Lays out the fields of one problem, or of one question of a paper.
import { Data } from "./data.js";
import { button, card, fold, html } from "./elements.js";
import { marksByKind, partsEditor } from "./parts.js";
import { startEditor } from "./start.js";
import { DATA, hasData, isEmpty, keyName } from "./values.js";
import { bringBack, moveWays, putAside, whyAside } from "./ways.js";
import { choice, fields, isShown } from "./widgets.js";

const OF_THE_PAPER = ["title", "intro", "teaches", "seed", "features", "weights", ...DATA];
const NAMED = { key: "problem", title: "Taken from", kind: "text", help: "A bundled problem, or a file in the folder." };

export class Form {
  // `desk` gives hasFolder, readPaste(text), say(text, style) and goTo(keys).
  constructor(description, desk) {
    Object.assign(this, description);
    const withDistances = Object.values(this.tasks).filter((task) => task.fields.some(({ key }) => key === "distances"));
    this.desk = { ...desk, files: this.files, withDistances: withDistances.map(({ title }) => `“${title}”`) };
    this.askable = [];
  }

  // What the preview found each question could ask. One that it could not work keeps what was found before.
  learn(askable) {
    askable.forEach((found, at) => found.task !== this.noTask && (this.askable[at] = found));
  }

  section(task, ...names) {
    const own = this.files.language;
    const withOwn = (field) => ({ ...field, options: [...field.options, ...own], words: { ...field.words, ...Object.fromEntries(own.map((name) => [name, name])) } });
    return task.fields.filter(({ section }) => names.includes(section)).map((field) => (field.key === "language" ? withOwn(field) : field));
  }

  problem(top) {
    const task = this.taskOf(top);
    const heading = fields(this.section(task, "heading").map((field) => ({ ...field, isWide: true })), top);
    heading.append(fold("front", "Course, date, language and instructions", false, {}, fields(this.section(task, "front"), top)));
    return [card({}, heading), ...this.#sections(top, task, 0),
      html("p", {}, button("Make this a paper of several questions", () => this.#makePaper(top), { class: "" }))];
  }

  question(place, at) {
    if (typeof place.value === "string") place.put(new Map([["problem", place.value]]));
    const task = this.taskOf(place);
    const heading = this.section(task, "heading").map((field) => ({ ...field, help: "", isWide: true }));
    const named = place.isNamed ? [{ ...NAMED, suggestions: this.files.problem }] : [];
    const own = { ...task, fields: task.fields.filter(({ key }) => !this.paperWide.includes(key)) };
    return [fields([...heading, ...named], place), ...this.#sections(place, own, at)];
  }

  #sections(place, task, at) {
    const field = (name) => task.fields.find(({ key }) => key === name);
    const known = () => (this.askable[at]?.task === task.name ? this.askable[at] : null);
    const own = this.section(task, "task").map((one) => (one.key === "start" ? { ...one, kind: "custom", draw: (start) => startEditor(one, start) } : one));
    const isMeasured = isEmpty(place.at("distances").value ?? (hasData(place) ? null : place.at("distances").inherited));
    const rules = field("rules").fields.map((one) => (one.key === "distance" && !isMeasured ? { ...one, isUsed: false } : one));
    const hasSteps = task.name !== this.noTask;
    const isByKind = hasSteps && isEmpty(place.at("parts").value);
    return [
      card({ style: "task" }, fields(own, place, this.#taskChooser(place, task))),
      field("points") && card({ title: "Points", style: "data" }, new Data(place, task.fields, this.desk).draw()),
      card({ title: "What is asked" }, isByKind && marksByKind(field("ask"), place.at("ask"), task.askable, known),
        partsEditor(field("parts"), place, !hasSteps && this.noTask, known, this.desk.say), fields([field("total")], place)),
      isShown(field("rules"), place) && fold(place.at("rules").path, "Rules", !isEmpty(place.at("rules").value), { class: "card" }, fields(rules, place.at("rules"))),
      hasSteps && fold(`${place.path} more`, "More settings", false, { class: "card" }, fields(this.section(task, "more"), place)),
    ];
  }

  #taskChooser(place, task) {
    const options = Object.keys(this.tasks).filter((name) => place.parent || name !== this.noTask || name === task.name);
    const words = Object.fromEntries(options.map((name) => [name, this.tasks[name].title]));
    const field = { title: "Task", help: "What the student works out.", options, words, usual: task.name };
    return choice(field, place.at("task"), (name) => this.#changeTask(place, name));
  }

  // As the loader decides it. That of a named problem is known only from the preview.
  taskOf(place) {
    const common = [...this.tasks[this.noTask].fields.map(({ key }) => key), "task"];
    const parts = place.at("parts");
    const isInWords = place.parent && Array.isArray(parts.value) && [...place.value.keys()].every((key) => common.includes(keyName(key))) &&
      parts.value.every((_, at) => parts.at(at).at("ask").value == null);
    const usual = isInWords ? this.noTask : place.isNamed ? this.askable[place.key]?.task : place.at("task").inherited;
    return this.tasks[String(place.at("task").value ?? usual).toLowerCase()] ?? this.tasks[this.usualTask];
  }

  // What the new task has no use for is put aside, and comes back with a task that uses it. What the lecturer put aside stays so.
  #changeTask(place, name) {
    const sort = (within, before, after) => {
      for (const { key, kind, fields: inner } of before) {
        const kept = after.find((one) => one.key === key && one.isUsed);
        if (!kept) putAside(within.at(key), "task");
        else if (kind === "group") sort(within.at(key), inner, kept.fields);
      }
      for (const { key, isUsed, kind, fields: inner } of after) {
        const isNew = isUsed && !before.some((one) => one.key === key && one.isUsed);
        const isReplaced = within === place && DATA.includes(key) && hasData(place);
        if (isNew && !isReplaced && whyAside(within.at(key)) === "task") bringBack(within.at(key));
        const brought = isNew && kind === "group" && within.at(key).value instanceof Map ? [...within.at(key).value.keys()] : [];
        for (const name of brought) if (!inner.some((one) => one.key === keyName(name) && one.isUsed)) putAside(within.at(key).at(name), "task");
      }
    };
    const [before, after] = [this.taskOf(place), this.tasks[name]].map((task) => task.fields.filter(({ key }) => key !== "edition"));
    const held = () => before.filter(({ key }) => !isEmpty(place.at(key).value)).map(({ title }) => `“${title}”`);
    const had = held();
    sort(place, before, after);
    const gone = had.filter((title) => !held().includes(title));
    place.at("ask").put(null);
    place.at("task").set(name, { redraw: true });
    if (gone.length) this.desk.say(`This task has no use for ${gone.join(", ")}. Change back now to keep what was there.`, "warning");
  }

  #makePaper(top) {
    const isKept = ([key]) => [...OF_THE_PAPER, ...this.paperWide].includes(keyName(key));
    const keys = [...top.value].filter(([, value]) => value != null);
    const question = new Map(keys.filter((pair) => !isKept(pair)));
    moveWays((path) => (isKept(path) ? path : ["questions", 0, ...path]));
    top.set(new Map([...keys.filter(isKept), ["questions", [question]]]), { redraw: ["questions", 0] });
  }
}
