// The search of the roster, and turning a page's picture. The server alone decides whether a match is the only one.
import { ask, oneAtATime } from "../requests.js";

function search(box) {
  const [typed, picked, list, status] = ["[name=who]", "[name=picked]", ".hits", "p"].map((one) => box.querySelector(one));
  const forNewScript = typed.form.querySelector("[data-for-new-script]");
  let hits = [];

  function highlight(at) {
    [...list.children].forEach((row, place) => (row.ariaSelected = String(place === at)));
    typed.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
    if (forNewScript) forNewScript.hidden = !hits[at] || Boolean(hits[at].script);
  }

  function pick(at) {
    picked.value = hits[at].value;
    highlight(at);
    // Whatever was asked was asked of another student.
    picked.dispatchEvent(new Event("input", { bubbles: true }));
    typed.focus();
  }

  function show(found, words) {
    hits = found;
    list.replaceChildren(...hits.map((hit, at) => {
      const row = Object.assign(document.createElement("li"), { id: `${list.id}-${at}`, role: "option", onclick: () => pick(at) });
      const note = Object.assign(document.createElement("span"), { className: "quiet", textContent: hit.script && hit.script !== hit.value ? " has a script" : "" });
      row.append(Object.assign(document.createElement("bdi"), { textContent: hit.words }), note);
      return row;
    }));
    list.hidden = !hits.length;
    typed.ariaExpanded = String(!list.hidden);
    status.textContent = words;
    highlight(hits.length === 1 ? 0 : -1);
  }

  const look = oneAtATime(async () => {
    const who = typed.value;
    if (!who.trim()) return;
    const reply = await ask(`${box.dataset.search}?${new URLSearchParams({ who })}`).catch(() => null);
    if (who !== typed.value) return;
    if (!reply) return show([], "The desk did not answer.");
    show(reply.hits, reply.count > 1 ? `${reply.count} match. Type more, or choose one.` : reply.count ? "" : "Nobody matches.");
  });

  typed.addEventListener("input", () => {
    picked.value = "";
    hits = [];
    typed.value.trim() ? highlight(-1) : show([], "");
    look();
  });
  typed.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !hits.length) return;
    event.preventDefault();
    const at = hits.findIndex((hit) => hit.value === picked.value);
    pick(Math.max(0, Math.min(at + step, hits.length - 1)));
  });
  list.addEventListener("click", (event) => hits.length || event.stopPropagation(), true);
  if (typed.value) look();
}

document.querySelectorAll("[data-search]").forEach(search);

for (const row of document.querySelectorAll("[data-sought]")) {
  row.addEventListener("input", ({ target }) => (target.form.querySelector("[value=sought]").checked = true));
}

for (const button of document.querySelectorAll("[data-turn]")) {
  button.addEventListener("click", () => {
    const [turns, sheet] = [button.previousElementSibling, button.closest(".sheet")];
    turns.value = (Number(turns.value) + 1) % 4;
    for (const [element, name] of [[sheet.querySelector("img"), "src"], [sheet.querySelector("a"), "href"]]) {
      element[name] = element[name].replace(/([?&]turns=)\d/, `$1${turns.value}`);
    }
    turns.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
