// One script after another. The next few are fetched ahead, and a save goes on behind them, so no key waits for the desk.
import { oneAtATime } from "../requests.js";
import { allSaved, beingSaved, request, save, standing, tell, worth } from "./desk.js";
import { byId, cellOf, layOutKey, make, onKeys, picture, showEnd, showKey } from "./pieces.js";
import { asShown, choicesFor, closeForm, onRowSaved, openForm, rowNamed, showRows } from "./rows.js";

const AHEAD = 5;
const BLANK = "-";
const query = new URLSearchParams(location.search);
const ahead = [];
const behind = [];
const skipped = new Set();
let current = null;
let fields = [];
let isWhole = false;
let isGoingBack = false;

const boxOf = (field) => field.closest("[data-box]").dataset.box;
const typed = () => Object.fromEntries(fields.filter((one) => one.value.trim()).map((one) => [boxOf(one), one.value.trim() === BLANK ? "" : one.value.trim()]));
const withPictures = async (item) => Object.assign(item, { images: await Promise.all(item.pictures.map((one) => picture(one, `The answer of ${item.name}`))) });
const fetched = async (script) => withPictures((await request("item", { script })).items[0]);

const fetchAhead = oneAtATime(async () => {
  while (ahead.length < AHEAD) {
    const held = () => [current, ...ahead].filter(Boolean).map((item) => item.script);
    const { items } = await request("next", {}, { held: [...held(), ...beingSaved()], skipped: [...skipped], insists: query.has("rest") }).catch((error) => tell(error.message) ?? {});
    if (!items) return;
    if (!items.length) {
      await allSaved();
      return current || isGoingBack || showEnd(true, standing.tally);
    }
    await withPictures(items[0]);
    if (!held().includes(items[0].script)) ahead.push(items[0]);
    if (!current && !isGoingBack) show(ahead.shift());
    fetchSlips();
  }
});

// The scheme's rows are slow to work out, so they come after the scripts themselves, the nearest first.
const fetchSlips = oneAtATime(async () => {
  for (let item; (item = [current, ...ahead.slice(0, 2)].find((one) => one && !one.slips)); ) {
    ({ slips: item.slips } = await request("slips", { script: item.script }).catch(() => ({ slips: [] })));
    if (item === current) showRows(item, choose);
  }
});

function show(item) {
  current = item ?? null;
  isWhole = false;
  closeForm();
  byId("work").classList.toggle("waiting", !item);
  if (!item) return;
  showEnd(false);
  byId("work").dataset.script = item.script;
  byId("pictures").replaceChildren(...item.images);
  byId("whose").textContent = [item.name, item.sheet].filter(Boolean).join(" · ");
  byId("notes").replaceChildren(...item.notes.map((text) => make("p", { className: "note warning" }, text)));
  layOutKey(item);
  fields = [...byId("key").querySelectorAll("input")];
  for (const field of fields) field.value = boxOf(field) in item.typed ? item.typed[boxOf(field)] || BLANK : "";
  showVerdict(item);
  if (item.isEdited) judge();
  showRows(item, choose);
  scrollTo(0, 0);
  fetchSlips();
}

function showVerdict(verdict) {
  const isTyped = Object.keys(typed()).length > 0;
  showKey(verdict.boxes);
  for (const box of verdict.boxes.filter((box) => cellOf(box.id))) {
    const isTold = box.mistake || cellOf(box.id).querySelector("input").value;
    const told = isTold ? [box.verdict, box.mistake, box.advice].filter(Boolean).join(" · ") : "";
    Object.assign(cellOf(box.id).querySelector("[data-verdict]"), { textContent: told, className: told && `status ${box.verdict}` });
  }
  const row = rowNamed(current.row);
  const words = row ? "Keep its mark" : isTyped ? "As typed" : asShown ? "Full marks" : "As shown";
  const hasLostItsRow = Boolean(current.row && !row);
  byId("confirm").disabled = hasLostItsRow;
  byId("confirm-words").textContent = hasLostItsRow ? "There is no mark to keep" : words;
  byId("earned").textContent = hasLostItsRow ? "" : `${(row ?? rowNamed(asShown))?.marks ?? verdict.earned} of ${worth}`;
  byId("afresh").hidden = !(current.row || isTyped);
}

const judged = (item, answers) => request("judge", {}, { entries: [{ script: item.script, state: "", typed: answers }] });
const outcomeOf = (item, answers) => judged(item, answers).catch(() => ({ earned: "?" }));

const judge = oneAtATime(async () => {
  const [item, answers] = [current, typed()];
  if (!item) return;
  const verdict = await judged(item, answers).catch((error) => tell(error.message));
  if (verdict && item === current) showVerdict(Object.assign(item, verdict, { judged: JSON.stringify(answers) }));
});

// What is typed takes the place of what the box holds, as it does after Tab.
function typeIn(field) {
  field?.focus();
  field?.select();
}

