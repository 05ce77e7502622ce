// The preview, and what is said above it. Both are always about the text as it now stands.
import { html } from "./elements.js";
import { markFaults, noteOn } from "./faults.js";

const verdict = document.getElementById("verdict");
const frame = document.getElementById("page");
let [wanted, reached] = [null, null];

export function clearFaults() {
  markFaults([]);
  verdict.querySelectorAll(".error").forEach((fault) => (fault.className = "note"));
}

export function showFaults(faults, links) {
  frame.classList.add("stale");
  verdict.replaceChildren(...faults.map((fault) => noteOn(fault, "error", links)));
  if (faults.length > 1) verdict.prepend(html("p", { class: "count" }, `${faults.length} faults`));
  markFaults(faults);
}

export function showPreview({ summary, findings, page }, links) {
  frame.classList.remove("stale");
  markFaults([]);
  verdict.replaceChildren(
    html("p", { class: `note ${findings.length ? "" : "good"}` }, findings.length ? summary : `The problem is sound. ${summary}`),
    ...findings.map((finding) => noteOn(finding, "warning", links)));
  const scrolled = frame.contentWindow.scrollY;
  frame.onload = () => {
    frame.contentWindow.scrollTo(0, scrolled);
    scrollPreview(wanted);
  };
  if (frame.srcdoc !== page) frame.srcdoc = page;
}

// `page` is a question's position, or the name of another page of the form. A new question is reached once it is drawn.
export function scrollPreview(page) {
  wanted = page;
  const heading = [...frame.contentDocument.querySelectorAll("h2:has(.marks)")][page];
  if (page === reached || (typeof page === "number" && !heading)) return;
  reached = page;
  frame.contentWindow.scrollBy(0, heading && page ? heading.getBoundingClientRect().top - 16 : -frame.contentWindow.scrollY);
}
