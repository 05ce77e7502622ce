// Making elements. Text is only ever set as text.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (words, onclick, attributes = {}) =>
  html("button", { type: "button", class: "small", onclick, ...attributes }, words);

const folds = new Map();

// It stays open or shut when the form is drawn again.
export function fold(name, title, isOpen, attributes, ...children) {
  const ontoggle = ({ target }) => target.isConnected && folds.set(name, target.open);
  const open = folds.get(name) ?? isOpen;
  return html("details", { open, ontoggle, ...attributes }, html("summary", {}, title), children);
}

export const card = ({ title, style = "" }, ...children) => html("section", { class: `card ${style}` }, title && html("h2", {}, title), children);

// An element that follows changes elsewhere, without the form being drawn again under the lecturer's hands.
export function live(element, update) {
  element.dataset.live = "";
  element.update = () => update(element);
  element.update();
  return element;
}

export const liveText = (attributes, text) => live(html("span", attributes), (span) => (span.textContent = text()));

export function refresh() {
  for (const element of document.querySelectorAll("[data-live]")) element.update();
}
