// The table of "What now?". The server draws it. Each change is added to the form's edits, which the server then makes.
import { byId, element, setValue } from "./elements.js";

const REACH = 18; // pixels from a base, within which a finger takes hold of it
const SLIP = 5; // pixels that a finger may move in a tap
const STEP = 0.5; // inches, or a fifth of that with Shift
const PAUSE = 600; // milliseconds without a nudge, after which the nudges are sent
const LONGEST = 24; // inches, in the menu of a piece's sizes
const ZOOMS = [1, 2, 3.5, 6];
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

let chosen = ""; // such as "a3" or "piece2"
let added = 0; // pieces, since the table was drawn
let zoom = 0;
let drag;
let sendTimer;

const shapeOf = (name) => byId(`on-${name}`);
const placeOf = (shape) => [Number(shape.dataset.x), Number(shape.dataset.y)];
const tableBox = () => byId("board").viewBox.baseVal;
const fromTheCorner = ([x, y]) => [x - tableBox().x, y - tableBox().y];

// A later edit of the same field takes the place of an earlier one.
function edit(subject, field, value) {
  const start = `${subject} ${field} `;
  const others = byId("edits").value.split(";").filter((line) => line && !line.startsWith(start));
  byId("edits").value = [...others, start + value].join(";");
}

function send(delay = 0) {
  clearTimeout(sendTimer);
  sendTimer = setTimeout(() => setValue(byId("edits"), byId("edits").value), delay);
}

function redrawShape(shape) {
  const [x, y] = placeOf(shape);
  const [drawnX, drawnY] = shape.dataset.drawn.split(" ").map(Number);
  shape.setAttribute("transform", `translate(${x} ${-y}) rotate(${-(shape.dataset.turned ?? 0)}) translate(${-drawnX} ${drawnY})`);
}

function put(shape, [x, y]) {
  const box = tableBox();
  const east = Math.max(box.x, Math.min(-box.x, x));
  const north = Math.max(box.y, Math.min(-box.y, y));
  shape.dataset.x = east;
  shape.dataset.y = north;
  redrawShape(shape);
  edit(shape.dataset.thing, "at", fromTheCorner([east, north]).map((inches) => inches.toFixed(4)).join(" "));
}

// Each thing that moves with the chosen one, and where it now is.
function travellers() {
  const shape = shapeOf(chosen);
  if (!shape) return [];
  const { warband } = shape.dataset;
  const [x, y] = placeOf(shape);
  const isOnIt = (other) => Math.hypot(placeOf(other)[0] - x, placeOf(other)[1] - y) < Number(shape.dataset.radius);
  const all = new Set([shape, ...[...byId("board").querySelectorAll("[data-aboard]")].filter(isOnIt)]);
  if (warband && byId("with-warband").checked) {
    for (const member of byId("board").querySelectorAll(`[data-warband="${warband}"]`)) all.add(member);
  }
  return [...all].map((each) => [each.dataset.thing, placeOf(each)]);
}

function move(things, east, north) {
  for (const [name, [x, y]] of things) put(shapeOf(name), [x + east, y + north]);
  showWhereabouts();
}

function showWhereabouts() {
  const shape = shapeOf(chosen);
  byId("moving").hidden = !shape;
  if (!shape) return;
  const [east, north] = fromTheCorner(placeOf(shape));
  byId("whereabouts").textContent = `${east.toFixed(1)}" east, ${north.toFixed(1)}" north`;
}

function showModel(model) {
  for (const [name, most] of Object.entries(model.most)) {
    const menu = byId(`set-${name}`);
    const least = name === "wounds" && model.place !== "lost" ? 1 : 0;
    const values = Array.from({ length: Math.max(most, model[name]) + 1 }, (_, value) => value).slice(least);
    menu.replaceChildren(...values.map((value) => element("option", {}, String(value))));
    menu.value = model[name];
    menu.disabled = values.length < 2 || model.place === "lost";
  }
  byId("set-place").value = model.place;
  byId("set-prone").checked = model.prone;
  byId("set-mounted").checked = model.mounted;
  byId("set-mounted").parentElement.hidden = model.mounted === null;
}

function showSize(size) {
  for (const name of ["length", "width"]) {
    const menu = byId(`set-${name}`);
    const now = Number((size[name] ?? 1).toFixed(1));
    const values = new Set([now, ...Array.from({ length: LONGEST }, (_, place) => place + 1)]);
    menu.replaceChildren(...[...values].sort((one, other) => one - other).map((value) => element("option", { value }, `${value}"`)));
    menu.value = now;
    menu.parentElement.hidden = !size[name];
  }
}

function turnPiece(degrees) {
  const shape = shapeOf(chosen);
  shape.dataset.turned = Number(shape.dataset.turned ?? 0) + degrees;
  redrawShape(shape);
  edit(chosen, "turned", shape.dataset.turned);
  send(PAUSE);
}

function removePiece() {
  edit(chosen, "removed", true);
  shapeOf(chosen).remove();
  byId("thing").selectedOptions[0].remove();
  choose("");
  byId("board-window").focus({ preventScroll: true }); // since the button has gone
  send();
}

function addPiece(kind) {
  added += 1;
  edit(`new${added}`, "piece", kind);
  send();
}

// A new piece is the last in the menu.
function onRedrawn() {
  if (!byId("board")) return;
  const newest = added && [...byId("thing").querySelectorAll("[data-size]")].at(-1);
  added = 0;
  choose(newest ? newest.value : chosen);
  if (!newest) return;
  bringIntoView();
  byId("board-window").scrollIntoView({ block: "nearest" });
}

