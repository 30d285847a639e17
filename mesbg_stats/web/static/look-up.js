// Show what the search box finds, as the player types.
import { byId, element } from "./elements.js";

const PAUSE = 120; // milliseconds after the last key

const form = byId("look-up");
let searching;
let timer;

async function search() {
  const query = new URLSearchParams(new FormData(form));
  const address = `/look-up?${query}`;
  searching?.abort();
  searching = new AbortController();
  const { signal } = searching;
  try {
    const response = await fetch(address, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const found = page.getElementById("found");
    byId("found").replaceChildren(...(found ?? page.querySelector("main")).children);
    byId("found-count").textContent = query.get("search") ? (found?.dataset.count ?? "") : "";
    if (location.pathname === "/look-up") history.replaceState(null, "", address);
  } catch {
    if (!signal.aborted) byId("found").replaceChildren(element("p", { className: "error" }, "The server cannot be reached."));
  }
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(search, PAUSE);
});
