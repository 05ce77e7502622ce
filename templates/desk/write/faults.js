// The faults that the preview found, and the fields that they are in.
import { button, html } from "./elements.js";
import { numberLines } from "./source.js";

let found = [];

export const faultsAt = (isThere) => found.filter(({ path = [] }) => isThere(path)).length;

// The field itself or, failing that, the nearest thing round it.
export function elementAt(keys) {
  for (let end = keys.length; end > 0; end--) {
    const all = document.querySelectorAll(`#form [data-path="${CSS.escape(keys.slice(0, end).join("."))}"]`);
    if (all.length) return all[all.length - 1];
  }
}

export function markFaults(faults = found) {
  found = faults;
  for (const element of document.querySelectorAll(".faulty")) {
    element.classList.remove("faulty");
    element.removeAttribute("aria-invalid");
  }
  for (const element of found.map(({ path = [] }) => elementAt(path)).filter(Boolean)) {
    element.classList.add("faulty");
    if (element.matches("input, select, textarea")) element.setAttribute("aria-invalid", "true");
  }
  numberLines(found.map(({ line }) => line));
}

// `links` gives isForm, toField(keys), toLine(line) and remove(keys).
export function noteOn({ line, path = [], place, cause, removable }, style, links) {
  const link = links.isForm && place ? button(place, () => links.toField(path))
    : line && (!links.isForm || !path.length) && button(`Line ${line}`, () => links.toLine(line));
  return html("p", { class: `note ${style}` }, link && [link, " "], cause,
    links.isForm && removable && [" ", button("Remove it", () => links.remove(path))]);
}
