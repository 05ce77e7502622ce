// The Write page. The file's text is what counts: the server rewrites it after each change in the form.
import { ask, oneAtATime, send } from "../requests.js";
import { button, html, refresh } from "./elements.js";
import { elementAt, faultsAt, markFaults } from "./faults.js";
import { Form } from "./form.js";
import { InBrowser, InFolder, download } from "./keeping.js";
import { Paper } from "./paper.js";
import { clearFaults, scrollPreview, showFaults, showPreview } from "./preview.js";
import { goToLine, source } from "./source.js";
import { Place, packed, questionsOf, revived } from "./values.js";
import { forgetWays } from "./ways.js";

const byId = (id) => document.getElementById(id);
const { address, file } = byId("editor").dataset;
const store = new (file ? InFolder : InBrowser)(JSON.parse(byId("start").textContent));
const values = async (route, fields) => revived(await (await send(address + route, fields)).text());
const chosen = (name) => document.querySelector(`[name=${name}]:checked`).value;
const top = new Place(null, "", formChanged);
const earlier = [];
const VIEW = `view of ${location.pathname}`;
const UNSENT = `unsent of ${location.pathname}`;
const CONTROLS = "input, select, textarea, button, summary, [tabindex]";
let [isFormAhead, edits, lastEdit, form, paper] = [false, 0, 0, null, null];

function say(text = "", style = "error") {
  Object.assign(byId("message"), { textContent: text, hidden: !text, className: `note ${style}` });
}

const reported = (job) => async (...given) => {
  try {
    return await job(...given);
  } catch (error) {
    say(error.message);
  }
};

const links = () => ({
  isForm: chosen("view") === "form",
  toField: drawForm,
  toLine: (line) => showView("yaml").then(() => goToLine(line)),
  remove: (keys) => keys.reduce((within, key) => within.at(key), top).set(null, { redraw: true }),
});

// Changes that come close together are undone as one.
function remember(text, isStep = false) {
  if ((isStep || Date.now() - lastEdit > 1000) && earlier.at(-1) !== text) earlier.push(text);
  lastEdit = isStep ? 0 : Date.now();
  byId("undo").disabled = !earlier.length;
}

const preview = oneAtATime(async () => {
  const asked = edits;
  const reply = await ask(`${address}preview`, { text: source.value, shown: chosen("shown"), view: chosen("view") })
    .catch((error) => ({ faults: [{ cause: error.message }] }));
  if (asked !== edits || isFormAhead) return;
  const tasks = () => String(questionsOf(top).map((question) => form.taskOf(question).name));
  const before = tasks();
  form.learn(reply.askable ?? []);
  paper.marks = reply.marks ?? paper.marks;
  if (tasks() !== before) drawForm();
  if (reply.faults) showFaults(reply.faults, links());
  else showPreview(reply, links());
  refresh();
  byId("editor").ariaBusy = null;
});

function showState() {
  byId("kept").textContent = store.other ? "Not kept" : store.state(source.value);
  byId("clash").hidden = !store.other;
}

async function keepDraft() {
  while (isFormAhead) {
    const sent = edits;
    const reply = await ask(`${address}rewrite`, { text: source.value, value: packed(top.value) });
    source.value = reply.text;
    isFormAhead = sent !== edits;
  }
  edits++;
  preview();
  await store.keep(source.value);
  showState();
}

const keep = oneAtATime(() => keepDraft().catch((error) => {
  say(`${error.message} Before you leave, copy your text from the YAML view, or download the problem file.`);
  byId("kept").textContent = "Not kept";
}));

function changed() {
  edits++;
  say();
  clearFaults();
  byId("editor").ariaBusy = "true";
  byId("kept").textContent = "Keeping…";
  return keep();
}

// `redraw` may be the keys of something new, which is then shown and given the focus.
function formChanged(redraw) {
  remember(source.value, Boolean(redraw));
  isFormAhead = true;
  changed();
  if (redraw) drawForm(Array.isArray(redraw) ? redraw : undefined);
  refresh();
}

function drawForm(keys) {
  const controls = (within = byId("form")) => [...within.querySelectorAll(CONTROLS)];
  const focused = controls().indexOf(document.activeElement);
  if (keys && paper.isPaper) paper.page = paper.pageOf(keys);
  byId("editor").classList.toggle("of-paper", paper.isPaper);
  byId("form").replaceChildren(...(paper.isPaper ? paper.draw() : form.problem(top)).filter(Boolean));
  markFaults();
  if (paper.isPaper) scrollPreview(paper.page);
  const sought = keys && elementAt(keys);
  const fresh = sought && (sought.matches(CONTROLS) ? sought : sought.querySelector("input, select, textarea"));
  for (let around = fresh; (around = around?.parentElement.closest("details")); ) around.open = true;
  (fresh ?? controls()[Math.min(focused, controls().length - 1)])?.focus({ preventScroll: true });
  fresh?.scrollIntoView({ block: "center" });
}

function turnTo(page) {
  paper.page = page;
  drawForm();
  if (byId("form").getBoundingClientRect().top < 0) byId("form").scrollIntoView();
}

