// Where the draft is kept, and where Save puts it: in the desk's folder, or else in this browser and as a download.
import { ask } from "../requests.js";
import { html } from "./elements.js";

const DRAFT = "problem-draft";

export function download(name, blob) {
  const link = html("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export class InFolder {
  constructor({ draft, saved }) {
    Object.assign(this, { text: draft.text, base: draft.base, saved });
  }

  async keep(text) {
    await ask(location.pathname, { action: "keep", text, base: this.base });
    this.text = text;
  }

  async save(text, action = "save") {
    try {
      this.saved = await ask(location.pathname, { action, text, base: this.base });
      Object.assign(this, this.saved);
    } catch (error) {
      if (!error.isConflict || !confirm("The file has been changed elsewhere since you began. Replace it with your version?")) throw error;
      await this.save(text, "overwrite");
    }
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
    this.text = localStorage.getItem(DRAFT) ?? draft.text;
  }

  keep(text) {
    localStorage.setItem(DRAFT, (this.text = text));
  }

  save(text) {
    download("problem.yaml", new Blob([text]));
  }

  state() {
    return "Draft kept in this browser";
  }
}
