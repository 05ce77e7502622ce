// Wherever else a point is named, it is renamed with its row.
import { hasData, isEmpty, listOf, questionsOf } from "./values.js";

// Gives a function that puts another label in place of this one or, with none, leaves it out. It starts each time
// from the values as they are now, since a label that is half typed may pass through other meanings.
export function renaming(problem, old) {
  const users = [problem, ...questionsOf(problem).filter((question) => !hasData(question) && !question.isNamed)];
  const renamed = (labels, label) => listOf(labels).map((one) => (one === old ? label : one)).filter(Boolean);
  const inStep = (step, label) => step.split(".").map((piece, at) => (at && piece === old ? label ?? old : piece)).join(".");
  const changes = users.flatMap((one) => [
    [one.at("start").at("points"), renamed],
    [one.at("start").at("partition"), (groups, label) => listOf(groups).map((group) => renamed(group, label))],
    [one.at("weights"), (weights, label) => new Map([...weights].flatMap(([key, weight]) => renamed(key, label).map((name) => [name, weight])))],
    ...listOf(one.at("parts").value).map((_, at) => [one.at("parts").at(at).at("ask"),
      (ask, label) => (Array.isArray(ask) ? ask.map((step) => inStep(step, label)) : inStep(ask, label))]),
  ]).map(([place, change]) => [place, change, place.value]).filter(([, , value]) => !isEmpty(value));
  return (label) => {
    for (const [place, change, value] of changes) place.put(change(value, label));
  };
}
