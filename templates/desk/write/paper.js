// A paper: its outline, and beside that one page of it, which is the front, the shared points, a question or the settings.
import { Data } from "./data.js";
import { button, card, html, live, liveText } from "./elements.js";
import { faultsAt } from "./faults.js";
import { arranging, marksText, newPart } from "./parts.js";
import { hasData, isEmpty, questionsOf } from "./values.js";
import { moveWays } from "./ways.js";
import { fields } from "./widgets.js";

const SHOWN = `page of ${location.pathname}`;
const PAGES = { heading: "front", front: "front", source: "points", data: "points" };
const TITLES = { front: "Front page", points: "Shared points", settings: "Paper settings" };

export class Paper {
  constructor(form, top) {
    Object.assign(this, { form, top, marks: [] });
    const all = Object.values(form.tasks).flatMap((task) => task.fields);
    this.everyField = [...new Map([...all, ...form.tasks[form.usualTask].fields].map((field) => [field.key, field])).values()];
  }

  get isPaper() {
    return Array.isArray(this.top.at("questions").value);
  }

  // A question's position, or the name of another page.
  get page() {
    const page = JSON.parse(sessionStorage.getItem(SHOWN)) ?? 0;
    const count = questionsOf(this.top).length;
    return typeof page === "string" ? page : count ? Math.min(page, count - 1) : "front";
  }

  set page(page) {
    sessionStorage.setItem(SHOWN, JSON.stringify(page));
  }

  pageOf([key, at]) {
    if (key === "questions") return at ?? "front";
    return PAGES[this.everyField.find((field) => field.key === key)?.section] ?? "settings";
  }

  draw() {
    const { page } = this;
    const content = typeof page === "number" ? this.#question(page) : { front: this.#front, points: this.#points, settings: this.#settings }[page].call(this);
    return [html("div", { class: "paper" }, this.#outline(), html("div", {}, content))];
  }

  #outline() {
    const { top, form } = this;
    const entry = (page, title, ...details) => {
      const count = () => faultsAt((path) => path.length && this.pageOf(path) === page);
      const faults = live(html("span", { class: "status unreadable" }), (badge) =>
        Object.assign(badge, { hidden: !count(), textContent: `${count()} fault${count() > 1 ? "s" : ""}` }));
      return html("li", {}, button([html("b", {}, title), " ", details, faults], () => form.desk.turnTo(page), { class: null, "aria-current": page === this.page && "true" }));
    };
    const question = (place, at) => entry(at, `Question ${at + 1}`,
      liveText({ class: "quiet" }, () => place.at("title").value ?? form.taskOf(place).title), " ", liveText({ class: "quiet" }, () => (faultsAt((path) => path.length && this.pageOf(path) === at) ? "" : marksText(this.marks[at]))), " ");
    const list = top.at("questions");
    const add = () => {
      const keys = [...(hasData(top) ? [] : [["points", ["1", "2", "8", "9"]]]), ["k", "2"]];
      list.set([...list.value, new Map(keys)], { redraw: ["questions", list.value.length] });
    };
    const addWords = () => list.set([...list.value, new Map([["parts", [newPart("Written answer")]]])], { redraw: ["questions", list.value.length, "parts", 0] });
    return html("nav", { class: "outline", "aria-label": "Outline of the paper" },
      html("ul", {}, entry("front", TITLES.front), entry("points", TITLES.points), questionsOf(top).map(question), entry("settings", TITLES.settings)),
      html("div", { class: "row" }, html("span", { class: "quiet" }, "Add a question:"), button("With points", add), button("In words alone", addWords)));
  }

  #question(at) {
    const list = this.top.at("questions");
    const [heading, ...sections] = this.form.question(list.at(at), at);
    const before = list.value;
    const arranged = (to) => {
      moveWays((keys) => {
        const now = list.value.indexOf(before[keys[1]]);
        return keys[0] !== "questions" ? keys : now < 0 ? null : keys.with(1, now);
      });
      [this.form.askable, this.marks] = [[], []];
      this.page = Math.max(to, 0);
      list.onChange(true);
    };
    const title = html("div", { class: "heading" }, html("h2", {}, `Question ${at + 1}`), list.value.length > 1 && arranging(list, at, `question ${at + 1}`, arranged));
    return html("div", { "data-path": list.at(at).path }, card({}, title, heading), sections);
  }

  #front() {
    const listed = this.form.section(this.form.tasks[this.form.usualTask], "heading", "front");
    return card({ title: TITLES.front }, fields(listed.map((field) => ({ ...field, isWide: field.key === "title" })), this.top));
  }

  // Distances are offered while every question that would share them can use them.
  #points() {
    const { top, form } = this;
    const users = questionsOf(top).filter((one) => !hasData(one) && !one.isNamed).map((one) => form.taskOf(one).fields.map(({ key }) => key));
    const takesDistances = !isEmpty(top.at("distances").value) || users.every((keys) => keys.includes("distances") || !keys.includes("points"));
    const known = this.everyField.filter(({ key, section }) => PAGES[section] === "points" && (takesDistances || key !== "distances"));
    return card({ title: TITLES.points, style: "data" }, html("p", { class: "quiet" }, "For each question that has none of its own."), new Data(top, known, form.desk).draw());
  }

  // Beyond the usual settings, whatever else the file gives to every question.
  #settings() {
    const { top, form } = this;
    const usual = form.section(form.taskOf(top), "rules", "more");
    const others = this.everyField.filter(({ key, section }) => !PAGES[section] && !usual.some((one) => one.key === key));
    const rules = usual.find(({ key }) => key === "rules");
    return [
      card({ title: TITLES.settings }, html("p", { class: "quiet" }, "For each question that does not set its own."),
        fields([...others.map((field) => ({ ...field, isUsed: false })), ...usual.filter((field) => field !== rules)], top)),
      card({ title: "Rules" }, fields(rules.fields, top.at("rules"))),
    ];
  }
}
