// The Write page. The file's text is what counts: the server rewrites it after each change in the form.
import { ask, oneAtATime, send } from "../requests.js";
import { button, html } from "./elements.js";
import { Form } from "./form.js";
import { InBrowser, InFolder, download } from "./keeping.js";
import { clearFaults, hideOtherKinds, showFaults, showPreview } from "./preview.js";
import { goToLine, source } from "./source.js";
import { Place, packed, revived } from "./values.js";

const byId = (id) => document.getElementById(id);
const { address, file } = byId("editor").dataset;
const store = new (file ? InFolder : InBrowser)(JSON.parse(byId("start").textContent));
const values = async (route, fields) => revived(await (await send(address + route, fields)).text());
const chosen = (name) => document.querySelector(`[name=${name}]:checked`).value;
const top = new Place(null, "", formChanged);
const earlier = [];
const CONTROLS = "input, select, textarea, button, summary, [tabindex]";
let [isFormAhead, edits, lastEdit, form] = [false, 0, 0, null];

function say(text = "", style = "error") {
  Object.assign(byId("message"), { textContent: text, hidden: !text, className: `note ${style}` });
  if (text && style === "error") byId("message").scrollIntoView({ block: "nearest" });
}

const reported = (job) => async (...given) => {
  try {
    return await job(...given);
  } catch (error) {
    say(error.message);
  }
};

function placeInForm(path) {
  const place = path?.split(".").reduce((within, key) => within.at(key), top);
  return chosen("view") === "form" && !form.isPaper && place?.value != null && place;
}

// Changes that come close together are undone as one.
function remember(text, isStep = false) {
  if ((isStep || Date.now() - lastEdit > 1000) && earlier.at(-1) !== text) earlier.push(text);
  lastEdit = isStep ? 0 : Date.now();
  byId("undo").disabled = !earlier.length;
}

const preview = oneAtATime(async () => {
  const asked = edits;
  const reply = await ask(`${address}preview`, { text: source.value, shown: chosen("shown") })
    .catch((error) => ({ faults: [{ cause: error.message }] }));
  if (asked !== edits || isFormAhead) return;
  if (reply.faults) showFaults(reply.faults, (line) => showView("yaml").then(() => goToLine(line)), placeInForm);
  else showPreview(reply);
  byId("editor").ariaBusy = null;
});

const keep = oneAtATime(reported(async () => {
  while (isFormAhead) {
    const sent = edits;
    const reply = await ask(`${address}rewrite`, { text: source.value, value: packed(top.value) });
    source.value = reply.text;
    isFormAhead = sent !== edits;
  }
  edits++;
  preview();
  await store.keep(source.value);
  byId("kept").textContent = store.state(source.value);
}));

function changed() {
  edits++;
  say();
  clearFaults();
  byId("editor").ariaBusy = "true";
  byId("kept").textContent = "Keeping…";
  return keep();
}

// `redraw` may be the path of something new, which is then opened and given the focus.
function formChanged(redraw) {
  remember(source.value, Boolean(redraw));
  isFormAhead = true;
  if (redraw) drawForm(redraw);
  changed();
}

function drawForm(path) {
  const controls = () => [...byId("form").querySelectorAll(CONTROLS)];
  const focused = controls().indexOf(document.activeElement);
  byId("form").replaceChildren(...form.draw(top));
  hideOtherKinds();
  const fresh = controls().find((control) => control.dataset.path?.startsWith(path));
  for (let around = fresh; (around = around?.parentElement.closest("details")); ) around.open = true;
  (fresh ?? controls()[Math.min(focused, controls().length - 1)])?.focus({ preventScroll: !fresh });
}

async function readForm() {
  const { value } = await values("read", { text: source.value });
  top.put(value ?? new Map());
  if (value) return drawForm();
  byId("form").replaceChildren(html("div", { class: "card" }, html("p", {}, "The form needs a file that can be read."),
    button("Mend it in the YAML view", () => showView("yaml"))));
}

const showView = reported(async (view) => {
  document.querySelector(`[name=view][value=${view}]`).checked = true;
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
  await keep();
  if (isFormAhead) throw new Error(byId("message").textContent);
  await store.save(source.value);
  byId("kept").textContent = store.state(source.value);
}

const readPaste = reported(async (text) => {
  const pasted = await values("paste", { text });
  setTimeout(() => say([`Pasted ${pasted.points.size} points.`, ...pasted.notes].join(" "), "good"));
  return pasted;
});

const ACTIONS = {
  save,
  undo: async () => {
    byId("undo").disabled = earlier.length < 2;
    lastEdit = 0;
    await replaceText(earlier.pop());
  },
  revert: () => open(() => store.revert()),
  "open-example": () => open(async () => (await ask(`${address}open`, { example: byId("example").value })).text),
  "download-source": () => keep().then(() => download(file || "problem.yaml", new Blob([source.value]))),
  "hand-out": () => save().then(() => location.assign(byId("hand-out").dataset.address)),
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id)?.addEventListener("click", reported(action));

for (const control of document.querySelectorAll("[data-download]")) {
  control.addEventListener("click", reported(async () => {
    await keep();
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
addEventListener("beforeunload", (event) => (isFormAhead || store.text !== source.value) && event.preventDefault());

source.value = store.text;
reported(async () => {
  form = new Form(await ask(`${address}form`), readPaste);
  await Promise.all([readForm(), changed()]);
})();
