// Sends each form without leaving the page, so that a refusal loses nothing that was typed.
// It is no module, so that it runs before any form can be typed in.
"use strict";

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
    const { ask } = await import("./requests.js");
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

document.addEventListener("mistaken", ({ target, detail }) => say(target, detail, "error"));

document.addEventListener("DOMContentLoaded", () => {
  const scrolled = sessionStorage.getItem(SCROLLED);
  if (scrolled && !document.querySelector("[autofocus]")) scrollTo(0, Number(scrolled));
  sessionStorage.removeItem(SCROLLED);
});