async function readForm() {
  const { value } = await values("read", { text: source.value });
  top.put(value ?? new Map());
  forgetWays();
  if (value) return drawForm();
  byId("form").replaceChildren(html("div", { class: "card" }, html("p", {}, "The form needs a file that can be read."),
    button("Mend it in the YAML view", () => showView("yaml"))));
}

const showView = reported(async (view) => {
  document.querySelector(`[name=view][value=${view}]`).checked = true;
  sessionStorage.setItem(VIEW, view);
  await keep();
  if (isFormAhead) {
    isFormAhead = false;
    await keep();
  }
  if (view === "form") await readForm();
  [byId("form").hidden, byId("yaml").hidden] = [view !== "form", view !== "yaml"];
});

async function replaceText(text) {
  await keep();
  [source.value, isFormAhead] = [text, false];
  await Promise.all([readForm(), changed()]);
}

const open = reported(async (read) => {
  const text = await read();
  const isOwn = source.value !== text && (earlier.length || source.value !== (store.saved ?? JSON.parse(byId("start").textContent).draft).text);
  if (isOwn && !confirm("Replace what you have written? Undo brings it back until you leave this page.")) return;
  for (const menu of document.querySelectorAll(".menu")) menu.open = false;
  remember(source.value, true);
  await replaceText(text);
});

async function save() {
  const unusable = byId("form").querySelector("input:invalid");
  if (unusable) {
    unusable.focus();
    throw new Error(`Not saved. ${unusable.validationMessage}`);
  }
  await keep();
  if (isFormAhead) throw new Error(byId("message").textContent);
  await store.save(source.value);
  showState();
  if (store.other) throw new Error("Not saved. First choose which version to keep.");
}

// The list beside the form says what is wrong better than a refusal could.
async function requireSound() {
  await keep();
  if (byId("editor").ariaBusy) await preview();
  if (faultsAt(() => true)) throw new Error("Mend the faults first. They are listed with the preview.");
}

const readPaste = reported((text) => values("paste", { text }));

const ACTIONS = {
  save,
  undo: async () => {
    byId("undo").disabled = earlier.length < 2;
    lastEdit = 0;
    await replaceText(earlier.pop());
  },
  "take-other": async () => {
    await keep();
    remember(source.value, true);
    store.acknowledge(true);
    [source.value, isFormAhead] = [store.text, false];
    await replaceText(store.text);
  },
  "keep-own": () => {
    store.acknowledge(false);
    return changed();
  },
  revert: () => open(() => store.revert()),
  "open-example": () => open(async () => (await ask(`${address}open`, { example: byId("example").value })).text),
  "download-source": () => keep().then(() => download(file || "problem.yaml", new Blob([source.value]))),
  "hand-out": () => save().then(requireSound).then(() => location.assign(byId("hand-out").dataset.address)),
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id)?.addEventListener("click", reported(action));

for (const control of document.querySelectorAll("[data-download]")) {
  control.addEventListener("click", reported(async () => {
    control.closest(".menu").open = false;
    await requireSound();
    say("Making the file…", "");
    const response = await send(`${address}download`, { text: source.value, file: control.dataset.download });
    download(response.headers.get("Content-Disposition").split("filename=")[1], await response.blob());
    say();
  }));
}

byId("open-file").addEventListener("change", ({ target }) =>
  open(async () => (await ask(`${address}open`, { file: target.files[0] })).text).then(() => (target.value = "")));
byId("views").addEventListener("change", () => showView(chosen("view")));
byId("documents").addEventListener("change", () => {
  edits += isFormAhead ? 0 : 1;
  preview();
});
source.addEventListener("beforeinput", () => remember(source.value));
source.addEventListener("input", changed);
document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector(".menu[open] summary")?.click();
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  reported(save)();
});
addEventListener("beforeunload", (event) => {
  const isUnsent = isFormAhead || store.text !== source.value;
  if (isUnsent) event.preventDefault();
  sessionStorage.setItem(UNSENT, JSON.stringify(isUnsent && !store.other && { text: source.value, value: isFormAhead && packed(top.value) }));
});

// What was typed just before a reload may not have reached the draft.
async function textAtStart() {
  const unsent = performance.getEntriesByType("navigation")[0].type === "reload" && JSON.parse(sessionStorage.getItem(UNSENT));
  return (unsent?.value ? await ask(`${address}rewrite`, unsent).catch(() => unsent) : unsent)?.text ?? store.text;
}

source.value = store.text;
reported(async () => {
  form = new Form(await ask(`${address}form`), { hasFolder: Boolean(file), readPaste, say, turnTo, goTo: drawForm });
  paper = new Paper(form, top);
  source.value = await textAtStart();
  const view = sessionStorage.getItem(VIEW) ?? "form";
  document.querySelector(`[name=view][value=${view}]`).checked = true;
  [byId("form").hidden, byId("yaml").hidden] = [view !== "form", view !== "yaml"];
  await Promise.all([readForm(), changed()]);
})();
