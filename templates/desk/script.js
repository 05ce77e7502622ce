// Entering a paper script: each box shows what follows from those typed before it, and each part is confirmed.
import { moveWithArrows } from "./moving.js";
import { ask, oneAtATime } from "./requests.js";

const form = document.getElementById("script");
const total = document.getElementById("total");
const BOXES = "tbody input:not([type=checkbox])";
const tickOf = (within) => within.closest("tbody").querySelector("[type=checkbox]");
// Those that were confirmed before an edit elsewhere, which may change the grey answers that they confirmed.
const doubtful = new Set();

function showBox(id, { answer, mistake, verdict, advice }, earlier) {
  const box = form.elements[`answer:${id}`];
  if (!box) return;
  const part = (name) => box.closest("tr").querySelector(`[data-${name}]`);
  if (!box.value && box.placeholder !== answer && earlier.has(tickOf(box))) tickOf(box).checked = false;
  box.placeholder = answer;
  part("mistake").textContent = mistake;
  part("advice").textContent = advice;
  Object.assign(part("verdict"), { textContent: verdict, className: `status ${verdict}`, hidden: verdict === "correct" });
}

const follow = oneAtATime(async () => {
  const earlier = new Set(doubtful);
  doubtful.clear();
  try {
    const reply = await ask(form.dataset.follow, new FormData(form));
    for (const [id, box] of Object.entries(reply.boxes)) showBox(id, box, earlier);
    if ([...earlier].some((tick) => !tick.checked)) follow();
    for (const mark of form.querySelectorAll("[data-part]")) mark.textContent = tickOf(mark).checked ? reply.parts[mark.dataset.part] : "–";
    const left = form.querySelectorAll("[type=checkbox]:not(:checked)").length;
    total.textContent = reply.total;
    document.getElementById("unconfirmed").textContent = left ? `${left} still to confirm. Until then the student has no total.` : "";
  } catch (error) {
    total.textContent = error.message;
  }
});

function confirmPart(within) {
  const [tick, next] = [tickOf(within), within.closest("tbody").nextElementSibling];
  if (tick) tick.checked = true;
  doubtful.delete(tick);
  (next?.querySelector(BOXES) ?? document.getElementById("save")).focus();
  follow();
}

function edited({ target }) {
  const own = target.closest("tbody") && tickOf(target);
  if (target.type !== "checkbox") for (const tick of form.querySelectorAll("[type=checkbox]:checked")) if (tick !== own) doubtful.add(tick);
  follow();
}

if (form) {
  moveWithArrows([...form.querySelectorAll(BOXES)]);
  form.querySelector(BOXES).focus();
  form.addEventListener("input", edited);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.repeat || event.target.matches("tbody input"))) return;
    event.preventDefault();
    if (!event.repeat) confirmPart(event.target);
  });
  form.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-blank]")) return;
    for (const box of target.closest("tbody").querySelectorAll(BOXES)) box.value = "-";
    edited({ target });
    confirmPart(target);
  });
  follow();
}
