// One widget for each kind of field in the form's description.
import { fold, html } from "./elements.js";
import { Grid } from "./grid.js";
import { isEmpty, listOf } from "./values.js";

const split = (text) => text.split(/[,;]/).map((piece) => piece.trim()).filter(Boolean);
const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
const joined = (value) => listOf(value).join(", ");
const isOn = (value) => /^(true|yes|on|1|t|y)$/i.test(value);

export function labelled(field, control, isWide = false) {
  const id = `help-${control.dataset.path}`;
  control.setAttribute("aria-describedby", id);
  control.id = `field-${control.dataset.path}`;
  return html("div", { class: `field${isWide ? " wide" : ""}` },
    html("label", { for: control.id }, field.title), control, html("span", { class: "quiet", id }, field.help));
}

function typed(field, place, tag, shown, read, isWide) {
  const oninput = ({ target }) => place.set(read(target.value));
  const placeholder = isEmpty(field.default) ? null : String(field.default);
  const control = html(tag, { "data-path": place.path, oninput, placeholder, autocomplete: "off", list: field.list });
  control.value = shown ?? "";
  return labelled(field, control, isWide);
}

// `usual` is the option that holds while none is given, where that is known.
export function choice(field, place, options, usual, onchange = ({ target }) => place.set(target.value)) {
  const given = String(place.value ?? "");
  const known = options.find((option) => String(option).toLowerCase() === given.toLowerCase());
  const listed = known || !given ? options : [...options, given];
  const control = html("select", { "data-path": place.path, onchange },
    !options.includes(usual) && html("option", { value: "" }, "(default)"), listed.map((option) => html("option", { value: option }, field.words?.[option] ?? String(option))));
  control.value = known ?? (given || (options.includes(usual) ? usual : ""));
  return labelled(field, control);
}

function toggle(field, place, isInPaper) {
  if (isInPaper) return choice({ ...field, words: { true: "yes", false: "no" } }, place, ["true", "false"], null);
  const onchange = ({ target }) => place.set(target.checked === field.default ? null : String(target.checked));
  const checked = isEmpty(place.value) ? Boolean(field.default) : isOn(place.value);
  const box = html("input", { type: "checkbox", "data-path": place.path, checked, onchange });
  return html("div", { class: "field" }, html("label", {}, box, field.title), html("span", { class: "quiet" }, field.help));
}

function folded(field, place, content) {
  const help = html("p", { class: "quiet" }, field.help);
  return fold(place.path, field.title, !field.isShut && !isEmpty(place.value), {}, help, content);
}

export function group(field, place, isInPaper) {
  if (field.short && typeof place.value === "string") place.put(new Map([[field.short, place.value]]));
  return fields(field.fields, place, isInPaper);
}

const WIDGETS = {
  text: (field, place) => typed(field, place, "input", listOf(place.value).join(".."), (text) => text.trim(), field.isWide),
  prose: (field, place) => typed(field, place, "textarea", place.value, (text) => text.trim(), true),
  list: (field, place) => typed({ ...field, help: `${field.help} Put commas between them.` }, place, "input", joined(place.value), split, field.isWide),
  lines: (field, place) => typed(field, place, "textarea", listOf(place.value).join("\n"), lines, true),
  lists: (field, place) => typed({ ...field, help: `${field.help} One to a line, with commas within it.` }, place, "textarea",
    listOf(place.value).map(joined).join("\n"), (text) => lines(text).map(split), false),
  choice: (field, place, isInPaper) => choice(field, place, field.options, isInPaper ? null : field.default),
  switch: toggle,
  group: (field, place, isInPaper) => folded(field, place, group(field, place, isInPaper)),
  groups: (field, place) => folded(field, place, html("p", {}, "Edit these in the YAML view.")),
  pairs: (field, place) => folded(field, place, new Grid(field.title, place, { isSingle: true }).element),
  rows: (field, place) => folded(field, place, new Grid(field.title, place).element),
};

export const widget = (field, within, isInPaper) => WIDGETS[field.kind](field, within.at(field.key), isInPaper);

export function fields(listed, within, isInPaper = false, ...first) {
  return html("div", { class: "fields" }, first, listed.map((field) => widget(field, within, isInPaper)));
}
