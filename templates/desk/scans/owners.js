// Giving scripts their owners, one after another. The next is shown only once this one is saved.
const form = document.getElementById("owners");
const toast = document.getElementById("toast");
const { who, script, seen } = form.elements;
const waiting = [...form.querySelectorAll("[data-script]")];
const FETCHED_AHEAD = 3;
let at = 0;

function show(place) {
  form.querySelector(".reply")?.remove();
  if (!waiting.length) {
    form.hidden = true;
    document.getElementById("done").hidden = false;
    return document.querySelector("#done a").focus();
  }
  at = (place + waiting.length) % waiting.length;
  waiting.forEach((one, index) => (one.hidden = index !== at));
  for (const one of waiting.slice(at, at + FETCHED_AHEAD)) one.querySelector("img").loading = "eager";
  script.value = waiting[at].dataset.script;
  document.getElementById("left").textContent = `${waiting.length} left`;
  who.focus();
}

function moveTo(place) {
  who.value = "";
  who.dispatchEvent(new Event("input", { bubbles: true }));
  show(place);
}

const skip = (step) => form.ariaBusy || moveTo(at + step);

// A second Enter must not give the next script to the same student.
form.addEventListener("submit", (event) => {
  if (!form.ariaBusy) return;
  event.preventDefault();
  event.stopPropagation();
});

form.addEventListener("saved", ({ detail: { reply, fields } }) => {
  // Another script may have lost its owner, and must join those that wait.
  if (fields.has("confirmed")) return location.replace(`?saved=${reply.saved}`);
  if (reply.saved) {
    seen.value = toast.elements.number.value = reply.saved;
    toast.firstElementChild.textContent = `${reply.summary}.`;
    toast.hidden = false;
  }
  waiting.splice(at, 1)[0].remove();
  moveTo(at);
});

form.addEventListener("keydown", (event) => {
  const step = { PageDown: 1, PageUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  skip(step);
});
document.getElementById("skip").addEventListener("click", () => skip(1));
show(0);
