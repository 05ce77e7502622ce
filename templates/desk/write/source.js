// The YAML view: a text box with numbered lines.
import { html } from "./elements.js";

export const source = document.getElementById("source");
const gutter = document.getElementById("gutter");

export function numberLines(faulty = []) {
  const numbers = document.createDocumentFragment();
  source.value.split("\n").forEach((_, at) => numbers.append(html(faulty.includes(at + 1) ? "mark" : "span", {}, at + 1)));
  gutter.replaceChildren(numbers);
  gutter.scrollTop = source.scrollTop;
}

export function goToLine(line) {
  const start = source.value.split("\n").slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start);
  source.scrollTop = (line - 4) * parseFloat(getComputedStyle(source).lineHeight);
}

source.addEventListener("scroll", () => (gutter.scrollTop = source.scrollTop));
