// The player's lists and article drafts, as this browser keeps them.
//
// Each is stored by itself under an id, so that neither a title nor another tab can replace it:
// { id, kind: "list" or "draft", text, title: as its text has it, name: as the player gave it, used, deleted: 0 or 1 }
import { byId, element } from "./elements.js";

const PREFIX = "mesbg-kept:";
const BY_TITLE = "mesbg-lists"; // where 1.1.0 kept its lists, as pairs of a title and a text
const FORMAT = "mesbg-stats lists and drafts";
const KINDS = ["list", "draft"];

const unsaved = new Map(); // what the storage has refused, which lasts only as long as this page

// Storage that is turned off throws at any use.
function orElse(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

const isItem = (item) => KINDS.includes(item?.kind) && typeof item.text === "string";

export function find(id) {
  return unsaved.get(id) ?? orElse(() => JSON.parse(localStorage.getItem(PREFIX + id)), null);
}

// The one that was used last comes first.
export function everything() {
  const keys = orElse(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  const ids = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...ids].map(find).filter(isItem).sort((one, other) => other.used - one.used);
}

export function kept(kind) {
  return everything().filter((item) => !item.deleted && (!kind || item.kind === kind));
}

export const isSaved = (id) => !unsaved.has(id);

function save(item) {
  try {
    localStorage.setItem(PREFIX + item.id, JSON.stringify(item));
    unsaved.delete(item.id);
  } catch {
    unsaved.set(item.id, item);
  }
  byId("storage-full").hidden = !unsaved.size;
  return item;
}

export function create({ kind, text, title = "", name = "", used = Date.now() }) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return save({ id, kind, text, title, name, used, deleted: 0 });
}

export function update(id, changes) {
  return save({ ...find(id), ...changes });
}

// The room that this makes goes to whatever had none.
export function erase(id) {
  unsaved.delete(id);
  orElse(() => localStorage.removeItem(PREFIX + id));
  for (const item of [...unsaved.values()]) save(item);
  byId("storage-full").hidden = !unsaved.size;
}

export function nameOf(item) {
  const line = item.text.match(/^(?:#+|Name:) +(.+)/m)?.[1] ?? item.text.trim().split("\n")[0];
  return item.name || item.title || line.slice(0, 80) || "Untitled";
}

export function exportAll() {
  const items = kept().map(({ kind, text, title, name, used }) => ({ kind, text, title, name, used }));
  const file = new Blob([JSON.stringify({ format: FORMAT, version: 1, items }, null, 2)], { type: "application/json" });
  element("a", { href: URL.createObjectURL(file), download: "mesbg-lists-and-drafts.json" }).click();
}

// Nothing is replaced. Gives those that were not here already.
function addNew(items, present) {
  const likeness = (item) => JSON.stringify([item.kind, nameOf(item), item.text]);
  const known = new Set(present.map(likeness));
  return items.filter((item) => !known.has(likeness(item))).map(create);
}

export function importAll(text) {
  const file = orElse(() => JSON.parse(text), null);
  if (file?.format !== FORMAT || !Array.isArray(file.items) || !file.items.every(isItem)) {
    throw new Error("That is not a whole file from “Export all”. To read an army list, open it under Armies.");
  }
  const items = file.items.map(({ kind, text, title, name, used }) => ({
    kind,
    text,
    title: String(title ?? ""),
    name: String(name ?? ""),
    used: Number(used) || Date.now(),
  }));
  return { added: addNew(items, kept()).length, of: items.length };
}

// For the next page that this tab shows.
export function leaveNote(key, note) {
  orElse(() => sessionStorage.setItem(key, JSON.stringify(note)));
}

export function takeNote(key) {
  const note = orElse(() => JSON.parse(sessionStorage.getItem(key)));
  orElse(() => sessionStorage.removeItem(key));
  return note;
}

// The old record goes only once every list in it is safe.
function migrate() {
  const pairs = orElse(() => [...new Map(JSON.parse(localStorage.getItem(BY_TITLE)))], []);
  if (!pairs.length) return;
  const oldest = Date.now() - pairs.length;
  const lists = pairs.map(([title, text], place) => ({ kind: "list", title: String(title), text, used: oldest + place }));
  addNew(lists.filter(isItem), everything());
  if (!unsaved.size) localStorage.removeItem(BY_TITLE);
}

migrate();
