// Follows long work, and shows its result when it ends, unless that would lose something typed meanwhile.
import { ask } from "./requests.js";

const banner = document.getElementById("working");
const [doing, bar, count] = banner.children;
let isTouched = false;
document.addEventListener("input", () => (isTouched = true));

async function follow() {
  const work = await ask(banner.dataset.address);
  if (work.busy) {
    if (work.total) Object.assign(bar, { max: work.total, value: work.done });
    count.textContent = work.total ? `${work.done} of ${work.total}` : "";
    await new Promise((resume) => setTimeout(resume, 250));
    return follow();
  }
  if (!isTouched) return location.reload();
  doing.textContent = "Done. Reload the page to see the new marks.";
  bar.hidden = count.hidden = true;
}

follow().catch(() => (doing.textContent = "The desk has stopped. Start it again, and open the new link that it prints."));
