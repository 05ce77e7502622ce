// What the marking page's two views share: pictures, the key, and the keyboard.
import { tell } from "./desk.js";

export const byId = (id) => document.getElementById(id);
export const make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// Ready to paint when it returns. One that fails is tried again, since nobody may mark what they have not seen.
export async function picture(address, alt) {
  for (let tries = 0; ; tries++) {
    const image = make("img", { src: tries ? `${address}&try=${tries}` : address, alt });
    try {
      await image.decode();
      return image;
    } catch {
      tell("A scanned page could not be fetched, and is being tried again.");
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

// The desk has made `item.key` from a template, with every text in it escaped.
export function layOutKey(item) {
  byId("key").innerHTML = item.key;
}

export const cellOf = (id) => document.querySelector(`[data-box="${CSS.escape(id)}"]`);

export function showKey(boxes) {
  for (const box of boxes) {
    const cell = cellOf(box.id);
    if (!cell) continue;
    Object.assign(cell.querySelector("[data-expected]"), { textContent: box.expected || "(nothing)", className: box.expected.length < 10 ? "whole" : "" });
    cell.querySelector("[data-follows]").hidden = box.is_key;
  }
  const worked = boxes.filter((box) => box.working).map((box) => make("p", {}, box.working));
  byId("working-out")?.replaceChildren(...(worked.length ? [make("h3", {}, "The working to expect"), ...worked] : []));
}

// A held key acts once, so that it cannot run through the class unseen.
export function onKeys(actionFor) {
  document.addEventListener("keydown", (event) => {
    const isFor = (selector) => event.target.matches(selector);
    if (event.ctrlKey || event.metaKey || event.altKey || isFor("input") || (event.key === "Enter" && isFor("a, button"))) return;
    const action = actionFor(/^(Digit|Numpad)\d$/.test(event.code) && !event.key[1] ? event.code.at(-1) : event.key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
  // A double click acts once too, and a button that was clicked must not keep Enter for itself.
  const clicked = (event) => {
    const button = event.detail && event.target.closest("button");
    if (!button) return;
    button.blur();
    if (event.detail > 1) event.stopPropagation();
  };
  document.addEventListener("click", clicked, { capture: true });
}

export function showEnd(isEnd, tally) {
  byId("work").hidden = isEnd;
  byId("end").hidden = !isEnd;
  if (!isEnd) return;
  const lacking = tally.missing ? ` ${tally.missing} more cannot be marked until a page is found.` : "";
  const left = `${tally.waiting} still to mark: skipped, left for one at a time, or in front of another marker.`;
  byId("outcome").textContent = (tally.waiting ? left : "Nothing is left to mark in this part.") + lacking;
  byId("the-rest").hidden = !tally.waiting;
}
