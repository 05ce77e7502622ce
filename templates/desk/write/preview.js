// The preview, and what is said above it. Both are always about the text as it now stands.
import { button, html } from "./elements.js";
import { numberLines } from "./source.js";

const verdict = document.getElementById("verdict");
const frame = document.getElementById("page");
const steps = document.body.appendChild(html("div"));

let kinds = {};

// A task has kinds of step that only some of its problems reach.
export function hideOtherKinds() {
  for (const box of document.querySelectorAll("[data-kind]")) {
    const isReached = kinds[box.dataset.question]?.includes(box.dataset.kind) ?? true;
    box.closest(".field").hidden = !isReached;
  }
}

export function clearFaults() {
  for (const field of document.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  verdict.querySelectorAll(".error").forEach((fault) => (fault.className = "note"));
  numberLines();
}

export function showFaults(faults, onLine, placeOf) {
  const removal = (cause) => {
    const place = placeOf(cause.match(/^([\w.]+): this has no meaning/)?.[1]);
    return place && [" ", button("Remove it", () => place.set(null, { redraw: true }))];
  };
  frame.classList.add("stale");
  verdict.replaceChildren(...faults.map(({ line, cause }) =>
    html("p", { class: "note error" }, line && button(`Line ${line}`, () => onLine(line)), line && " ", cause, removal(cause))));
  numberLines(faults.map((fault) => fault.line));
  for (const field of document.querySelectorAll("[data-path]")) {
    if (faults.some(({ cause }) => cause.startsWith(`${field.dataset.path}:`))) field.ariaInvalid = "true";
  }
}

export function showPreview({ summary, findings, page, askable }) {
  frame.classList.remove("stale");
  verdict.replaceChildren(
    html("p", { class: `note ${findings.length ? "" : "good"}` }, findings.length ? summary : `The problem is sound. ${summary}`),
    ...findings.map((finding) => html("p", { class: "note warning" }, finding)));
  steps.replaceChildren(...askable.map((question, at) =>
    html("datalist", { id: `steps-${at}` }, question.steps.map(([id, words]) => html("option", { value: id }, words)))));
  kinds = Object.fromEntries(askable.map((question, at) => [`${at} ${question.task}`, question.kinds]));
  hideOtherKinds();
  const scrolled = frame.contentWindow.scrollY;
  frame.onload = () => frame.contentWindow.scrollTo(0, scrolled);
  if (frame.srcdoc !== page) frame.srcdoc = page;
}
