// The server writes every page. These scripts hold the form's state, keep the player's work, and put answers in place.
import "./board.js";
import "./controls.js";
import "./finder.js";
import "./files.js";
import "./live.js";

async function copy(button) {
  const { copy: what } = button.dataset;
  const text = what === "address" ? location.href : document.getElementById(what).textContent;
  const label = button.textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 1500);
  } catch {
    prompt("Copy this:", text); // a browser shares its clipboard only with localhost and https
  }
}

document.addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));

document.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
