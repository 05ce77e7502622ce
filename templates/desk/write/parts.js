// What a question asks: marks for each kind of step, or else parts (a), (b), …
import { button, html } from "./elements.js";
import { listOf } from "./values.js";
import { fields, labelled } from "./widgets.js";

const NEW_PARTS = {
  "Written answer": () => [["text", "Explain your answer."], ["marks", "2"]],
  "Multiple choice": () => [["text", "Which is right?"], ["choices", ["This one", "That one"]], ["answer", "This one"]],
  "True or false": () => [["text", "State a claim here."], ["answer", "true"]],
};

// A name with no vowel is an abbreviation.
const titleOf = (kind) => (/[aeiou]/.test(kind) ? kind[0].toUpperCase() + kind.slice(1).replaceAll(/[_-]/g, " ") : kind.toUpperCase());

// Buttons that move and remove one item of a list.
export function arranging(list, at, name) {
  const items = list.value;
  const moved = (to) => () => list.set(items.toSpliced(at, 1).toSpliced(to, 0, items[at]), { redraw: true });
  return [
    at > 0 && button("↑", moved(at - 1), { "aria-label": `Move ${name} up` }),
    at < items.length - 1 && button("↓", moved(at + 1), { "aria-label": `Move ${name} down` }),
    button("Remove", () => list.set(items.toSpliced(at, 1), { redraw: true }), { "aria-label": `Remove ${name}` }),
  ];
}

export function marksByKind(place, { name, askable: kinds }, number) {
  const given = place.value instanceof Map ? place.value : new Map((place.value ? listOf(place.value) : kinds).map((kind) => [kind, "1"]));
  const marks = new Map([...given].map(([kind, mark]) => [kinds.find((one) => [one, `${one}s`].includes(kind.toLowerCase())) ?? kind, mark]));
  const box = (kind) => labelled({ title: titleOf(kind), help: "" }, html("input", {
    value: marks.get(kind) ?? "0", "data-path": `${place.path}.${kind}`, autocomplete: "off",
    "data-kind": kinds.includes(kind) && kind, "data-question": `${number} ${name}`,
    oninput: ({ target }) => place.set(new Map(marks.set(kind, target.value.trim() || "0"))),
  }));
  return [html("p", { class: "quiet" }, "The marks for each answer of a kind. With 0, it is not asked."),
    html("div", { class: "fields kinds" }, [...new Set([...kinds, ...marks.keys()])].map(box))];
}

function part(field, list, at, stepsId) {
  const place = list.at(at);
  const name = `part (${String.fromCharCode(97 + at)})`;
  const isCalculation = place.at("ask").value != null || place.at("text").value == null;
  const others = isCalculation ? ["choices", "answer"] : ["ask", "as"];
  const changes = { ask: { list: stepsId, isWide: true, help: "Choose a step from the list, or type several." }, choices: { kind: "lines", help: "One to a line." } };
  const shown = field.fields.filter(({ key }) => !others.includes(key) || place.at(key).value != null);
  return html("div", { class: "card", role: "group", "aria-label": name },
    html("div", { class: "heading" }, html("h3", {}, `P${name.slice(1)}`), arranging(list, at, name)),
    fields(shown.map((one) => ({ ...one, ...changes[one.key] })), place));
}

export function partsEditor(field, problem, number) {
  const list = problem.at("parts");
  const stepsId = `steps-${number}`;
  const add = (keys) => () => {
    problem.at("ask").put(null);
    list.set([...listOf(list.value), new Map(keys())], { redraw: `${list.path}.${listOf(list.value).length}.` });
  };
  const calculation = () => {
    const asked = listOf(list.value).flatMap((_, at) => listOf(list.at(at).at("ask").value));
    const steps = [...document.getElementById(stepsId)?.options ?? []].map((option) => option.value);
    const free = steps.find((step) => !asked.some((one) => `${step}.`.startsWith(`${one}.`) || one.startsWith(`${step}.`)));
    return free ? [["ask", free]] : [["marks", "1"]];
  };
  return [
    listOf(list.value).map((_, at) => part(field, list, at, stepsId)),
    html("div", { class: "row" }, html("span", {}, list.value?.length ? "Add a part:" : "Or ask in parts:"),
      Object.entries({ Calculation: calculation, ...NEW_PARTS }).map(([words, keys]) => button(words, add(keys)))),
  ];
}
