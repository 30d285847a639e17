// Keep what is written in a list's or a draft's box, as it is written. This never waits for the server.
import { button, element, setValue } from "./elements.js";
import { create, erase, find, isSaved, kept, nameOf, update } from "./storage.js";

const SHORTEST = 20; // characters: less than this is only a false start

// By the id of its zone, the item that a box holds: { id, text: as last stored, whole: before any run of deleting,
// revertedTo: as Back last left it }
let held = new Map();
let selected = 0; // the characters that the keystroke in hand replaces

const zones = () => document.querySelectorAll("[data-keeps]");
const boxOf = (zone) => zone.querySelector("textarea");
const isSame = (text, other) => text.replaceAll("\r\n", "\n").trim() === other.replaceAll("\r\n", "\n").trim();
const worthKeeping = (text) => (text.length < SHORTEST ? "" : text);

function hold(zone, item) {
  if (item) held.set(zone.id, { id: item.id, text: item.text, whole: item.text });
  else held.delete(zone.id);
}

// Of several with a box's text, it is one that is open already, or else the one that was used last.
function itemIn(zone, open = []) {
  const alike = kept(zone.dataset.keeps).filter((item) => isSame(item.text, boxOf(zone).value));
  return alike.find((item) => open.includes(item.id)) ?? alike[0];
}

// Nothing, if another tab has changed or deleted the item since.
function holdOf(zone) {
  const own = held.get(zone.id);
  const item = own && find(own.id);
  return item && !item.deleted && item.text === own.text ? own : undefined;
}

function store(own, text) {
  own.text = text;
  update(own.id, { text, used: Date.now() });
}

function keepAsNew(zone) {
  const text = boxOf(zone).value;
  hold(zone, text.trim() && (itemIn(zone) ?? create({ kind: zone.dataset.keeps, text })));
}

// An edit that leaves under half of the text starts a new item, and the old one stays as it was.
function keepEdit(zone, { replaced = 0, deletes = false } = {}) {
  const text = boxOf(zone).value;
  const own = holdOf(zone);
  if (own && replaced) own.whole = worthKeeping(own.text) || own.whole;
  if (own && Math.min(text.length, own.text.length - replaced) >= own.whole.length / 2) {
    if (text.trim()) store(own, text);
    else erase(own.id);
    if (!deletes) own.whole = worthKeeping(text);
  } else {
    if (own) store(own, own.whole);
    const isNew = !itemIn(zone);
    keepAsNew(zone);
    if (isNew && text.trim()) held.get(zone.id).whole = deletes ? "" : worthKeeping(text);
  }
  show(zone);
}

function standing(zone) {
  const own = holdOf(zone);
  const text = boxOf(zone).value;
  if (own && !isSaved(own.id)) return [element("b", { className: "flag" }, "Not kept: this browser has no room.")];
  if (own) return [element("span", {}, `Kept in this browser as “${nameOf(find(own.id))}”.`)];
  const isReadyMade = [...zone.querySelectorAll("[data-ready-made] option")].some(({ value }) => isSame(value, text));
  if (isReadyMade || !text.trim()) return [];
  const keep = () => {
    keepAsNew(zone);
    recognise();
    zone.querySelector("[data-choice]").focus();
  };
  return [button("Keep it in this browser", keep)];
}

function show(zone) {
  zone.querySelector("[data-standing]").replaceChildren(...standing(zone));
  const items = kept(zone.dataset.keeps);
  const group = zone.querySelector("optgroup[data-own]");
  const labelOf = (item) => {
    const hasNamesake = items.some((other) => other !== item && nameOf(other) === nameOf(item));
    return hasNamesake ? `${nameOf(item)} (${new Date(item.used).toLocaleString()})` : nameOf(item);
  };
  group.replaceChildren(...items.map((item) => new Option(labelOf(item), item.id)));
  group.hidden = !items.length;
}

// Back may be only the way out of the page, so the text that it undoes can be brought back from among the deleted.
function revert(own, text) {
  const item = find(own.id);
  if (own.revertedTo !== own.text) {
    const spare = create({ ...item, name: `${nameOf(item)} (before Back)` });
    update(spare.id, { deleted: 1 });
  }
  store(own, text);
  own.whole = text;
  own.revertedTo = text;
}

// After the server has drawn the form, find what each box holds. Each step of the history notes that, so that
// going back or forward to another text of the same item changes the item too.
function recognise() {
  for (const zone of zones()) {
    const own = holdOf(zone);
    const text = boxOf(zone).value;
    if (own && history.state?.[zone.id] === own.id && text.trim() && !isSame(own.text, text)) revert(own, text);
  }
  const before = held;
  const open = [...before.values()].map((own) => own.id);
  held = new Map();
  for (const zone of zones()) {
    const item = itemIn(zone, open);
    hold(zone, item);
    const own = before.get(zone.id);
    if (item && own?.id === item.id && own.text === item.text) held.set(zone.id, own);
    const { title } = zone.dataset;
    if (item && title && title !== item.title && held.get(zone.id).whole === item.text) update(item.id, { title });
    show(zone);
  }
  history.replaceState(Object.fromEntries([...held].map(([zone, own]) => [zone, own.id])), "");
}

// Put a file's text in a box, as a new item.
export function open(zone, text) {
  boxOf(zone).value = text;
  keepAsNew(zone);
  setValue(boxOf(zone), text);
  show(zone);
}

// Change a box's text by other means than its keys.
export function rewrite(zone, text) {
  boxOf(zone).value = text;
  keepEdit(zone);
}

function choose(zone, menu) {
  const item = menu.selectedOptions[0].closest("[data-own]") && update(menu.value, { used: Date.now() });
  const text = item ? item.text : menu.value;
  menu.value = "";
  hold(zone, item);
  setValue(boxOf(zone), text);
  show(zone);
}

// The old list comes back if the player moves on without a new one, but not if they leave to copy it.
function makeRoomToPaste(zone) {
  const box = boxOf(zone);
  const old = box.value;
  const own = held.get(zone.id);
  box.closest("details").open = true;
  box.value = "";
  box.focus();
  held.delete(zone.id);
  box.onblur = () => {
    if (document.activeElement === box) return;
    box.onblur = null;
    if (box.value) return;
    box.value = old;
    if (own) held.set(zone.id, own);
  };
}

document.addEventListener("beforeinput", ({ target }) => {
  if (target.matches("[data-keeps] textarea")) selected = target.selectionEnd - target.selectionStart;
});
document.addEventListener("input", ({ target, inputType = "" }) => {
  if (!target.matches("[data-keeps] textarea")) return;
  keepEdit(target.closest("[data-keeps]"), { replaced: selected, deletes: inputType.startsWith("delete") });
  selected = 0;
});
document.addEventListener("change", ({ target }) => {
  const zone = target.closest("[data-keeps]");
  if (target.matches("[data-choice]") && target.value) choose(zone, target);
  else if (zone && target === boxOf(zone) && holdOf(zone)) holdOf(zone).whole = holdOf(zone).text;
});
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-paste]")) makeRoomToPaste(target.closest("[data-keeps]"));
  if (target.matches("[data-keep-found]")) {
    const item = create({ kind: "list", text: document.getElementById("found-list").textContent });
    target.textContent = isSaved(item.id) ? "Kept" : "Not kept";
    target.disabled = true;
    zones().forEach(show);
  }
});
document.addEventListener("redrawn", recognise);
addEventListener("storage", () => zones().forEach(show));
if (zones().length) recognise();
