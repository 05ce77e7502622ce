// Places on which to drop files, and boxes that filter a list or tick a choice.

for (const zone of document.querySelectorAll(".drop")) {
  zone.addEventListener("change", (event) => event.target.files.length && zone.requestSubmit());
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      return zone.dispatchEvent(new CustomEvent("mistaken", { bubbles: true, detail: "Drop the files themselves, or a zip of the folder." }));
    }
    zone.querySelector("[type=file]").files = event.dataTransfer.files;
    zone.requestSubmit();
  });
}

const STRUCK_THROUGH = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss" };
const unaccented = (text) => text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036fłøđıß]/g, (one) => STRUCK_THROUGH[one] ?? "");

for (const search of document.querySelectorAll("[data-filter]")) {
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  search.addEventListener("input", () => {
    for (const row of document.getElementById(search.dataset.filter).children) {
      row.hidden = !unaccented(search.value).split(/[\s,]+/).every((word) => unaccented(row.textContent).includes(word));
    }
  });
}

for (const field of document.querySelectorAll("[data-ticks]")) {
  field.addEventListener("input", () => (field.form.querySelector(`[value=${field.dataset.ticks}]`).checked = true));
}