function choose(name) {
  byId("thing").value = name;
  chosen = byId("thing").value;
  byId("board").querySelector(".chosen")?.classList.remove("chosen");
  shapeOf(chosen)?.classList.add("chosen");
  const { model, size } = byId("thing").selectedOptions[0]?.dataset ?? {};
  byId("inspector").hidden = !chosen;
  byId("of-a-model").hidden = !model;
  byId("of-a-piece").hidden = !size;
  if (model) showModel(JSON.parse(model));
  if (size) showSize(JSON.parse(size));
  showWhereabouts();
}

function centreOn(x, y) {
  const view = byId("board-window");
  view.scrollTo(x * view.scrollWidth - view.clientWidth / 2, y * view.scrollHeight - view.clientHeight / 2);
}

function bringIntoView() {
  if (!shapeOf(chosen)) return;
  const [east, north] = fromTheCorner(placeOf(shapeOf(chosen)));
  centreOn(east / tableBox().width, 1 - north / tableBox().height);
}

function zoomBy(steps) {
  const view = byId("board-window");
  const x = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
  const y = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
  zoom = Math.max(0, Math.min(ZOOMS.length - 1, zoom + steps));
  byId("form").style.setProperty("--zoom", ZOOMS[zoom]);
  centreOn(x, y);
  bringIntoView();
}

function pointOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(byId("board").getScreenCTM().inverse());
  return [x, -y];
}

// The nearest base or marker within reach, or else the terrain that is under the pointer.
function thingAt(event) {
  const [x, y] = pointOf(event);
  let nearest = event.target.closest(".piece");
  let least = (event.pointerType === "mouse" ? SLIP : REACH) / byId("board").getScreenCTM().a;
  for (const shape of byId("board").querySelectorAll("[data-radius]")) {
    const [east, north] = placeOf(shape);
    const gap = Math.hypot(east - x, north - y) - Number(shape.dataset.radius);
    if (gap < least) {
      least = gap;
      nearest = shape;
    }
  }
  return nearest;
}

// A finger on terrain scrolls, unless that piece is already chosen: a third of the table is terrain.
function takeHold(event) {
  if (!event.target.closest("#board") || !event.isPrimary || event.button) return;
  const shape = thingAt(event);
  const name = shape?.dataset.thing ?? "";
  const scrolls = !shape || (shape.matches(".piece") && event.pointerType !== "mouse" && name !== chosen);
  drag = { name, scrolls, from: pointOf(event), pixel: [event.clientX, event.clientY], hasMoved: false };
  if (scrolls) return;
  choose(name);
  drag.things = travellers();
}

function pull(event) {
  if (!drag || !event.isPrimary) return;
  drag.hasMoved ||= Math.hypot(event.clientX - drag.pixel[0], event.clientY - drag.pixel[1]) > SLIP;
  if (drag.scrolls || !drag.hasMoved) return;
  clearTimeout(sendTimer);
  const [x, y] = pointOf(event);
  move(drag.things, x - drag.from[0], y - drag.from[1]);
}

function letGo(event) {
  if (!drag || !event.isPrimary) return;
  if (drag.scrolls && !drag.hasMoved && event.type === "pointerup") choose(drag.name);
  if (!drag.scrolls && drag.hasMoved) send();
  drag = undefined;
}

function nudge(key, inches) {
  const [east, north] = WAYS[key];
  move(travellers(), east * inches, north * inches);
  send(PAUSE);
}

function onKey(event) {
  if (event.target.id !== "board-window" || !WAYS[event.key] || !shapeOf(chosen) || event.altKey || event.metaKey) return;
  event.preventDefault();
  nudge(event.key, event.shiftKey ? STEP / 5 : STEP);
}

// This comes before the form is sent.
function onChange({ target }) {
  if (target.id === "thing") {
    choose(target.value);
    bringIntoView();
  } else if (target.id === "turn") {
    edit("game", "turn", target.value);
    send();
  } else if (target.dataset.field) {
    edit(chosen, target.dataset.field, target.type === "checkbox" ? target.checked : target.value);
    send();
  } else if (target.closest("#new-game")) forgetThePosition();
}

function forgetThePosition() {
  byId("start").value = "";
  byId("edits").value = "";
}

function onClick({ target }) {
  if (target.dataset.nudge) nudge(target.dataset.nudge, STEP);
  if (target.dataset.zoom) zoomBy(Number(target.dataset.zoom));
  if (target.dataset.turn) turnPiece(Number(target.dataset.turn));
  if (target.id === "remove-piece") removePiece();
  if (target.dataset.adds) addPiece(target.dataset.adds);
}

function start(form) {
  form.addEventListener("pointerdown", takeHold);
  form.addEventListener("touchmove", (event) => drag && !drag.scrolls && event.preventDefault(), { passive: false });
  addEventListener("pointermove", pull);
  addEventListener("pointerup", letGo);
  addEventListener("pointercancel", letGo);
  form.addEventListener("keydown", onKey);
  form.addEventListener("click", onClick);
  form.addEventListener("change", onChange, { capture: true });
  form.addEventListener("input", ({ target }) => target.closest("#new-game") && forgetThePosition(), { capture: true });
  document.addEventListener("redrawn", onRedrawn);
}

if (document.querySelector("[data-page=what_now]")) start(byId("form"));
