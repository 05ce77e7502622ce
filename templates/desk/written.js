// Marking one written part: each saved mark moves on to the next answer that waits.
import { moveWithArrows } from "./moving.js";

const answers = [...document.querySelectorAll(".answer")];
const comments = document.getElementById("comments");
const toast = document.getElementById("toast");
const warning = document.getElementById("refused");
const isRefused = (answer) => answer.querySelector(".reply.error");
const isWaiting = (answer) => "waiting" in answer.dataset;
const used = (comment) => [...comments.options].find((option) => option.value === comment);

function show(answer) {
  (answer?.elements.marks ?? document.getElementById("onward")).focus({ preventScroll: true });
  answer?.scrollIntoView({ block: "center" });
}

function count() {
  const [left, refused] = [answers.filter(isWaiting).length, answers.filter(isRefused).length];
  document.getElementById("left").textContent = left ? `${left} of ${answers.length} left to mark.` : "All are marked.";
  warning.hidden = !refused;
  warning.firstElementChild.textContent = `${refused} ${refused > 1 ? "marks were" : "mark was"} not saved. Show me`;
}

// Enter always moves on at once, and nothing that comes later moves back: a quick typist's next mark would go astray.
// So an answer that was skipped or refused is not come back to, either, without the lecturer's asking.
document.addEventListener("submit", ({ target }) => {
  if (answers.includes(target)) show(answers.slice(answers.indexOf(target) + 1).find(isWaiting));
});

document.addEventListener("refused", count);
warning.addEventListener("click", () => show(answers.find(isRefused)));

document.addEventListener("saved", ({ target, detail: { reply, fields } }) => {
  const [marks, comment] = [fields.get("marks").trim(), fields.get("comment")];
  if (reply.saved) {
    target.elements.seen.value = toast.elements.number.value = reply.saved;
    toast.firstElementChild.textContent = `${reply.summary}.`;
    toast.hidden = false;
  }
  target.toggleAttribute("data-waiting", !marks || marks !== target.elements.marks.value.trim());
  if (comment) (used(comment) ?? comments.appendChild(new Option("", comment))).dataset.marks = marks;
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
