// Files that are chosen or dropped: unit data goes to the server, an army list into its box, and an export to the library.
import { open } from "./keeping.js";
import { importFile } from "./library.js";

const ZONES = "[data-keeps=list], [data-import], [data-library]";

async function importUnits(form, file) {
  const status = form.querySelector("[role=status]");
  const address = file ? `/data/upload?${new URLSearchParams({ name: file.name })}` : form.action;
  status.textContent = "Working…";
  try {
    const response = await fetch(address, { method: "POST", body: file });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    document.querySelector("main").replaceChildren(...page.querySelector("main").children);
    const onward = document.getElementById("onward");
    if (onward && location.pathname === "/data" && document.referrer.startsWith(origin) && document.referrer.includes("?")) {
      Object.assign(onward, { href: document.referrer, textContent: "Back to your question" });
    }
    if (location.pathname !== "/data") history.pushState(null, "", "/data");
    addEventListener("popstate", () => location.reload());
    (document.getElementById("outcome") ?? document.querySelector("main")).focus();
  } catch {
    status.textContent = "The server cannot be reached.";
  }
}

// The server reads a file's bytes as the command would, whatever their encoding.
async function readList(zone, file) {
  const status = zone.querySelector(".error[role=status]");
  try {
    const response = await fetch("/list-text", { method: "POST", body: file });
    const { text, error } = await response.json();
    status.textContent = error ?? "";
    if (!error) open(zone, text);
  } catch {
    status.textContent = "The server cannot be reached.";
  }
}

function zoneFor(element) {
  return element.closest?.(ZONES) ?? document.querySelector(ZONES);
}

function take(zone, file) {
  if (!file) return;
  if (zone.matches("[data-library]")) importFile(file);
  else if (zone.matches("[data-keeps]")) readList(zone, file);
  else importUnits(zone, file);
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-import]")) return;
  event.preventDefault();
  importUnits(event.target);
});
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[type=file]")) return;
  take(zoneFor(target), target.files[0]);
  target.value = "";
});
document.addEventListener("dragover", (event) => {
  if (zoneFor(event.target) && event.dataTransfer.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  if (!zoneFor(event.target) || !event.dataTransfer.files.length) return;
  event.preventDefault();
  take(zoneFor(event.target), event.dataTransfer.files[0]);
});
