// What a question asks: marks for each kind of step, or else parts (a), (b), …
import { button, fold, html, live, liveText } from "./elements.js";
import { isEmpty, listOf, packed } from "./values.js";
import { bringBack, putAside } from "./ways.js";
import { fields, labelled, picks, select } from "./widgets.js";

// A claim has these as its choices until its answer is picked, so that it is a fault and not silently true.
const UNDECIDED = ["True", "False"];

// Each sort of part: its fields, and what a new one holds. One with no text is a fault, so it cannot be handed out unfinished.
const SORTS = {
  Calculation: { keys: ["ask", "text", "marks", "as", "lines"] },
  "Written answer": { keys: ["text", "answer", "marks", "lines"], fresh: { text: "Explain your answer.", marks: "2" } },
  "Multiple choice": { keys: ["text", "choices", "answer", "marks", "shuffle"], fresh: { choices: ["This one", "That one"], answer: "This one" } },
  "True or false": { keys: ["text", "answer", "marks"], fresh: { choices: UNDECIDED } },
};

export const newPart = (sort) => new Map(Object.entries(structuredClone(SORTS[sort].fresh)));

export const marksText = (marks) => (isEmpty(marks) ? "" : `${marks} mark${marks === "1" ? "" : "s"}`);

const letterOf = (at) => String.fromCharCode(97 + at);

// A name with no vowel is an abbreviation.
const titleOf = (kind) => (/[aeiou]/.test(kind) ? kind[0].toUpperCase() + kind.slice(1).replaceAll(/[_-]/g, " ") : kind.toUpperCase());

// Buttons that move and remove one item of a list. `onDone` is told where the item, or its neighbour, now stands.
export function arranging(list, at, name, onDone) {
  const arranged = (items, to) => () => {
    list.put(items);
    onDone(to);
  };
  const others = list.value.toSpliced(at, 1);
  const moved = (to) => arranged(others.toSpliced(to, 0, list.value[at]), to);
  return [
    at > 0 && button("↑", moved(at - 1), { "aria-label": `Move ${name} up` }),
    at < others.length && button("↓", moved(at + 1), { "aria-label": `Move ${name} down` }),
    button("Remove", arranged(others, Math.min(at, others.length - 1)), { "aria-label": `Remove ${name}` }),
  ];
}

// `known()` is what the last preview found that the question could ask, if it is still of this task.
export function marksByKind(field, place, kinds, known) {
  const value = place.value ?? place.inherited;
  const given = value instanceof Map ? value : new Map((value ? listOf(value) : kinds).map((kind) => [kind, "1"]));
  const marks = new Map([...given].map(([kind, mark]) => [kinds.find((one) => [one, `${one}s`].includes(kind.toLowerCase())) ?? kind, mark]));
  const usual = (kind) => (known()?.asked.includes(kind) === false ? "0" : "1");
  let isGiven = Boolean(value);
  const oninput = (kind) => ({ target }) => {
    for (const each of isGiven ? [] : kinds) marks.set(each, usual(each));
    isGiven = true;
    place.set(new Map(marks.set(kind, target.value.trim() || "0")));
  };
  const box = (kind) => {
    const input = html("input", { value: marks.get(kind) ?? "0", "data-path": `${place.path}.${kind}`, autocomplete: "off", oninput: oninput(kind) });
    return live(labelled({ title: titleOf(kind) }, input), (element) => {
      element.hidden = kinds.includes(kind) && known()?.kinds.includes(kind) === false;
      if (!isGiven) input.value = usual(kind);
    });
  };
  return [html("p", { class: "quiet" }, field.help),
    html("div", { class: "fields kinds", "data-path": place.path }, [...new Set([...kinds, ...marks.keys()])].map(box))];
}

function sortOf(part) {
  const has = (key) => !isEmpty(part.at(key).value);
  if (has("ask") || has("as") || !["text", "choices", "answer", "marks", "lines"].some(has)) return "Calculation";
  if (has("choices")) return !has("answer") && packed(part.at("choices").value) === packed(UNDECIDED) ? "True or false" : "Multiple choice";
  return /^(true|false)$/i.test(part.at("answer").value) ? "True or false" : "Written answer";
}

function answerAmong(options, onPick = () => {}) {
  const draw = (answer) => {
    const named = (isIt) => options().find(([one], at) => isIt(one, at)?.toLowerCase() === String(answer.value).toLowerCase())?.[0];
    const value = () => named((text) => text) ?? named((_, at) => letterOf(at)) ?? answer.value;
    const onchange = ({ target }) => {
      onPick();
      answer.set(target.value);
    };
    return labelled({ title: "Answer", help: "The one that is right." }, select({ "data-path": answer.path, onchange }, options, value));
  };
  return { kind: "custom", draw };
}

