// Sends each form without leaving the page, so that a refusal loses nothing that was typed.
import { ask } from "./requests.js";

const SCROLLED = `scrolled ${location.pathname}`;

function say(form, text, style) {
  form.querySelector(".reply")?.remove();
  if (!text) return;
  const reply = Object.assign(document.createElement("p"), { className: `reply note ${style}`, textContent: text });
  reply.role = style === "error" ? "alert" : "status";
  (form.querySelector("details[open], .pinned") ?? form).append(reply);
  reply.scrollIntoView({ block: "nearest" });
}

function reloadWith(query) {
  const address = new URL(location);
  address.hash = "";
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
  sessionStorage.setItem(SCROLLED, scrollY);
  location.replace(address);
}

async function submit(form) {
  const fields = new FormData(form);
  const chooser = form.querySelector("[type=file]");
  for (const file of chooser?.files ?? []) fields.append("saved", file.lastModified);
  say(form, chooser && "Sending…", "");
  form.ariaBusy = "true";
  try {
    const reply = await ask(form.getAttribute("action"), fields);
    say(form, reply.message, "good");
    if (reply.go) return location.assign(reply.go);
    if ("stay" in form.dataset) form.dispatchEvent(new CustomEvent("saved", { detail: reply, bubbles: true }));
    else if (!reply.message) return reloadWith(reply.query ?? { saved: reply.saved });
  } catch (error) {
    say(form, error.message, "error");
    form.dispatchEvent(new Event("refused", { bubbles: true }));
  }
  form.ariaBusy = null;
  if (chooser) chooser.value = "";
}

document.addEventListener("submit", (event) => {
  if (event.target.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (!event.target.ariaBusy) submit(event.target);
});

// Going back may bring a page from memory, with marks that have since changed.
addEventListener("pageshow", (event) => event.persisted && location.reload());

for (const zone of document.querySelectorAll(".drop")) {
  zone.addEventListener("change", (event) => event.target.files.length && zone.requestSubmit());
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      return say(zone, "Drop the files themselves, or a zip of the folder.", "error");
    }
    zone.querySelector("[type=file]").files = event.dataTransfer.files;
    zone.requestSubmit();
  });
}

for (const search of document.querySelectorAll("[data-filter]")) {
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  search.addEventListener("input", () => {
    for (const row of document.getElementById(search.dataset.filter).children) {
      row.hidden = !row.textContent.toLowerCase().includes(search.value.trim().toLowerCase());
    }
  });
}

for (const field of document.querySelectorAll("[data-ticks]")) {
  field.addEventListener("input", () => (field.form.querySelector(`[value=${field.dataset.ticks}]`).checked = true));
}

if (sessionStorage.getItem(SCROLLED) && !document.querySelector("[autofocus]")) {
  scrollTo(0, Number(sessionStorage.getItem(SCROLLED)));
}
sessionStorage.removeItem(SCROLLED);
