// The numbered rows, and the form that makes or changes one of the markers' own.
import { isWritten, request, standing, worth } from "./desk.js";
import { byId, make } from "./pieces.js";

const OUTDATED = "The part is now worth other marks. Change this row, and all who have it follow.";
const form = byId("row-form");
const { marks, comment, remove } = form.elements;
let editing = null;

// The scheme's rows come first. One that would not change this student's answers keeps its number, and does nothing.
export function choicesFor(item) {
  if (!item.slips) return [];
  const slips = item.slips.map((slip) => ({ ...slip, isIdle: !Object.keys(slip.typed).length }));
  return [...slips, ...standing.rows.map((row) => ({ title: row.comment || "No comment", written: row.is_usable ? "" : OUTDATED, earned: row.marks, isIdle: !row.is_usable, row }))];
}

export function showRows(item, choose) {
  const lines = choicesFor(item).map((choice, at) => {
    const words = make("span", { className: "grow" }, choice.title, make("span", { className: "written" }, choice.written ?? ""));
    const button = make("button", { type: "button", disabled: choice.isIdle, onclick: () => choose(choice) });
    button.append(make("kbd", { hidden: at > 8 }, at + 1), words, make("strong", {}, choice.isIdle ? "" : choice.earned));
    const change = choice.row && make("button", { type: "button", className: "small", onclick: () => openForm(choice.row) }, "Change");
    return make("li", { className: choice.row?.id === item.row ? "given" : "" }, button, change || "");
  });
  byId("rows").replaceChildren(...(item.slips ? lines : [make("li", { className: "quiet", ariaBusy: "true" }, "Working out the scheme's rows…")]));
}

export function openForm(row = null) {
  editing = row;
  form.hidden = false;
  remove.hidden = !row;
  byId("row-effect").textContent = row ? "This changes everyone who has the row." : "This marks the script, and keeps the row to use again.";
  [marks.value, comment.value] = [row?.marks ?? "", row?.comment ?? ""];
  marks.focus();
}

export function closeForm() {
  form.hidden = true;
  document.activeElement.blur();
}

const EVERY_PARTS = [{ id: "none", marks: "0", state: "" }, { id: "full", marks: worth, state: "" }];

export const rowNamed = (id) => [...EVERY_PARTS, ...standing.rows.filter((row) => row.is_usable)].find((row) => row.id === id);

export function onRowSaved(give, changed) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const isRemoval = event.submitter === remove;
    if (form.ariaBusy || (isRemoval && !confirm("Every script that has this row will come back to be marked."))) return;
    const about = editing ? { id: editing.id, state: editing.state, ...(isRemoval && { remove: "" }) } : {};
    form.ariaBusy = "true";
    try {
      const { id } = await request("row", { marks: marks.value, comment: comment.value, ...about });
      closeForm();
      editing ? changed() : give(id);
    } catch (error) {
      byId("row-effect").replaceChildren(make("strong", { className: "refused", role: "alert" }, error.message));
    }
    form.ariaBusy = null;
  });
  form.addEventListener("keydown", (event) => event.key === "Escape" && closeForm());
}

export const asShown = isWritten ? "full" : "";
