// Where the clusters start: one way at a time, and the ticks on the table and the plot.
import { html } from "./elements.js";
import { isEmpty, listOf } from "./values.js";
import { bringBack, chooseWay, putAside, wayOf } from "./ways.js";
import { isShown, labelled, select, widgets } from "./widgets.js";

const WAYS = { rule: "Points chosen by a rule", points: "Points that you pick", centroids: "Given centroids", partition: "Given clusters" };

// The points that a rule starts from are part of that way.
const keysOf = (way) => (way === "rule" ? ["rule", "points"] : [way]);

function startBy(start, way) {
  for (const key of Object.keys(WAYS)) if (!keysOf(way).includes(key)) putAside(start.at(key));
  chooseWay(start, way);
}

export function startEditor(field, start) {
  if (field.short && typeof start.value === "string") start.put(new Map([[field.short, start.value]]));
  const ways = Object.keys(WAYS).filter((way) => field.fields.some((one) => one.key === way && isShown(one, start)));
  const way = wayOf(start, ways, ways.includes("points") ? "points" : ways[0]);
  const onchange = ({ target }) => {
    startBy(start, target.value);
    if (target.value === "rule") putAside(start.at("points"));
    bringBack(start.at(target.value), target.value === "rule" ? "farthest-first" : null);
    start.onChange(true);
  };
  const chooser = select({ "data-path": `${start.path}-way`, onchange }, () => ways.map((one) => [one, WAYS[one]]), () => way);
  const shown = field.fields.filter(({ key }) => keysOf(way).includes(key) || !isEmpty(start.at(key).value));
  const help = ways.length > 1 ? {} : { help: field.help };
  return html("div", { class: "fields wide start", "data-path": start.path },
    ways.length > 1 && labelled({ title: "Start from", help: field.help }, chooser),
    widgets(shown.map((one) => ({ ...one, ...help, isFollowing: true })), start));
}

export function ticks(start) {
  const picks = () => listOf(start.at("points").value);
  return {
    has: (label) => picks().includes(label),
    centroids: () => listOf(start.at("centroids").value).map(listOf),
    toggle(label) {
      const picked = this.has(label) ? picks().filter((one) => one !== label) : [...picks(), label];
      startBy(start, isEmpty(start.at("rule").value) ? "points" : "rule");
      start.at("points").set(picked, { redraw: true });
    },
  };
}
