// Numbers the lines, puts the caret on a faulty one, and keeps the text through a reload.
"use strict";

const source = document.getElementById("problem");
const gutter = document.getElementById("gutter");
const DRAFT = "problem-draft";
let faulty = Number(source.dataset.line);

function numberLines() {
  const numbers = document.createDocumentFragment();
  source.value.split("\n").forEach((_, index) => {
    const number = numbers.appendChild(document.createElement(index + 1 === faulty ? "mark" : "span"));
    number.textContent = index + 1;
  });
  gutter.replaceChildren(numbers);
  gutter.scrollTop = source.scrollTop;
}

function selectFaultyLine() {
  const lines = source.value.split("\n");
  const start = lines.slice(0, faulty - 1).reduce((length, line) => length + line.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start);
  source.scrollTop = (faulty - 4) * parseFloat(getComputedStyle(source).lineHeight);
}

const isReload = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
const draft = sessionStorage.getItem(DRAFT);
if (draft !== null && draft !== source.value && (isReload || !("sent" in source.dataset || location.search))) {
  source.value = draft;
  faulty = 0;
}
sessionStorage.setItem(DRAFT, source.value);
if (faulty) selectFaultyLine();
numberLines();

document.getElementById("loading").addEventListener("submit", (event) => {
  const isOwn = source.value !== source.defaultValue || "sent" in source.dataset;
  if (isOwn && !confirm("Replace your text with the example?")) event.preventDefault();
});
source.addEventListener("scroll", () => (gutter.scrollTop = source.scrollTop));
source.addEventListener("input", () => {
  numberLines();
  sessionStorage.setItem(DRAFT, source.value);
});
