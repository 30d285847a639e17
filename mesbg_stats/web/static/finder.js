// Find a unit by typing a few letters: a combobox, as the ARIA practices describe it.

const listOf = (box) => document.getElementById(box.getAttribute("aria-controls"));
const isFinder = (element) => element.matches?.("[role=combobox]");
let search;

// With a note, the units are only near misses, so none is chosen for the player.
function show(box, { units = [], note = "", more = "" } = {}) {
  const list = listOf(box);
  box.parentNode.querySelector("[role=status]").textContent = note;
  list.replaceChildren(
    ...units.map(({ name, about }, at) => {
      const option = Object.assign(document.createElement("li"), { id: `${list.id}-${at}`, textContent: name });
      option.setAttribute("role", "option");
      option.dataset.name = name;
      option.append(Object.assign(document.createElement("small"), { textContent: about }));
      return option;
    }),
  );
  if (more) {
    const rest = Object.assign(document.createElement("li"), { id: `${list.id}-more`, textContent: more });
    rest.setAttribute("role", "option");
    rest.setAttribute("aria-disabled", "true");
    list.append(rest);
  }
  list.hidden = !units.length;
  box.setAttribute("aria-expanded", !list.hidden);
  if (!list.hidden) list.scrollIntoView({ block: "nearest" });
  highlight(box, box.value && !note ? list.firstChild : null);
}

function highlight(box, option) {
  for (const each of listOf(box).children) each.setAttribute("aria-selected", each === option);
  if (option) box.setAttribute("aria-activedescendant", option.id);
  else box.removeAttribute("aria-activedescendant");
  option?.scrollIntoView({ block: "nearest" });
}

function close(box) {
  search?.abort();
  show(box);
}

async function suggest(box) {
  search?.abort();
  search = new AbortController();
  const query = new URLSearchParams({ search: box.value, edition: box.form.elements.edition?.value ?? "" });
  try {
    const response = await fetch(`/suggest?${query}`, { signal: search.signal });
    const found = response.ok ? await response.json() : {};
    if (box === document.activeElement) show(box, found);
  } catch {
    // A later keystroke has replaced this search, or the server has gone, which the answer will say.
  }
}

function choose(box, option) {
  if (!option.dataset.name) return;
  box.value = option.dataset.name;
  close(box);
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => isFinder(target) && suggest(target));
document.addEventListener("focusin", ({ target }) => isFinder(target) && target.select());
document.addEventListener("change", ({ target }) => isFinder(target) && close(target));
document.addEventListener("focusout", ({ target }) => isFinder(target) && close(target));

document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (!isFinder(box)) return;
  const list = listOf(box);
  const option = list.querySelector("[aria-selected=true]");
  if (event.key === "ArrowDown" && list.hidden) suggest(box);
  else if (event.key === "ArrowDown") highlight(box, option?.nextSibling ?? list.firstChild);
  else if (event.key === "ArrowUp") highlight(box, option?.previousSibling ?? list.lastChild);
  else if (event.key === "Escape") close(box);
  else if ((event.key === "Enter" || event.key === "Tab") && option) choose(box, option);
  else return;
  if (event.key !== "Tab") event.preventDefault();
});

// Pressing on the list must not take the focus from its box, which would close the list.
document.addEventListener("mousedown", (event) => event.target.closest("[role=listbox]") && event.preventDefault());
document.addEventListener("click", ({ target }) => {
  const option = target.closest("[role=option]");
  if (option) choose(option.closest(".finder").querySelector("input"), option);
});
