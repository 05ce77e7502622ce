// One widget for each kind of field in the form's description.
import { button, fold, html, live } from "./elements.js";
import { Grid } from "./grid.js";
import { isEmpty, isOn, listOf } from "./values.js";

const split = (text) => text.split(/[,;]/).map((piece) => piece.trim()).filter(Boolean);
const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
const joined = (value) => listOf(value).join(", ");
const wordsFor = (field, option) => field.words?.[option] ?? option[0].toUpperCase() + option.slice(1);

export function labelled(field, control, isWide = field.isWide) {
  const id = `help-${control.dataset.path}`;
  control.setAttribute("aria-describedby", id);
  control.id = `field-${control.dataset.path}`;
  return html("div", { class: `field${isWide ? " wide" : ""}` },
    html("label", { for: control.id }, field.title), control, html("span", { class: "quiet", id }, field.help));
}

function typed(field, place, tag, shown, read, isWide) {
  const oninput = ({ target }) => (field.onInput ?? ((value) => place.set(value)))(read(target.value));
  const usual = place.inherited ?? field.default;
  const list = field.suggestions && html("datalist", { id: `list-${place.path}` }, field.suggestions.map((value) => html("option", { value })));
  const placeholder = isEmpty(usual) || usual instanceof Map ? null : String(usual);
  const control = html(tag, { "data-path": place.path, oninput, placeholder, autocomplete: "off", list: list?.id });
  control.value = shown() ?? "";
  live(control, () => control !== document.activeElement && field.isFollowing && (control.value = shown() ?? ""));
  const element = labelled(field, control, isWide);
  element.append(list ?? "");
  return element;
}

// `options()` gives [value, words, heading]. A value that is not among them is shown as `other(value)`.
export function select(attributes, options, value, other = (given) => given) {
  let drawn;
  return live(html("select", attributes), (control) => {
    const [listed, given] = [options(), String(value() ?? "")];
    const known = listed.find(([one]) => one.toLowerCase() === given.toLowerCase());
    const all = known ? listed : [[given, given ? other(given) : "Choose…"], ...listed];
    if (drawn !== (drawn = JSON.stringify(all))) {
      const under = (heading) => all.filter((one) => one[2] === heading).map(([one, words]) => html("option", { value: one }, words));
      control.replaceChildren(...[...new Set(all.map((one) => one[2]))].flatMap((label) => (label ? html("optgroup", { label }, under(label)) : under(label))));
    }
    control.value = known?.[0] ?? given;
  });
}

export function choice(field, place, onChoice = (value) => place.set(value)) {
  const usual = field.usual ?? place.inherited ?? field.default;
  const options = [...(usual == null && field.words?.[""] ? [""] : []), ...field.options].map((one) => [one, wordsFor(field, one)]);
  const onchange = ({ target }) => onChoice(target.value);
  return labelled(field, select({ "data-path": place.path, onchange }, () => options, () => place.value ?? usual));
}

// A list of choices, of which `fewest`, 0 or 1, must be made.
export function picks(field, place, options, { fewest = 0, other, more = "Add one" } = {}) {
  const items = () => (typeof place.value === "string" ? place.value.split(/, */) : listOf(place.value));
  const count = items().length;
  const write = (changed) => place.set(changed.length === fewest && fewest ? changed[0] : changed, { redraw: changed.length !== count });
  const row = (at) => html("div", { class: "pick" },
    select({
      "data-path": at ? `${place.path}.${at}` : place.path, "aria-label": `${field.title}${at ? `, ${at + 1}` : ""}`,
      onchange: ({ target }) => write(items().toSpliced(at, 1, target.value)),
    }, options, () => items()[at], other),
    count > fewest && at < count && button("×", () => write(items().toSpliced(at, 1)), { "aria-label": `${field.title}: remove ${at + 1}` }));
  const add = ({ target }) => {
    const added = row(count);
    target.replaceWith(added);
    added.firstChild.focus();
  };
  return html("div", { class: "field wide" }, field.title, Array.from({ length: Math.max(count, fewest) }, (_, at) => row(at)),
    count >= fewest && button(`+ ${more}`, add), field.help && html("span", { class: "quiet" }, field.help));
}

function pairings(field, place) {
  const names = place.value instanceof Map ? [...place.value.keys()] : [];
  const free = Object.entries(field.words).filter(([name]) => !names.includes(name));
  const pair = (name) => html("div", { class: "pick" },
    choice({ title: field.words[name] ?? name, options: field.options }, place.at(name)),
    button("×", () => place.at(name).set(null, { redraw: true }), { "aria-label": `Remove ${field.words[name] ?? name}` }));
  const onchange = ({ target }) => place.at(target.value).set(field.options[0], { redraw: true });
  return html("div", { class: "field wide", "data-path": place.path }, field.title, names.map(pair),
    select({ "aria-label": field.title, onchange }, () => free, () => ""), html("span", { class: "quiet" }, field.help));
}

function toggle(field, place) {
  const usual = isOn(place.inherited ?? field.default);
  const onchange = ({ target }) => place.set(target.checked === usual && !place.isNamed ? null : String(target.checked));
  const box = html("input", { type: "checkbox", "data-path": place.path, checked: isEmpty(place.value) ? usual : isOn(place.value), onchange });
  return html("div", { class: "field" }, html("label", {}, box, field.title), html("span", { class: "quiet" }, field.help));
}

function folded(field, place, content) {
  const help = html("p", { class: "quiet" }, field.help);
  return fold(place.path, field.title, !isEmpty(place.value), { "data-path": place.path }, help, content);
}

const WIDGETS = {
  text: (field, place) => typed(field, place, "input", () => listOf(place.value).join(".."), (text) => text.trim()),
  prose: (field, place) => typed(field, place, "textarea", () => place.value, (text) => text.trim(), true),
  list: (field, place) => typed({ ...field, help: `${field.help} Put commas between them.` }, place, "input", () => joined(place.value), split),
  lines: (field, place) => typed(field, place, "textarea", () => listOf(place.value).join("\n"), lines, true),
  lists: (field, place) => typed({ ...field, help: `${field.help} One to a line, with commas within it.` }, place, "textarea",
    () => listOf(place.value).map(joined).join("\n"), (text) => lines(text).map(split)),
  choice: (field, place) => choice(field, place),
  switch: toggle,
  picks: (field, place) => picks(field, place, () => Object.entries(field.words)),
  pairings,
  group: (field, place) => field.fields.some((one) => isShown(one, place)) && folded(field, place, fields(field.fields, place)),
  groups: (field, place) => folded(field, place, html("p", {}, "Edit these in the YAML view.")),
  pairs: (field, place) => folded(field, place, new Grid(field.title, place, { isSingle: true }).element),
  rows: (field, place) => folded(field, place, new Grid(field.title, place).element),
  custom: (field, place) => field.draw(place),
};

// A field that the task does not use is shown only while it holds something, so that it can be emptied.
export const isShown = (field, within) => field.isUsed !== false || !isEmpty(within.at(field.key).value);

export const widgets = (listed, within) =>
  listed.filter((field) => isShown(field, within)).map((field) => WIDGETS[field.kind](field, within.at(field.key)));

export const fields = (listed, within, ...first) => html("div", { class: "fields" }, first, widgets(listed, within));
