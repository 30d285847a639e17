// Answer as the form changes, and keep the address in step.
import { button, byId, element } from "./elements.js";
import * as form from "./form.js";
import { redraw } from "./morph.js";
import { leaveNote, takeNote } from "./storage.js";

const bench = document.querySelector("[data-page]");
const TYPING = 350; // milliseconds, as are the next two
const WRITING = 900;
const PATIENCE = 400;
const NO_SERVER = "The server cannot be reached. Nothing that you typed is lost.";
const TAB_NOTE = "mesbg-tab-note";

let latest; // the request that may redraw the form
let answering; // the request that fills the answer: the same one, unless a long answer is being left alone
let answered = location.search; // its query
let shown = location.search; // the address that the page is showing
let restoring; // a query that was left unanswered, until the form shows it
let typingTimer, lastBox, lastTyped;

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

function post(path, query, signal) {
  return fetch(`/live/${path}`, { method: "POST", body: new URLSearchParams(query), signal });
}

function showProgress(label, done) {
  const bar = byId("working").querySelector("progress");
  byId("working").querySelector("span").textContent = label;
  if (done === null) bar.removeAttribute("value");
  else bar.value = done;
}

// On a phone the answer scrolls out of sight, so its sentence stays at the foot of the screen. It is also read aloud.
function peek() {
  const html = bench.querySelector("[data-peek]")?.innerHTML ?? "";
  if (byId("peek").innerHTML !== html) byId("peek").innerHTML = html;
  showPeek();
}

function showPeek() {
  const { top = 0, bottom = 0 } = bench.querySelector("[data-peek]")?.getBoundingClientRect() ?? {};
  byId("peek").classList.toggle("shown", top + bottom < 0 || top > innerHeight);
}

function say(message, tryAgain) {
  const words = element("span", {}, message);
  words.dataset.peek = "";
  byId("failure").replaceChildren(element("p", { className: "panel row apart" }, words, button("Try again", tryAgain)));
  byId("failure").classList.remove("stale");
  peek();
}

// Gives the function that ends the wait. An old answer must never stand beside a new question.
function awaitAnswer(request) {
  const slow = setTimeout(() => (byId("working").hidden = false), PATIENCE);
  for (const region of bench.querySelectorAll("[data-region]")) region.classList.add("stale");
  bench.setAttribute("aria-busy", "true");
  byId("changed").hidden = true;
  showProgress("Working", null);
  return () => {
    clearTimeout(slow);
    if (answering !== request) return;
    for (const region of bench.querySelectorAll(".stale")) {
      region.replaceChildren();
      region.classList.remove("stale");
    }
    byId("working").hidden = true;
    bench.removeAttribute("aria-busy");
    peek();
  };
}

function showAnswer(piece) {
  if (piece.label) showProgress(piece.label, piece.done);
  if (!piece.region) return;
  redraw(byId(piece.region), piece.html);
  byId(piece.region).classList.remove("stale");
  peek();
  document.dispatchEvent(new CustomEvent("placed", { detail: piece.region })); // which the benchmark times
}

function showAddress(address, isAStep) {
  if (new URL(address, location).search === location.search) return;
  if (isAStep) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
  shown = location.search;
}

// `isAStep` if Back should undo it. With `onlyForm`, the answer that is there, or on its way, is left alone.
async function ask(query, { isAStep = false, typedIn, onlyForm = false } = {}) {
  clearTimeout(typingTimer);
  if (latest !== answering) latest?.abort();
  const request = new AbortController();
  latest = request;
  if (!onlyForm) {
    answering?.abort();
    answering = request;
    answered = query;
  }
  const finish = onlyForm ? () => {} : awaitAnswer(request);
  const drawForm = form.expectRedrawing(typedIn);
  let hasAddress = false; // a later one only completes the first
  const again = () => {
    byId("failure").replaceChildren();
    if (latest === request) ask(query, { isAStep, onlyForm });
    else askAgain();
  };
  try {
    const response = await post(bench.dataset.page, query, request.signal);
    if (!response.ok) return say((await response.json()).error, again);
    for await (const piece of linesOf(response)) {
      if (request.signal.aborted || !Object.keys(piece).length) return;
      if (piece.address) {
        if (latest === request) showAddress(piece.address, isAStep && !hasAddress);
        hasAddress = true;
      } else if (piece.region === "form") {
        if (latest === request) drawForm(piece.html);
      } else if (!onlyForm) showAnswer(piece);
    }
    say(NO_SERVER, again); // it was cut short
  } catch {
    if (!request.signal.aborted) say(NO_SERVER, again);
  } finally {
    finish();
  }
}

