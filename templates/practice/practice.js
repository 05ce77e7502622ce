// Sends each move without leaving the page, and keeps half-typed answers through a reload.
// The forms work the same without it. The server does all the marking, and the page holds all the words.
"use strict";

const asking = document.getElementById("asking");
const DRAFTS = "answer-drafts";
const SLOW_MS = 700;
const HUNG_MS = 12000;
let isSending = false;

const byId = (id) => document.getElementById(id);
const turn = () => byId("turn").value;
const fields = () => document.querySelectorAll("#answer, .field input");
const draftKey = (field) => `${location.pathname} ${field.id === "answer" ? turn() : turn().split(".")[0] + field.id}`;

function keepDrafts() {
  const typed = [...fields()].filter((field) => field.value).map((field) => [draftKey(field), field.value]);
  sessionStorage.setItem(DRAFTS, JSON.stringify(Object.fromEntries(typed)));
}

function restoreDrafts() {
  const drafts = JSON.parse(sessionStorage.getItem(DRAFTS)) ?? {};
  for (const field of fields()) field.value = drafts[draftKey(field)] ?? field.value;
}

async function send(body, signal) {
  for (;;) {
    const response = await fetch(asking.action, { method: "POST", body, signal, headers: { "X-Requested-With": "fetch" } });
    // After a restart the server may need a moment to draw the variant again.
    if (response.status !== 202) return [response.ok, new DOMParser().parseFromString(await response.text(), "text/html")];
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

function say(words) {
  const line = Object.assign(document.createElement("p"), { className: "reply unsure", textContent: words });
  byId("status").replaceChildren(line);
  line.scrollIntoView({ block: "nearest" });
}

function swap(region, next, hasMoved) {
  for (const name of ["hidden", "disabled"]) region.toggleAttribute(name, next.hasAttribute(name));
  for (const part of region.querySelectorAll("details")) next.querySelector(`#${part.id}`)?.toggleAttribute("open", part.open);
  // Leaving the earlier hints in place has a screen reader speak just the new one.
  if (region.id === "hints" && !hasMoved && next.children.length > region.children.length) {
    region.append(...[...next.children].slice(region.children.length));
  } else if (region.innerHTML !== next.innerHTML) {
    const scrolled = [...region.querySelectorAll(".scroll")].map((table) => table.scrollLeft);
    region.replaceChildren(...next.childNodes);
    region.querySelectorAll(".scroll").forEach((table, at) => (table.scrollLeft = scrolled[at] ?? 0));
  }
}

// One text box serves question after question, so that a phone's keyboard stays up.
function renewControl(next) {
  const [box, nextBox] = [document, next].map((page) => page.querySelector("input#answer"));
  if (box && nextBox) box.value = nextBox.value;
  else byId("control").replaceChildren(...next.getElementById("control").childNodes);
}

function focusAfter(move, hasMoved) {
  const control = byId("control").querySelector(":checked") ?? byId("control").querySelector("input, textarea");
  const field = move === "table" && (document.querySelector(".field [aria-invalid]") ?? document.querySelector(".field input"));
  const focused = field || (!hasMoved && asking.querySelector("[value=next]")) || (move !== "hint" && control);
  if (focused) focused.focus({ preventScroll: true });
  if (focused.type === "text") focused.select();
}

// Where the screen cannot hold them all, the last has its way.
function bringIntoView(...selectors) {
  for (const selector of selectors.filter(Boolean)) document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
}

function show(next, move) {
  const hasMoved = next.getElementById("turn").value !== turn() || move === "restart";
  const isNewQuestion = next.getElementById("turn").dataset.number !== byId("turn").dataset.number;
  for (const region of document.querySelectorAll("[data-swap]")) swap(region, next.getElementById(region.id), hasMoved);
  if (hasMoved) renewControl(next);
  if (move !== "restart") restoreDrafts();
  keepDrafts();
  focusAfter(move, hasMoved);
  if (hasMoved) bringIntoView(".entry", "#reply .reply", "#question .kind", isNewQuestion && "#statement h3", "#verdict .reply");
  else bringIntoView("#offers [value=next]", move === "hint" ? ".hint:last-child" : "#reply .reply", "#verdict .reply");
}

// The second click of a double click would land on whatever has taken the button's place.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});

document.addEventListener("submit", async (event) => {
  if (!asking.isConnected) return;
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  const move = event.submitter?.value ?? "answer";
  const body = new URLSearchParams([...new FormData(event.target), ["move", move]]);
  const request = new AbortController();
  const timers = [setTimeout(() => say(asking.dataset.waiting), SLOW_MS), setTimeout(() => request.abort(), HUNG_MS)];
  try {
    const [isOk, next] = await send(body, request.signal);
    byId("status").replaceChildren();
    if (!isOk) say(next.getElementById("notice")?.textContent ?? asking.dataset.refused);
    else if (next.getElementById("asking")) show(next, move);
    else showSummary(next);
  } catch {
    say(asking.dataset.unreached);
  } finally {
    timers.forEach(clearTimeout);
    isSending = false;
  }
});

function showSummary(next) {
  sessionStorage.removeItem(DRAFTS);
  document.title = next.title;
  document.querySelector("main").replaceWith(next.querySelector("main"));
  scrollTo(0, 0);
}

document.addEventListener("input", keepDrafts);
restoreDrafts();
byId("answer")?.focus({ preventScroll: !byId("answer").autofocus });
