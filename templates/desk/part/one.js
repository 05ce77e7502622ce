// One script after another. The next few are fetched ahead, and a save goes on behind them, so no key waits for the desk.
import { oneAtATime } from "../requests.js";
import { allSaved, beingSaved, request, save, standing, tell, worth } from "./desk.js";
import { byId, make, onKeys, picture, showEnd, showKey } from "./pieces.js";
import { asShown, choicesFor, closeForm, onRowSaved, openForm, showRows, titleOf } from "./rows.js";

const AHEAD = 6;
const BLANK = "-";
const fields = [...document.querySelectorAll("[data-box] input")];
const ahead = [];
const behind = [];
const skipped = new Set();
let current = null;
let isWhole = false;
let isGoingBack = false;

const boxOf = (field) => field.closest("[data-box]").dataset.box;
const typed = () => Object.fromEntries(fields.filter((one) => one.value.trim()).map((one) => [boxOf(one), one.value.trim() === BLANK ? "" : one.value.trim()]));
const withPictures = async (item) => Object.assign(item, { images: await Promise.all(item.pictures.map((one) => picture(one, `The answer of ${item.name}`))) });
const fetched = async (script) => withPictures((await request("item", { script })).items[0]);

const fetchAhead = oneAtATime(async () => {
  while (ahead.length < AHEAD) {
    const held = () => [current, ...ahead].filter(Boolean).map((item) => item.script);
    const { items } = await request("next", {}, { held: [...held(), ...beingSaved()], skipped: [...skipped] }).catch((error) => tell(error.message) ?? {});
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
  for (const field of fields) field.value = boxOf(field) in item.typed ? item.typed[boxOf(field)] || BLANK : "";
  showVerdict(item);
  showRows(item, choose);
  scrollTo(0, 0);
  fetchSlips();
}

function showVerdict(verdict) {
  const isTyped = Object.keys(typed()).length > 0;
  showKey(verdict.boxes);
  for (const [at, field] of fields.entries()) {
    const box = verdict.boxes[at];
    const told = field.value || box.mistake ? [box.verdict, box.mistake, box.advice].filter(Boolean).join(" · ") : "";
    Object.assign(field.nextElementSibling, { textContent: told, className: told && `status ${box.verdict}` });
  }
  byId("confirm-words").textContent = current.row ? "Keep its row" : isTyped ? "As typed" : asShown ? "Full marks" : "As shown";
  byId("earned").textContent = `${current.row || asShown ? titleOf(current.row || asShown).earned : verdict.earned} of ${worth}`;
}

const judge = oneAtATime(async () => {
  const [item, answers] = [current, typed()];
  if (!item) return;
  const verdict = await request("judge", {}, { entries: [{ script: item.script, state: "", typed: answers }] }).catch((error) => tell(error.message));
  if (verdict && item === current) showVerdict(Object.assign(item, verdict, { judged: JSON.stringify(answers) }));
});

function moveOn() {
  behind.push(current.script);
  show(ahead.shift());
  fetchAhead();
}

// An entry that is not taken comes back after the script that is on screen, so that no key lands on the wrong one.
function enter(entry, { earned, title = "" }) {
  const item = current;
  const bringBack = async (why) => {
    tell(`Not saved for ${item.name}. ${why}`);
    const again = await fetched(item.script).catch(() => null);
    if (!again) return tell(`Not saved for ${item.name}. ${why}`);
    again.notes.unshift(`Your entry was not saved. ${why}`);
    current || isGoingBack ? ahead.unshift(again) : show(again);
  };
  skipped.delete(item.script);
  byId("last").textContent = `Last: ${item.name}, ${earned} of ${worth}${title && `, ${title}`}`;
  save([{ script: item.script, state: item.state, ...entry }]).then(
    ({ changed }) => changed.length && bringBack("Someone marked it, or changed what it rests on, while you had it."),
    (error) => bringBack(error.message),
  );
  moveOn();
}

const giveRow = (row) => current && enter({ row, typed: typed() }, titleOf(row));
const choose = (choice) => current && (choice.row ? giveRow(choice.row.id) : enter({ typed: choice.typed }, choice));

async function confirmPart() {
  const item = current;
  if (item.row || asShown) return giveRow(item.row || asShown);
  if (item.isEdited) await judge();
  if (item !== current || (item.isEdited && item.judged !== JSON.stringify(typed()))) return;
  const unread = item.boxes.findIndex((box) => box.verdict === "unreadable");
  if (unread >= 0) return fields[unread].focus();
  enter({ typed: typed() }, { earned: item.earned, title: item.boxes.find((box) => box.mistake)?.mistake });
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
  0: () => giveRow("none"),
  b: () => enter({ is_blank: true }, { earned: "0", title: "blank" }),
  t: () => fields[0]?.focus(),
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
for (const [at, field] of fields.entries()) {
  field.addEventListener("input", () => current && Object.assign(current, { isEdited: true, row: "" }) && judge());
  field.addEventListener("keydown", (event) => {
    const moves = { ArrowUp: () => fields[at - 1]?.focus(), ArrowDown: () => fields[at + 1]?.focus(), Escape: () => field.blur() };
    const action = event.key === "Enter" ? () => current && !event.repeat && confirmPart() : moves[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
}
onRowSaved(giveRow, fetchAhead);
byId("marking").addEventListener("standing", () => {
  const rows = JSON.stringify(standing.rows);
  if (current && rows !== byId("rows").dataset.shown) showRows(current, choose);
  byId("rows").dataset.shown = rows;
});

const asked = new URLSearchParams(location.search).get("script");
if (asked) await fetched(asked).then(show, (error) => tell(error.message));
fetchAhead();
