// The form is the question. A reply may redraw it only if it is still as it was sent, so no reply can undo a tap.
import { byId } from "./elements.js";
import { redraw } from "./morph.js";
import { leaveNote, takeNote } from "./storage.js";

const LEFT_UNANSWERED = "mesbg-unanswered";

let actions = []; // such as "support a": those of the buttons that have been pressed since the form was drawn
let drawn; // its state when it was
let waiting; // a redrawing that is held back while the player types

// Its fields and then its actions, as a query.
export function state() {
  const query = new URLSearchParams(new FormData(byId("form")));
  for (const action of actions) query.append("do", action);
  return query.toString();
}

export const hasActions = () => actions.length > 0;
export const isAhead = () => state() !== drawn;

export function press(button) {
  actions.push(button.value);
  button.classList.add("pressed");
}

// Gives the function that redraws the form for the request that is being sent. `typedIn` keeps its text and its caret.
export function expectRedrawing(typedIn) {
  let sent = state();
  waiting = undefined;
  return function draw(html) {
    waiting = undefined;
    if (state() !== sent) {
      waiting = () => draw(html);
      return;
    }
    redraw(byId("form"), html, hasActions() ? undefined : typedIn);
    actions = [];
    sent = state();
    drawn = sent;
    document.dispatchEvent(new Event("redrawn"));
  };
}

// What the address did not yet hold when this page was reloaded or left, if anything.
export function leftUnanswered() {
  const { address, query } = takeNote(LEFT_UNANSWERED) ?? {};
  const isAReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  return isAReturn && address === location.pathname + location.search ? query : undefined;
}

export function leave(query) {
  leaveNote(LEFT_UNANSWERED, { address: location.pathname + location.search, query });
}

if (byId("form")) {
  drawn = state();
  byId("form").addEventListener("focusout", () => setTimeout(() => waiting?.()));
}