function moveOn() {
  behind.push(current.script);
  show(ahead.shift());
  fetchAhead();
}

// An entry that is not taken comes back after the script that is on screen, so that no key lands on the wrong one.
function enter(entry, outcome) {
  const item = current;
  const told = (text) => behind.at(-1) === item.script && (byId("last").textContent = `Last: ${item.name}, ${text}`);
  const bringBack = async (why) => {
    told("not saved");
    const again = await fetched(item.script).catch(() => null);
    tell(`Not saved for ${item.name}. ${why}`);
    if (!again) return;
    again.notes.unshift(`Your entry was not saved. ${why}`);
    if (item.isEdited) Object.assign(again, { typed: item.typed, isEdited: true });
    current || isGoingBack ? ahead.unshift(again) : show(again);
  };
  const saved = async ({ changed }) => {
    if (changed.length) return bringBack("Someone marked it, or changed what it rests on, while you had it.");
    const { earned, title, boxes } = await outcome;
    told([`${earned} of ${worth}`, title ?? boxes?.find((box) => box.mistake)?.mistake].filter(Boolean).join(", "));
  };
  skipped.delete(item.script);
  save([{ script: item.script, state: item.state, ...entry }]).then(saved, (error) => bringBack(error.message));
  moveOn();
  told("saving…");
}

function giveRow(id) {
  const row = rowNamed(id);
  if (current && row) enter({ row: id, row_state: row.state, typed: typed() }, { earned: row.marks, title: row.comment });
}

const choose = (choice) => current && (choice.row ? giveRow(choice.row.id) : enter({ typed: choice.typed }, choice));

// It does not wait for the verdict, since keys that were typed ahead would then land in this script's boxes.
function confirmPart() {
  const [item, answers] = [current, typed()];
  if (item.row || asShown) return giveRow(item.row || asShown);
  const isJudged = !item.isEdited || item.judged === JSON.stringify(answers);
  const unread = isJudged && item.boxes.find((box) => box.verdict === "unreadable");
  if (unread) return cellOf(unread.id).querySelector("input").focus();
  enter({ typed: answers }, isJudged ? item : outcomeOf(item, answers));
}

async function goBack() {
  const script = !isGoingBack && behind.pop();
  if (!script) return;
  if (current) ahead.unshift(current);
  show(null);
  isGoingBack = true;
  await allSaved();
  const item = await fetched(script).catch((error) => tell(error.message));
  isGoingBack = false;
  ahead.splice(0, ahead.length, ...ahead.filter((other) => other.script !== script));
  show(item ?? ahead.shift());
}

async function turnPage() {
  const item = current;
  const images = (isWhole = !isWhole) ? await Promise.all(item.pages.map((one) => picture(one, `A page of ${item.name}`))) : item.images;
  if (item === current) byId("pictures").replaceChildren(...images);
}

const ACTIONS = {
  enter: confirmPart,
  s: () => (asShown ? giveRow(asShown) : enter({}, outcomeOf(current, {}))),
  0: () => giveRow("none"),
  b: () => enter({ is_blank: true }, outcomeOf(current, Object.fromEntries(fields.map((field) => [boxOf(field), ""]))).then(({ earned }) => ({ earned, title: "blank" }))),
  t: () => typeIn(fields[0]),
  c: () => openForm(),
  p: turnPage,
  arrowright: () => skipped.add(current.script) && moveOn(),
};

onKeys((key) => {
  if (key === "arrowleft") return goBack;
  const choice = current && /^[1-9]$/.test(key) && choicesFor(current)[key - 1];
  return current && (choice ? () => choice.isIdle || choose(choice) : ACTIONS[key]);
});
for (const button of document.querySelectorAll("[data-key]")) {
  button.onclick = button.dataset.key === "arrowleft" ? goBack : () => current && ACTIONS[button.dataset.key]();
}
byId("key").addEventListener("input", () => current && Object.assign(current, { isEdited: true, row: "", typed: typed() }) && judge());
byId("key").addEventListener("keydown", (event) => {
  const at = fields.indexOf(event.target);
  const moves = { ArrowUp: () => typeIn(fields[at - 1]), ArrowDown: () => typeIn(fields[at + 1]), Escape: () => fields[at].blur() };
  const action = at >= 0 && (event.key === "Enter" ? () => current && !event.repeat && confirmPart() : moves[event.key]);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
});
onRowSaved(giveRow, fetchAhead);
byId("marking").addEventListener("standing", () => {
  const rows = JSON.stringify(standing.rows);
  if (current && rows !== byId("rows").dataset.shown) {
    showRows(current, choose);
    showVerdict(current);
  }
  byId("rows").dataset.shown = rows;
});

const asked = query.get("script");
if (asked) await fetched(asked).then(show, (error) => tell(error.message));
fetchAhead();
