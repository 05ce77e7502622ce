// Talking to the desk about this page's part. A request waits out a restart, so nothing that was entered is lost.
import { ask } from "../requests.js";

const NOT_ANSWERING = [0, 502, 503, 504];
const AWAY = "The desk is not answering. Keep this page open: what you have entered will be saved when it is back.";
const page = document.getElementById("marking");
const trouble = document.getElementById("trouble");
const unsaved = new Set();
let lastSave = Promise.resolve();
let revision = -1;

export const { part, view, worth } = page.dataset;
export const isWritten = "written" in page.dataset;
export const standing = { rows: [], tally: {} };

export async function request(what, fields = {}, json = {}) {
  for (;;) {
    try {
      const reply = await ask(what, { part, json: JSON.stringify(json), ...fields });
      if (trouble.textContent === AWAY) trouble.hidden = true;
      if (reply.revision >= revision) {
        revision = reply.revision;
        Object.assign(standing, { rows: reply.rows, tally: reply.tally });
        document.getElementById("left").textContent = `${reply.tally.waiting} of ${reply.tally.all} left`;
        page.dispatchEvent(new Event("standing"));
      }
      return reply;
    } catch (error) {
      if (error.status === 403) error.message = "This link no longer works, so your last entry was not saved. Ask for, or open, a new one.";
      if (!NOT_ANSWERING.includes(error.status)) throw error;
      tell();
      await new Promise((resume) => setTimeout(resume, 500));
    }
  }
}

export function tell(message = AWAY) {
  Object.assign(trouble, { textContent: message, hidden: false });
}

// Saves go one after another, in the order of the keys that made them.
export function save(entries) {
  trouble.hidden ||= trouble.textContent !== AWAY;
  entries.forEach((entry) => unsaved.add(entry));
  const saving = lastSave.then(() => request("save", {}, { entries })).finally(() => entries.forEach((entry) => unsaved.delete(entry)));
  lastSave = saving.catch(() => null);
  return saving;
}

export const allSaved = () => lastSave;
export const beingSaved = () => [...unsaved].map((entry) => entry.script);

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
addEventListener("pagehide", () => navigator.sendBeacon("leave", new URLSearchParams({ part })));