// The right answer stays the same choice while that is reworded. `wordings` are those that it has had meanwhile:
// what is typed in front of it may turn out to be a new line.
function setChoices(part, choices, wordings) {
  const [before, answer] = [listOf(part.at("choices").value), part.at("answer")];
  const at = before.indexOf(answer.value);
  const isReworded = at >= 0 && packed(before.with(at, choices[at])) === packed(choices) && !before.includes(choices[at]);
  if (wordings.at(-1) !== answer.value) wordings.splice(0, Infinity, answer.value);
  if (isReworded) wordings.push(choices[at]);
  else if (!choices.includes(answer.value) && choices.includes(wordings[0])) wordings.splice(1);
  answer.put(wordings.at(-1));
  part.at("choices").set(choices);
}

function partEditor(field, list, at, known, onEmptied) {
  const part = list.at(at);
  const [letter, sort, wordings] = [`(${letterOf(at)})`, sortOf(part), []];
  const steps = () => known()?.steps ?? [];
  const unknown = () => (known() ? "A step that the working does not have" : "Shown once the working has no faults");
  const ask = (own) => ({ kind: "custom", draw: (place) => picks(own, place, steps, { fewest: 1, other: unknown, more: "Another step" }) });
  const changes = (own) => ({
    ask: ask(own),
    choices: { kind: "lines", onInput: (choices) => setChoices(part, choices, wordings) },
    answer: {
      "Multiple choice": answerAmong(() => listOf(part.at("choices").value).map((one) => [one, one])),
      "True or false": answerAmong(() => [["true", "True"], ["false", "False"]], () => part.at("choices").put(null)),
    }[sort],
  })[own.key];
  const order = ({ key }) => (SORTS[sort].keys.indexOf(key) + 1 || Infinity);
  const listed = field.fields.filter(({ key }) => key !== "choices" || sort !== "True or false").map((own) => ({ ...own, ...changes(own), isUsed: order(own) < Infinity })).sort((one, other) => order(one) - order(other) || 0);
  const gist = () => part.at("text").value ?? steps().find(([step]) => step === listOf(part.at("ask").value)[0])?.[1] ?? sort;
  const title = [html("b", {}, letter), liveText({ class: "gist" }, gist), liveText({ class: "quiet" }, () => marksText(part.at("marks").value))];
  return fold(part.path, title, false, { class: "part", name: "parts", "data-path": part.path },
    fields(listed, part),
    html("div", { class: "row" }, arranging(list, at, `part ${letter}`, (to) => {
      if (to < 0) onEmptied();
      list.onChange(to < 0 || list.at(to).keys);
    })));
}

// `inWords` is the name of the task of a question in words alone, if this is one.
export function partsEditor(field, problem, inWords, known, say) {
  const list = problem.at("parts");
  const parts = Array.isArray(list.value) ? list.value : [];
  const calculation = () => {
    const asked = parts.flatMap((_, at) => listOf(list.at(at).at("ask").value));
    const overlaps = (one, other) => new RegExp(`^${one.replaceAll(/[^\w*]/g, "\\$&").replaceAll("*", "[^.]*")}(\\.|$)`).test(other);
    const free = known()?.steps.find(([step]) => !asked.some((one) => overlaps(one, step) || overlaps(step, one)));
    return new Map([["ask", free?.[0] ?? "?"]]);
  };
  const add = (sort) => () => {
    putAside(problem.at("ask"));
    list.set([...parts, SORTS[sort].fresh ? newPart(sort) : calculation()], { redraw: list.at(parts.length).keys });
    if (!inWords && !parts.length) say("Only the parts are asked now, with their own marks. Remove this one now to go back.", "warning");
  };
  // With no parts, nothing else says that it is in words.
  const onEmptied = () => (inWords ? problem.at("task").put(inWords) : bringBack(problem.at("ask")));
  return html("div", { "data-path": list.path },
    parts.map((_, at) => partEditor(field, list, at, known, onEmptied)),
    html("div", { class: "row" }, html("span", {}, parts.length ? "Add a part:" : "Or ask in parts:"),
      Object.keys(SORTS).filter((sort) => !inWords || SORTS[sort].fresh).map((sort) => button(sort, add(sort)))));
}
