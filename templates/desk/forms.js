// Sends each form without leaving the page, so that a refusal loses nothing that was typed.
// It is no module, so that it runs before any form can be typed in.
"use strict";

const KEPT = `kept ${location.pathname}`;
const sending = new WeakMap();
let isLeaving = false;

const posted = () => [...document.forms].filter((form) => form.getAttribute("method") === "post");
const isTickable = (field) => ["checkbox", "radio"].includes(field.type);
const fieldsOf = (form) => [...form.elements].filter((field) => field.name && field.matches("input:not([type=hidden], [type=file]), select"));

function isEdited(field) {
  if (field.options) return field.value !== ([...field.options].find((one) => one.defaultSelected) ?? field.options[0]).value;
  return isTickable(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

// It is the same on the page that a reload brings.
function nameOf(field) {
  const about = ["id", "question"].map((name) => field.form.querySelector(`[type=hidden][name=${name}]`)?.value);
  return JSON.stringify([field.form.getAttribute("action"), ...about, field.name, isTickable(field) && field.value]);
}

function say(form, text, style, ...more) {
  form.querySelector(".reply")?.remove();
  if (!text) return;
  const reply = Object.assign(document.createElement("p"), { className: `reply note ${style}`, textContent: text });
  reply.role = style === "good" || !style ? "status" : "alert";
  reply.append(...more);
  (form.querySelector("details[open], .pinned") ?? form).append(reply);
  if (form.contains(document.activeElement) || !("stay" in form.dataset)) reply.scrollIntoView({ block: "nearest" });
}

// Whatever was typed in the other forms is put back afterwards.
function reloadWith(query = {}, sent = null) {
  const address = new URL(location);
  address.hash = "";
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
  const edited = posted().filter((form) => form !== sent).flatMap(fieldsOf).filter(isEdited);
  const typed = edited.map((field) => [nameOf(field), isTickable(field) ? field.checked : field.value]);
  sessionStorage.setItem(KEPT, JSON.stringify({ scrollY, typed }));
  isLeaving = true;
  location.replace(address);
}

// The focus does not go to the buttons, so that a second Enter agrees to nothing.
function askFirst(form, fields, { question, token }) {
  const button = (textContent, className, onclick) => Object.assign(document.createElement("button"), { type: "button", textContent, className, onclick });
  const row = Object.assign(document.createElement("span"), { className: "row" });
  fields.append("confirmed", token);
  row.append(button("Go ahead", "primary", () => queue(form, fields)), button("Cancel", "", () => say(form)));
  say(form, question, "warning question", row);
}

async function send(form, fields) {
  say(form, form.querySelector("[type=file]") && "Sending…", "");
  form.ariaBusy = "true";
  try {
    const { ask } = await import("./requests.js");
    if (form.elements.seen) fields.set("seen", form.elements.seen.value);
    const reply = await ask(form.getAttribute("action"), fields);
    const stays = "stay" in form.dataset;
    say(form, !stays && reply.message, "good");
    if (reply.go) {
      isLeaving = true;
      return location.assign(reply.go);
    }
    if (reply.question) askFirst(form, fields, reply);
    else if (stays) {
      for (const field of fieldsOf(form)) field.setAttribute("value", fields.get(field.name));
      form.dispatchEvent(new CustomEvent("saved", { detail: { reply, fields }, bubbles: true }));
    } else if (!reply.message) return reloadWith(reply.query ?? { saved: reply.saved }, form);
  } catch (error) {
    say(form, error.message, "error");
    form.dispatchEvent(new Event("refused", { bubbles: true }));
  }
  form.ariaBusy = null;
  for (const chooser of form.querySelectorAll("[type=file]")) chooser.value = "";
}

// A form that stays on the page may be corrected before its reply has come. Any other is sent once.
function queue(form, fields) {
  if (form.ariaBusy && !("stay" in form.dataset)) return;
  form.ariaBusy = "true";
  sending.set(form, Promise.resolve(sending.get(form)).then(() => send(form, fields)));
}

document.addEventListener("submit", (event) => {
  if (event.target.getAttribute("method") !== "post") return;
  event.preventDefault();
  const fields = new FormData(event.target, event.submitter);
  for (const file of event.target.querySelector("[type=file]")?.files ?? []) fields.append("saved", file.lastModified);
  queue(event.target, fields);
});

// What is agreed to must be what the form holds.
document.addEventListener("input", ({ target }) => target.form?.querySelector(".question.reply")?.remove());

// Going back may bring a page from memory, with marks that have since changed.
addEventListener("pageshow", (event) => event.persisted && location.reload());

addEventListener("beforeunload", (event) => {
  if (!isLeaving && posted().some((form) => "guarded" in form.dataset && fieldsOf(form).some(isEdited))) event.preventDefault();
});

document.addEventListener("mistaken", ({ target, detail }) => say(target, detail, "error"));

document.addEventListener("DOMContentLoaded", () => {
  const kept = JSON.parse(sessionStorage.getItem(KEPT));
  sessionStorage.removeItem(KEPT);
  if (!kept) return;
  const typed = new Map(kept.typed);
  for (const field of typed.size ? posted().flatMap(fieldsOf) : []) {
    if (!typed.has(nameOf(field))) continue;
    field[isTickable(field) ? "checked" : "value"] = typed.get(nameOf(field));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (!document.querySelector("[autofocus]")) scrollTo(0, kept.scrollY);
});
