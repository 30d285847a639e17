// The list builder. Its text is the list, and the server makes the taps.
//
// Each request carries the text as it was last drawn, and every tap since. A reply is used only if nothing has been tapped
// or typed after it was asked for. So a slow or lost reply drops nothing, and a tap always means the row that it was on.
import { byId } from "./elements.js";
import { rewrite } from "./keeping.js";
import { redraw } from "./morph.js";
import { create, leaveNote, nameOf, takeNote } from "./storage.js";

const UNANSWERED = "mesbg-builder";
const PAUSE = 350; // milliseconds after the last key
const RETRY = 2000;

const builder = byId("builder");
const box = byId("built-text");
const { edition } = builder.dataset;

let written = box.value; // the text that the taps are for
let taps = [];
let asking;
let timer;
let onward; // the id of a link that waits for the taps
let earlier = []; // texts, for Undo

const isBusy = () => builder.hasAttribute("aria-busy");
const addressOf = (text) => `/builder?${new URLSearchParams({ army: text, edition })}`;

function say(words) {
  byId("news").textContent = words;
  if (words) byId("tally").hidden = false;
}

// The controls are of an older text, so they wait until the new one is drawn.
function awaitText() {
  written = box.value;
  for (const part of document.querySelectorAll("#sheet > :not(#tally)")) part.inert = true;
  builder.setAttribute("aria-busy", "true");
}

function keepOriginal(text) {
  const { name } = create({ kind: "list", text, name: `${nameOf({ text })} (as it was written)` });
  say(`The text is now in our layout. Yours is kept too, as “${name}”.`);
}

function draw(reply) {
  say("");
  if (reply.text !== box.value) {
    earlier.push(box.value);
    if (taps.at(-1) === "fill") say("Filled. Change what you like above, or undo it.");
    if (reply.is_retyped) keepOriginal(box.value);
    rewrite(byId("built"), reply.text);
  }
  taps = [];
  written = box.value;
  const focused = document.activeElement;
  const warbands = document.querySelectorAll(".band").length;
  const top = focused.getBoundingClientRect().top;
  redraw(byId("sheet"), reply.html, focused.dataset.typing ? focused : undefined);
  if (focused.isConnected && focused.dataset.tap) scrollBy(0, focused.getBoundingClientRect().top - top); // under the thumb still
  else if (focused.dataset.tap?.startsWith("captain ")) byId(`captain-${warbands}`)?.focus();
  byId("built.choice").disabled = false;
  byId("undo").disabled = !earlier.length;
  byId("built").dataset.title = reply.title;
  builder.removeAttribute("aria-busy");
  history.replaceState(history.state, "", addressOf(written));
  document.dispatchEvent(new Event("redrawn"));
  if (onward) byId(onward)?.click();
  onward = undefined;
}

// One request goes at a time. If it is out of date when it comes back, the next goes at once.
async function send() {
  clearTimeout(timer);
  builder.setAttribute("aria-busy", "true");
  if (asking) return;
  const question = () => new URLSearchParams([["army", box.value], ["edition", edition], ...taps.map((tap) => ["do", tap])]);
  asking = question();
  const sent = asking.toString();
  const reply = await fetch("/live/builder", { method: "POST", body: asking, signal: AbortSignal.timeout(60_000) })
    .then(async (response) => ({ ...(await response.json()), mayPass: response.status === 503 }))
    .catch(() => ({ error: "The server cannot be reached.", mayPass: true }));
  asking = undefined;
  if (question().toString() !== sent) send();
  else if (!reply.error) draw(reply);
  else if (!reply.mayPass) say(`${reply.error} Undo takes back the last tap.`);
  else {
    say(`${reply.error} Your changes are held here, and will be sent again.`);
    timer = setTimeout(send, RETRY);
  }
}

function tap(words) {
  taps.push(words);
  byId("undo").disabled = false;
  byId("built.choice").disabled = true;
  send();
}

// What can be shown before the server answers.
function showPressed(button) {
  button.classList.add("pressed");
  if (button.hasAttribute("aria-pressed")) button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
  if (!button.dataset.adds) return;
  const count = (button.closest(".counter") ?? button).querySelector("[data-count]");
  count.textContent = Math.max(0, Number(count.textContent) + Number(button.dataset.adds));
}

// It may now be another list altogether, which Undo must not write over.
function textChanged(pause) {
  if (box.value === written) return;
  taps = [];
  earlier = [];
  byId("undo").disabled = true;
  awaitText();
  clearTimeout(timer);
  timer = setTimeout(send, pause);
}

function undo() {
  if (taps.length) taps.pop();
  else if (earlier.length) {
    rewrite(byId("built"), earlier.pop());
    awaitText();
  }
  send();
}

builder.addEventListener("click", (event) => {
  const button = event.target.closest("[data-tap]");
  const link = event.target.closest("a[id]");
  if (button) {
    button.focus({ preventScroll: true }); // which Safari does not do itself
    showPressed(button);
    tap(button.dataset.tap);
  } else if (event.target.id === "undo") undo();
  else if (link && isBusy()) {
    event.preventDefault();
    onward = link.id;
  }
});
builder.addEventListener("input", ({ target }) => {
  if (target === box) textChanged(PAUSE);
  else if (target.matches("input[data-verb]")) target.dataset.typing = "yes";
});
builder.addEventListener("change", ({ target }) => {
  if (target === box) textChanged(0);
  if (!target.dataset.verb) return;
  delete target.dataset.typing;
  tap(`${target.dataset.verb} ${target.value}`);
});

// The text cannot change while taps wait to be made on it.
function holdText(event) {
  if (!taps.length) return;
  event.preventDefault();
  say("Your taps are still on their way. The text can be changed once they arrive.");
}
box.addEventListener("beforeinput", holdText);

addEventListener("beforeunload", (event) => taps.length && event.preventDefault());
addEventListener("pagehide", () => leaveNote(UNANSWERED, isBusy() && { address: location.href, text: box.value, taps }));
const left = takeNote(UNANSWERED);
if (left?.address === location.href) {
  box.value = left.text;
  taps = left.taps;
  awaitText();
  document.dispatchEvent(new Event("redrawn"));
  send();
} else if (written) history.replaceState(history.state, "", addressOf(written));
