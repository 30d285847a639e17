// Small helpers for the page's elements.

export const byId = (id) => document.getElementById(id);

// Children that are strings go in as text, never as HTML.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label, onclick) {
  return element("button", { type: "button", onclick }, label);
}

export function setValue(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("change", { bubbles: true }));
}
