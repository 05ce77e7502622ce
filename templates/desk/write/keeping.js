// Where the draft is kept, and where Save puts it: in the desk's folder, or else in this browser and as a download.
// Neither replaces a draft that this tab has not seen. `other` then holds that draft, until the lecturer chooses.
import { ask } from "../requests.js";
import { html } from "./elements.js";

const DRAFT = "problem-draft";

export function download(name, blob) {
  const link = html("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export class InFolder {
  constructor({ draft, saved, seen }) {
    Object.assign(this, { text: draft.text, base: draft.base, saved, seen, other: null });
  }

  async #send(action, text) {
    const reply = await ask(location.pathname, { action, text, base: this.base, seen: this.seen });
    this.other = reply.other ? { ...reply.other, seen: reply.seen } : null;
    if (!this.other) Object.assign(this, { text, seen: reply.seen, saved: { text: reply.text, base: reply.base } });
    if (!this.other && text === reply.text) this.base = reply.base;
  }

  async keep(text) {
    if (text !== this.text) await this.#send("keep", text);
  }

  async save(text, action = "save") {
    try {
      await this.#send(action, text);
    } catch (error) {
      if (!error.isConflict || !confirm("The file has been changed elsewhere since you began. Replace it with your version?")) throw error;
      await this.save(text, "overwrite");
    }
  }

  // From now on the other tab's draft may be replaced. With `isTaken`, this tab carries on from it.
  acknowledge(isTaken) {
    const { text, base, seen } = this.other;
    Object.assign(this, { text, seen, other: null }, isTaken && { base });
  }

  revert() {
    this.base = this.saved.base;
    return this.saved.text;
  }

  state(text) {
    return text === this.saved.text ? "Saved" : "Draft kept, not yet saved";
  }
}

export class InBrowser {
  constructor({ draft }) {
    Object.assign(this, { text: localStorage.getItem(DRAFT) ?? draft.text, other: null });
  }

  keep(text) {
    if (text === this.text) return;
    const kept = localStorage.getItem(DRAFT);
    this.other = [null, this.text, text].includes(kept) ? null : { text: kept };
    if (!this.other) localStorage.setItem(DRAFT, (this.text = text));
  }

  save(text) {
    download("problem.yaml", new Blob([text]));
  }

  acknowledge() {
    Object.assign(this, { text: this.other.text, other: null });
  }

  state() {
    return "Draft kept in this browser";
  }
}
