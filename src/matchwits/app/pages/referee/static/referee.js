import { send } from "./main.js";

// Only the chosen game's settings are shown, and sent.
addEventListener("change", ({ target }) => {
  if (target.name !== "game") return;
  for (const fields of document.querySelectorAll(".ref-settings [data-game]")) {
    fields.disabled = fields.dataset.game !== target.value;
  }
});

// Counts a timed move down. Python keeps the real time, and decides whether it has run out.
let timer;

addEventListener("drawn", () => {
  clearInterval(timer);
  const rows = document.getElementById("sheet-rows");
  if (rows) rows.scrollTop = rows.scrollHeight;
  const clock = document.querySelector(".ref-clock #clock");
  if (!clock) return;
  const paused = document.getElementById("paused");
  const end = performance.now() + 1000 * clock.dataset.left;

  function tick() {
    const left = (end - performance.now()) / 1000;
    clock.textContent = Math.max(0, Math.ceil(left));
    if (left > -0.1 && clock.isConnected) return;
    clearInterval(timer);
    if (clock.isConnected) send("time-up");
  }
  if (paused) clock.textContent = Math.max(0, Math.ceil(clock.dataset.left));
  else {
    timer = setInterval(tick, 200);
    tick();
  }
});

// Python stops the game when it opens a dialog, but cannot see the dialog close.
const dialog = document.getElementById("dialog");

function resume() {
  const here = new URLSearchParams(location.search).get("page") === "referee";
  if (here && !dialog.open && document.getElementById("paused")) send("resume");
}
dialog.addEventListener("close", resume);
addEventListener("drawn", () => document.hasFocus() && resume()); // it was stopped in another tab