const wasRun = () => new URLSearchParams(answered).has("run");

function askAgain() {
  ask(form.state() + (wasRun() ? "&run=yes" : ""));
}

// A run of keystrokes in one box is one step for Back. A search or an article outlasts a change to its form.
function send({ box, typing = false, run = false } = {}) {
  const isAStep = !box || box !== lastBox;
  lastBox = typing ? box : undefined;
  lastTyped = box?.value;
  const onlyForm = !run && "onRequest" in bench.dataset && wasRun() && !bench.querySelector("#verdict .problem");
  if (onlyForm) byId("changed").hidden = false;
  ask(form.state() + (run ? "&run=yes" : ""), { isAStep, typedIn: lastBox, onlyForm });
}

// The server works out, from the form as it now is, what the next question can take with it.
async function changeTab(tab) {
  const query = form.state();
  try {
    const response = await post(`${bench.dataset.page}/to/${tab.dataset.tab}`, query);
    const { left, address, note, error } = await response.json();
    if (error) return say(error, () => changeTab(tab));
    if (form.state() !== query && form.isAhead()) return changeTab(tab);
    clearTimeout(typingTimer);
    latest?.abort();
    if (form.isAhead()) showAddress(left, true);
    leaveNote(TAB_NOTE, note);
    location.assign(address);
  } catch {
    say(NO_SERVER, () => changeTab(tab));
  }
}

function follow(event) {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.closest(".stale")) event.preventDefault(); // it leads on from an earlier question
  else if (link.matches("[data-tab]")) {
    event.preventDefault();
    if (!link.matches("[aria-current]")) changeTab(link);
  } else if (bench.contains(link) && link.pathname === location.pathname && link.search && !link.hash) {
    event.preventDefault();
    ask(link.search, { isAStep: true });
  }
}

function listenToTheForm() {
  byId("form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter?.name === "do") form.press(event.submitter);
    send({ run: event.submitter?.name === "run" });
  });
  byId("form").addEventListener("change", ({ target }) => {
    const isSent = target === lastBox && target.value === lastTyped;
    if (target.name && !isSent) send({ box: target });
    byId("tab-note").textContent = "";
  });
  byId("form").addEventListener("input", ({ target }) => {
    if (!target.matches("textarea, input:not([type], [role=combobox], [data-when-done])")) return;
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => send({ box: target, typing: true }), target.matches("textarea") ? WRITING : TYPING);
  });
}

function start() {
  if (bench.dataset.address) history.replaceState(history.state, "", bench.dataset.address);
  shown = location.search;
  listenToTheForm();
  document.addEventListener("click", (event) => {
    if (event.target.id === "cancel") {
      answering.abort();
      say("Stopped.", askAgain);
    } else if (event.target.closest("#peek")) byId("verdict").scrollIntoView({ behavior: "smooth" });
    else follow(event);
  });
  addEventListener("popstate", () => {
    if (location.search === shown) return; // only the place in the page has changed
    shown = location.search;
    lastBox = undefined;
    ask(shown);
  });
  document.addEventListener("redrawn", () => (restoring = undefined));
  addEventListener("pagehide", () => form.leave(form.isAhead() ? form.state() : restoring));
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && (form.isAhead() || !byId("verdict").firstChild)) send();
  });
  addEventListener("scroll", showPeek, { passive: true });
  byId("tab-note").textContent = takeNote(TAB_NOTE) ?? "";
  peek();
  restoring = form.leftUnanswered();
  if (restoring) ask(restoring, { isAStep: true });
  else if ("pending" in bench.dataset) ask(location.search);
}

if (bench) start();
