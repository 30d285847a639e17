// Bring a part of the page into line with new HTML, keeping its elements, and so the focus, the caret and open folds.

function alike(old, fresh) {
  return old.nodeName === fresh.nodeName && old.id === fresh.id;
}

function updateAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !(name === "aria-expanded" && old === document.activeElement)) {
      old.setAttribute(name, value);
    }
  }
}

function update(old, fresh, typedIn) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("[role=listbox], [data-own]")) return; // filled in by our scripts
  const isControl = old.matches("input:not([type=file]), textarea, select");
  const value = old === typedIn ? old.value : fresh.value;
  const { checked } = fresh;
  updateAttributes(old, fresh);
  if (!old.matches("textarea")) updateChildren(old, fresh, typedIn);
  if (isControl && old.value !== value) old.value = value;
  if (isControl) old.checked = checked;
}

function updateChildren(old, fresh, typedIn) {
  let place = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let match = place;
    while (child.id && match && !alike(match, child)) match = match.nextSibling;
    if (!match || !alike(match, child)) {
      old.insertBefore(child, place);
      continue;
    }
    while (place !== match) place = remove(place);
    update(match, child, typedIn);
    place = match.nextSibling;
  }
  while (place) place = remove(place);
}

function remove(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

const FOCUSABLE = "input:not([type=hidden]), select, textarea, summary, a[href]";

function ancestorsOf(element) {
  return element ? [element, ...ancestorsOf(element.parentElement)] : [];
}

// `typedIn` is a box that the player is still typing in. If what had the focus goes, its nearest neighbour takes it.
export function redraw(region, html, typedIn) {
  const [focused, ...around] = ancestorsOf(document.activeElement);
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  updateChildren(region, fresh.content, typedIn);
  if (!focused || focused.isConnected) return;
  const neighbours = around.filter((each) => each.isConnected).map((each) => each.querySelector(FOCUSABLE));
  (document.getElementById(focused.id) ?? neighbours.find(Boolean))?.focus({ preventScroll: true });
}
