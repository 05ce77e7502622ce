// The preview, and what is said above it. Both are always about the text as it now stands.
import { button, html } from "./elements.js";
import { numberLines } from "./source.js";

const verdict = document.getElementById("verdict");
const frame = document.getElementById("page");
const steps = document.body.appendChild(html("div"));

export function clearFaults() {
  for (const field of document.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  verdict.querySelectorAll(".error").forEach((fault) => (fault.className = "note"));
  numberLines();
}

export function showFaults(faults, onLine) {
  frame.classList.add("stale");
  verdict.replaceChildren(...faults.map(({ line, cause }) =>
    html("p", { class: "note error" }, line && button(`Line ${line}`, () => onLine(line)), line && " ", cause)));
  numberLines(faults.map((fault) => fault.line));
  for (const field of document.querySelectorAll("[data-path]")) {
    if (faults.some(({ cause }) => cause.startsWith(`${field.dataset.path}:`))) field.ariaInvalid = "true";
  }
}

export function showPreview({ summary, findings, page, steps: offered }) {
  frame.classList.remove("stale");
  verdict.replaceChildren(
    html("p", { class: `note ${findings.length ? "" : "good"}` }, findings.length ? summary : `The problem is sound. ${summary}`),
    ...findings.map((finding) => html("p", { class: "note warning" }, finding)));
  steps.replaceChildren(...offered.map((listed, at) =>
    html("datalist", { id: `steps-${at}` }, listed.map(([id, words]) => html("option", { value: id }, words)))));
  const scrolled = frame.contentWindow.scrollY;
  frame.onload = () => frame.contentWindow.scrollTo(0, scrolled);
  if (frame.srcdoc !== page) frame.srcdoc = page;
}
