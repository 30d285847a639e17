// What the form's controls do to each other. It happens here and at once, so that no tap waits on the server.
import { byId, setValue } from "./elements.js";
import { rewrite } from "./keeping.js";

function step(button) {
  const stepper = button.closest(".stepper");
  const box = stepper.querySelector("input");
  const now = parseFloat(box.value.replace(",", ".")) || 0;
  const next = Math.round((now + Number(button.dataset.step)) * 100) / 100;
  if (next >= Number(stepper.dataset.least) && next <= Number(stepper.dataset.most)) setValue(box, next);
}

// A button that puts its own value in a box. One with a value for off is a switch.
function set(button) {
  const { sets, to, off } = button.dataset;
  const box = byId(sets);
  const value = off && box.value === to ? off : to;
  if (off) button.setAttribute("aria-pressed", value === to);
  setValue(box, value);
}

function untickRivals(tick) {
  const rivals = JSON.parse(tick.dataset.rivals);
  for (const other of tick.closest("fieldset").elements) {
    if (rivals.includes(other.value)) other.checked = false;
  }
}

// A blank line could part a warband, or make a title of its hero.
function removeLine(zone, lines, place) {
  lines.splice(place, 1);
  for (const row of zone.querySelectorAll("[data-line]")) {
    const own = Number(row.dataset.line) - 1;
    if (own === place) row.dataset.line = 0;
    else if (own > place) row.dataset.line = own;
  }
}

// A row that is mended changes its line of the list, unless that has been changed since.
function mendLine(row) {
  const zone = row.closest("[data-keeps]");
  const retyped = zone.querySelector("[name$='.retyped']");
  const was = row.nextElementSibling;
  const lines = (retyped.value || zone.querySelector("textarea").value).split("\n");
  const place = Number(row.dataset.line) - 1;
  if (lines[place] !== was.value) return;
  if (row.value.trim()) lines[place] = row.value;
  else removeLine(zone, lines, place);
  was.value = row.value;
  retyped.value = "";
  rewrite(zone, lines.join("\n"));
}

// The numbers belong to a hidden copy of the text, which wraps just as the box does.
function numberLines() {
  for (const frame of document.querySelectorAll(".numbered")) {
    const lines = frame.querySelector("textarea").value.split("\n");
    const copies = lines.map((line, place) => {
      const copy = Object.assign(document.createElement("div"), { textContent: line });
      copy.classList.toggle("blamed", place + 1 === Number(frame.dataset.blamed));
      return copy;
    });
    frame.querySelector(".lines-of").replaceChildren(...copies);
  }
}

// The link itself sends the battle to the frame.
function showReplay(link) {
  byId("number").value = link.dataset.number;
  byId("number").closest(".panel").scrollIntoView();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("[data-step]")) step(target);
  if (target.closest("[data-number]")) showReplay(target.closest("[data-number]"));
  if (target.matches("[data-sets]")) {
    event.preventDefault();
    set(target);
  }
});

// These come before the form is sent.
function beforeSending({ target }) {
  if (target.matches("[data-rivals]") && target.checked) untickRivals(target);
  if (target.matches("[data-line]")) mendLine(target);
}
document.addEventListener("change", beforeSending, { capture: true });

for (const kind of ["input", "change", "redrawn"]) document.addEventListener(kind, numberLines);
numberLines();
