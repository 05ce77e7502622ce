// Entering a paper script: each box shows what follows from those typed before it.
import { moveWithArrows } from "./moving.js";
import { ask, oneAtATime } from "./requests.js";

const form = document.getElementById("script");
const total = document.getElementById("total");

function showBox(id, { answer, mistake, verdict, advice }) {
  const box = form.elements[`answer:${id}`];
  if (!box) return;
  const part = (name) => box.closest("tr").querySelector(`[data-${name}]`);
  box.placeholder = answer;
  part("mistake").textContent = mistake;
  part("advice").textContent = advice;
  Object.assign(part("verdict"), { textContent: verdict, className: `status ${verdict}`, hidden: verdict === "correct" });
}

const follow = oneAtATime(async () => {
  try {
    const reply = await ask(form.dataset.follow, new FormData(form));
    for (const [id, box] of Object.entries(reply.boxes)) showBox(id, box);
    for (const mark of form.querySelectorAll("[data-part]")) mark.textContent = reply.parts[mark.dataset.part];
    total.textContent = reply.total;
  } catch (error) {
    total.textContent = error.message;
  }
});

if (form) {
  moveWithArrows([...form.querySelectorAll("tbody input")]);
  form.querySelector("tbody input").focus();
  form.addEventListener("input", follow);
  follow();
}
