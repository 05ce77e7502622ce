// Marking one written part: each saved mark moves on to the next answer that waits.
import { moveWithArrows } from "./moving.js";

const answers = [...document.querySelectorAll(".answer")];
const comments = document.getElementById("comments");
const toast = document.getElementById("toast");
const isWaiting = (answer) => "waiting" in answer.dataset;
const used = (comment) => [...comments.options].find((option) => option.value === comment);

function show(answer) {
  (answer?.elements.marks ?? document.getElementById("onward")).focus({ preventScroll: true });
  answer?.scrollIntoView({ block: "center" });
}

function count() {
  const left = answers.filter(isWaiting).length;
  document.getElementById("left").textContent = left ? `${left} of ${answers.length} left to mark.` : "All are marked.";
}

// Moving on before the reply comes keeps a quick typist's next mark out of this box.
document.addEventListener("submit", ({ target }) => {
  if (!answers.includes(target) || !target.elements.marks.value.trim()) return;
  const at = answers.indexOf(target);
  show([...answers.slice(at + 1), ...answers.slice(0, at)].find((answer) => isWaiting(answer) && !answer.ariaBusy));
});

document.addEventListener("refused", ({ target }) => answers.includes(target) && show(target));

document.addEventListener("saved", ({ target, detail }) => {
  const { marks, comment, seen } = target.elements;
  seen.value = toast.elements.number.value = detail.saved;
  toast.firstElementChild.textContent = `${detail.summary}.`;
  toast.hidden = false;
  delete target.dataset.waiting;
  if (comment.value) {
    (used(comment.value) ?? comments.appendChild(new Option("", comment.value))).dataset.marks = marks.value;
  }
  count();
});

for (const answer of answers) {
  const { marks, comment } = answer.elements;
  comment.addEventListener("input", () => (marks.value ||= used(comment.value)?.dataset.marks ?? ""));
  answer.addEventListener("input", () => {
    answer.dataset.waiting = "";
    count();
  });
}
moveWithArrows(answers.map((answer) => answer.elements.marks));
count();
if (answers.some(isWaiting)) show(answers.find(isWaiting));
