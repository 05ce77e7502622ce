// Several answers at once, which share a key or look blank. Those that are picked out are left for one at a time.
import { allSaved, beingSaved, isWritten, request, save, standing, tell, view } from "./desk.js";
import { byId, layOutKey, make, onKeys, picture, showEnd, showKey } from "./pieces.js";

const skipped = new Set();
const verdict = view === "blank" ? { is_blank: true } : isWritten ? { row: "full" } : {};
let shown = [];
let coming = null;

async function fetched() {
  const held = [...shown.map((item) => item.script), ...beingSaved()];
  const { items } = await request("next", {}, { view, held, skipped: [...skipped] });
  const withTile = async (item, at) => {
    const images = await Promise.all(item.pictures.map((one) => picture(one, `The answer of ${item.name}`)));
    const label = make("span", { className: "label" }, make("kbd", {}, at + 1), ` ${item.name}`);
    const tile = make("button", { type: "button", className: "tile", ariaPressed: "false", onclick: () => pick(at) }, label, ...images);
    tile.dataset.script = item.script;
    return Object.assign(item, { tile });
  };
  return Promise.all(items.map(withTile));
}

async function showNext() {
  shown = [];
  byId("work").classList.add("waiting");
  try {
    shown = await (coming ?? fetched());
  } catch (error) {
    return tell(error.message);
  }
  byId("work").classList.remove("waiting");
  byId("tiles").replaceChildren(...shown.map((item) => item.tile));
  coming = shown.length ? fetched() : null;
  if (!shown.length) await allSaved();
  showEnd(!shown.length, standing.tally);
  if (view === "many" && shown.length) {
    layOutKey(shown[0]);
    showKey(shown[0].boxes);
    byId("whose").textContent = isWritten ? "" : shown[0].sheet;
  }
  scrollTo(0, 0);
}

function pick(at) {
  const tile = shown[at]?.tile;
  if (tile) tile.ariaPressed = tile.ariaPressed === "true" ? "false" : "true";
}

// Nothing is confirmed until it has been on screen.
function confirmTheRest() {
  if (!shown.length) return;
  if (shown.at(-1).tile.getBoundingClientRect().bottom > innerHeight + 2) return scrollBy(0, innerHeight * 0.8);
  const isPicked = (item) => item.tile.ariaPressed === "true";
  shown.filter(isPicked).forEach((item) => skipped.add(item.script));
  const entries = shown.filter((item) => !isPicked(item)).map(({ script, state }) => ({ script, state, ...verdict }));
  const told = (text) => (byId("last").textContent = text);
  save(entries).then(
    ({ changed }) => told(`Saved ${entries.length - changed.length}.${changed.length ? ` Someone else changed ${changed.length} meanwhile, and that stands.` : ""}`),
    (error) => tell(`Those were not saved. ${error.message}`),
  );
  showNext();
}

onKeys((key) => (key === "enter" ? confirmTheRest : /^[1-9]$/.test(key) && (() => pick(key - 1))));
document.querySelector("[data-key]").onclick = confirmTheRest;
showNext();
