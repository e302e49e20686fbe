// The workshop's editor and console. Python runs the programs; this only looks after the typing.

import { send } from "./main.js";

const DRAFTS = "matchwits:drafts:workshop";
const byId = (id) => document.getElementById(id);
const inWorkshop = () => new URLSearchParams(location.search).get("page") === "workshop";
const dressed = new WeakSet();
let timer;
let changedElsewhere = false;
let markShown;
let drafts = storedDrafts(); // text that Python has not seen yet, by sheet

function storedDrafts() {
  try {
    const { version, sheets } = JSON.parse(localStorage.getItem(DRAFTS));
    return version === 1 ? { ...sheets } : {};
  } catch {
    return {};
  }
}

function storeDrafts() {
  try {
    localStorage.setItem(DRAFTS, JSON.stringify({ version: 1, sheets: drafts }));
  } catch {
    // Storage is full or switched off. main.js says so when the text is sent.
  }
}

/** Sends an action along with the latest text, so that it never works on an older program. */
async function work(action, args = {}, sheet = byId("source")?.dataset.sheet) {
  clearTimeout(timer);
  const draft = drafts[sheet];
  const reply = await send(action, draft === undefined ? args : { ...args, sheet, draft });
  if (!reply || reply.error || draft === undefined) return reply;
  if (drafts[sheet] === draft) delete drafts[sheet];
  storeDrafts();
  if (byId("source")) redrawn();
  return reply;
}

function flush() {
  if (inWorkshop()) for (const sheet of Object.keys(drafts)) work("edit", {}, sheet);
}

// A newly drawn editor gets any text that was typed too late to be sent.
function dress() {
  const source = byId("source");
  if (dressed.has(source)) return;
  dressed.add(source);
  if (source.dataset.sheet in drafts) source.value = drafts[source.dataset.sheet];
  source.addEventListener("scroll", align);
  number();
  flush();
}

function number() {
  const count = byId("source").value.split("\n").length;
  byId("gutter").textContent = Array.from({ length: count }, (_, index) => index + 1).join("\n");
  align();
}

// Keeps the numbers and the mark level with the text.
function align() {
  byId("source")?.parentElement.style.setProperty("--scrolled", `${byId("source").scrollTop}px`);
}

function redrawn() {
  dress();
  const [source, mark] = [byId("source"), byId("mark").firstElementChild];
  if (!mark) return;
  mark.hidden = source.dataset.sheet in drafts; // the lines may have moved
  mark.style.setProperty("--row", mark.dataset.line - 1);
  if (mark.hidden || mark === markShown || mark.matches(".waiting")) return;
  markShown = mark;
  const [height, top] = [mark.offsetHeight, (mark.dataset.line - 1) * mark.offsetHeight];
  if (top < source.scrollTop || top + 3 * height > source.scrollTop + source.clientHeight) {
    source.scrollTop = top - source.clientHeight / 2;
  }
  align();
}

addEventListener("drawn", ({ detail }) => {
  if (!byId("source")) return;
  // After an action, `work` must first drop the draft that it sent.
  if (detail.page || !(byId("source").dataset.sheet in drafts)) redrawn();
  for (const id of ["console", "names"]) {
    if ("page" in detail.regions || id in detail.regions) byId(id).scrollTop = byId(id).scrollHeight;
  }
});

addEventListener("input", ({ target }) => {
  if (target !== byId("source")) return;
  drafts[target.dataset.sheet] = target.value;
  storeDrafts();
  number();
  redrawn();
  clearTimeout(timer);
  timer = setTimeout(flush, 800);
});

addEventListener("keydown", (event) => {
  if (event.target === byId("source") && event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    work("run");
  }
});

addEventListener(
  "click",
  async ({ target }) => {
    const button = target.closest("[data-work]");
    if (!button) return target.closest("a[href]") && flush();
    button.classList.add("working");
    await work(button.dataset.work);
    button.classList.remove("working");
  },
  true,
);

addEventListener("submit", async (event) => {
  if (event.target !== byId("typing")) return;
  event.preventDefault();
  const input = byId("typed");
  const typed = input.value;
  input.value = "";
  input.focus();
  const reply = await work("type", { line: typed });
  if (!reply || reply.error) input.value ||= typed;
});

// Two tabs share one store, so a tab catches up before it is typed in again.
addEventListener("storage", ({ key }) => (changedElsewhere ||= Boolean(key?.includes(":workshop"))));
addEventListener("focus", () => {
  if (!changedElsewhere || !inWorkshop()) return;
  changedElsewhere = false;
  drafts = storedDrafts();
  send("open");
});
