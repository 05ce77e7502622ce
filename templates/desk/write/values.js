// The problem's keys, as Maps, arrays and text. A Place is one key within them, which need not exist yet.

export const revived = (json) => JSON.parse(json, (_, value) => (value?.pairs ? new Map(value.pairs) : value));

export const packed = (value) => JSON.stringify(value, (_, one) => (one instanceof Map ? { pairs: [...one] } : one));

export const keyName = (key) => key.toLowerCase().replaceAll("-", "_");

export const isEmpty = (value) => value == null || value === "" || value.size === 0 || value.length === 0;

export const listOf = (value) => (Array.isArray(value) ? value : isEmpty(value) ? [] : [value]);

export class Place {
  constructor(parent, key, onChange = parent.onChange) {
    Object.assign(this, { parent, key, onChange, held: new Map() });
    this.path = parent ? [parent.path, key].filter((part) => part !== "").join(".") : "";
  }

  at(key) {
    return new Place(this, key);
  }

  get value() {
    if (!this.parent) return this.held;
    const holder = this.parent.value;
    return holder instanceof Map ? holder.get(this.#spelt(holder)) : Array.isArray(holder) ? holder[this.key] : null;
  }

  // An empty value takes the key away, and so any group that it leaves empty.
  put(value) {
    if (!this.parent) return void (this.held = value);
    let holder = this.parent.value;
    if (typeof this.key === "number") holder[this.key] = value;
    else if (isEmpty(value) && isEmpty(this.value)) return;
    else {
      holder = holder instanceof Map ? holder : new Map();
      if (isEmpty(value)) holder.delete(this.#spelt(holder));
      else holder.set(this.#spelt(holder), value);
    }
    if (this.parent.value !== holder) this.parent.put(holder);
    else if (isEmpty(holder) && typeof this.parent.key === "string") this.parent.remove();
  }

  remove() {
    const holder = this.parent.value;
    if (holder instanceof Map) holder.delete(this.#spelt(holder));
  }

  set(value, { redraw = false } = {}) {
    this.put(value);
    this.onChange(redraw);
  }

  #spelt(holder) {
    return [...holder.keys()].find((key) => keyName(key) === this.key) ?? this.key;
  }
}
