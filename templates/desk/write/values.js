// The problem's keys, as Maps, arrays and text. A Place is one key within them, which need not exist yet.

export const revived = (json) => JSON.parse(json, (_, value) => (value?.pairs ? new Map(value.pairs) : value));

export const packed = (value) => JSON.stringify(value, (_, one) => (one instanceof Map ? { pairs: [...one] } : one));

export const keyName = (key) => key.toLowerCase().replaceAll("-", "_");

export const isEmpty = (value) => value == null || value === "" || value.size === 0 || value.length === 0;

export const listOf = (value) => (Array.isArray(value) ? value : isEmpty(value) ? [] : [value]);

export const isOn = (value) => /^(true|yes|on|1|t|y)$/i.test(value);

export const DATA = ["points", "distances", "data"];

export const hasData = (problem) => DATA.some((key) => !isEmpty(problem.at(key).value));

export const questionsOf = (paper) => listOf(paper.at("questions").value).map((_, at) => paper.at("questions").at(at));

export function labelsOf(problem) {
  const rows = problem.at("points").value ?? problem.at("distances").value;
  return rows instanceof Map ? [...rows.keys()] : listOf(rows).map((_, at) => `x${at + 1}`);
}

// In a paper these are left out unless they are asked for, and the next are never taken from its top.
const OFF_IN_A_PAPER = ["show.grid", "show.network", "show.comparison", "show.flowchart"];
const OF_THE_PAPER_ALONE = ["title", "intro", "teaches", "questions"];

export class Place {
  constructor(parent, key, onChange = parent.onChange) {
    Object.assign(this, { parent, key, onChange, held: new Map() });
    this.top = parent?.top ?? this;
    this.keys = parent ? [...parent.keys, key] : [];
    this.path = this.keys.join(".");
  }

  // Whether it is in a question that is taken from another problem.
  get isNamed() {
    const question = this.keys[0] === "questions" && this.top.at("questions").at(this.keys[1]);
    return Boolean(question) && (typeof question.value === "string" || !isEmpty(question.at("problem").value));
  }

  // What holds in a paper while this is not given.
  get inherited() {
    const isInQuestion = this.keys[0] === "questions";
    const keys = this.keys.slice(isInQuestion ? 2 : 0);
    const isTaken = isInQuestion && !this.isNamed && !OF_THE_PAPER_ALONE.includes(keys[0]);
    const shared = isTaken ? keys.reduce((within, key) => within.at(key), this.top).value : null;
    return shared ?? (this.top.at("questions").value && OFF_IN_A_PAPER.includes(keys.join(".")) ? "false" : null);
  }

  at(key) {
    return new Place(this, key);
  }

  get value() {
    if (!this.parent) return this.held;
    const holder = this.parent.value;
    return holder instanceof Map ? holder.get(this.#spelt(holder)) : Array.isArray(holder) ? holder[this.key] : null;
  }

  // An empty value takes the key away, and so any group that it leaves empty.
  put(value) {
    if (!this.parent) return void (this.held = value);
    let holder = this.parent.value;
    if (typeof this.key === "number") holder[this.key] = value;
    else if (isEmpty(value) && isEmpty(this.value)) return;
    else {
      holder = holder instanceof Map ? holder : new Map();
      if (isEmpty(value)) holder.delete(this.#spelt(holder));
      else holder.set(this.#spelt(holder), value);
    }
    if (this.parent.value !== holder) this.parent.put(holder);
    else if (isEmpty(holder) && typeof this.parent.key === "string") this.parent.remove();
  }

  remove() {
    const holder = this.parent.value;
    if (holder instanceof Map) holder.delete(this.#spelt(holder));
  }

  set(value, { redraw = false } = {}) {
    this.put(value);
    this.onChange(redraw);
  }

  #spelt(holder) {
    return [...holder.keys()].find((key) => keyName(key) === keyName(String(this.key))) ?? this.key;
  }
}
