// The page of the player's lists and drafts, and the latest of them on the first page.
import { button, byId, element } from "./elements.js";
import { create, erase, everything, exportAll, importAll, kept, nameOf, update } from "./storage.js";

const ON_THE_FIRST_PAGE = 5;
const OPENS_AT = { list: ["/army", "army"], draft: ["/write", "source"] };

function linkTo(item) {
  const [path, parameter] = OPENS_AT[item.kind];
  const href = `${path}?${new URLSearchParams({ [parameter]: item.text })}`;
  const use = () => update(item.id, { used: Date.now() }); // which tells it from a duplicate
  return element("a", { href, onclick: use, onauxclick: use }, nameOf(item));
}

function about(item) {
  const lines = item.text.split("\n").filter((line) => line.trim()).length;
  const when = new Date(item.used).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return element("span", { className: "small" }, `${lines} ${lines === 1 ? "line" : "lines"} · ${when}`);
}

// Show the library as it now is, and say what was done.
function report(...words) {
  show();
  byId("done").replaceChildren(...words);
  byId("done").focus();
}

function action(label, item, act) {
  return Object.assign(button(label, act), { ariaLabel: `${label}: ${nameOf(item)}` });
}

function rename(row, item) {
  const box = element("input", { value: nameOf(item), ariaLabel: "New name" });
  const form = element("form", { className: "row" }, box, element("button", { className: "primary" }, "Save"));
  form.append(button("Cancel", show));
  form.onsubmit = (event) => {
    event.preventDefault();
    report(`It is now “${nameOf(update(item.id, { name: box.value.trim() }))}”.`);
  };
  row.replaceChildren(form);
  box.select();
}

function duplicate(item) {
  const copy = create({ ...item, name: `${nameOf(item)} (copy)`, used: Date.now() });
  report(`Made “${copy.name}”.`);
}

function restore(item) {
  update(item.id, { deleted: 0 });
  report(`“${nameOf(item)}” is back.`);
}

function remove(item) {
  update(item.id, { deleted: 1 });
  report(`Deleted “${nameOf(item)}”. `, button("Undo", () => restore(item)));
}

function removeForGood(item) {
  if (!confirm(`Erase “${nameOf(item)}”? This cannot be undone.`)) return;
  erase(item.id);
  report(`Erased “${nameOf(item)}”.`);
}

function rowOf(item) {
  const row = element("li", { className: "row apart" });
  const name = item.deleted ? nameOf(item) : linkTo(item);
  const actions = item.deleted
    ? [action("Bring back", item, () => restore(item)), action("Erase", item, () => removeForGood(item))]
    : [
        action("Rename", item, () => rename(row, item)),
        action("Duplicate", item, () => duplicate(item)),
        action("Delete", item, () => remove(item)),
      ];
  row.append(element("span", { className: "named" }, name, about(item)), element("span", { className: "row" }, ...actions));
  return row;
}

function fill(id, rows) {
  const section = byId(id);
  section?.querySelector("ul").replaceChildren(...rows);
  section?.classList.toggle("empty", !rows.length);
}

function show() {
  const latest = kept().slice(0, ON_THE_FIRST_PAGE);
  fill("latest", latest.map((item) => element("li", {}, linkTo(item))));
  if (!byId("done")) return;
  fill("your-lists", kept("list").map(rowOf));
  fill("your-drafts", kept("draft").map(rowOf));
  fill("deleted", everything().filter((item) => item.deleted).map(rowOf));
}

export async function importFile(file) {
  try {
    const { added, of } = importAll(await file.text());
    report(added === of ? `Imported ${added}.` : `Imported ${added}. The other ${of - added} you have already.`);
  } catch (problem) {
    report(element("span", { className: "flag" }, problem.message));
  }
}

document.addEventListener("click", ({ target }) => target.matches("[data-export]") && exportAll());
addEventListener("storage", show);
addEventListener("pageshow", show);
show();
