// Turns keys and the big buttons into presses. Each is stored before it is sent and forgotten only
// once Python has answered, so neither a reload nor a slow answer can lose a game.

import { send } from "./main.js";
import { read, write } from "./store.js";

const VERSION = 1;
const stage = () => document.querySelector(".festival");
const showing = () => new URLSearchParams(location.search).get("page") === "festival" && stage();
const keyFor = (slot) => `matchwits:presses:${slot}`;
let sending = false;

function waiting(slot) {
  try {
    const stored = JSON.parse(read(keyFor(slot)));
    return stored.version === VERSION ? [...stored.presses] : [];
  } catch {
    return [];
  }
}

const keep = (slot, presses) => write(keyFor(slot), JSON.stringify({ version: VERSION, presses }));

async function deliver() {
  if (sending) return;
  sending = true;
  while (showing()) {
    const { slot } = stage().dataset;
    const presses = waiting(slot);
    const here = new URLSearchParams(location.search).get("machine") === slot;
    if (!presses.length || !here) break;
    const reply = await send("press", { presses: presses.join(" ") });
    if (!reply || reply.error) break;
    keep(slot, waiting(slot).filter((each) => !presses.includes(each)));
  }
  sending = false;
}

function press(what) {
  const { slot } = stage().dataset;
  keep(slot, [...waiting(slot), `${Math.random().toString(36).slice(2)}:${what}`]);
  deliver();
}

addEventListener("keydown", (event) => {
  if (!showing() || event.repeat || event.altKey || event.target.closest?.("input, select")) return;
  const key = event.key.toUpperCase();
  const command = event.ctrlKey || event.metaKey;
  const buttons = command ? [] : [...stage().querySelectorAll("[data-key]")];
  const undo = command ? key === "Z" : key === "BACKSPACE";
  const what = undo ? "undo" : buttons.find((each) => each.dataset.key === key)?.dataset.press;
  if (!what) return;
  event.preventDefault();
  press(what);
});

addEventListener("click", ({ target }) => {
  const button = target.closest(".festival [data-press]");
  if (button) press(button.dataset.press);
  if (!target.closest(".festival #full-screen")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});

addEventListener("drawn", ({ detail }) => detail.page === "festival" && deliver());
