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
async function work(action, args = {}) {
  clearTimeout(timer);
  const sent = Object.entries(drafts);
  const texts = Object.fromEntries(sent.map(([sheet, text]) => [`draft:${sheet}`, text]));
  const reply = await send(action, { ...args, ...texts });
  if (!reply || reply.error) return reply;
  for (const [sheet, text] of sent) if (drafts[sheet] === text) delete drafts[sheet];
  if (sent.length) storeDrafts();
  dress();
  return reply;
}

function flush() {
  if (inWorkshop() && Object.keys(drafts).length) work("edit");
}

// A newly drawn editor gets any text that was typed too late to be sent.
function dress() {
  const source = byId("source");
  if (!source || dressed.has(source)) return;
  dressed.add(source);
  if (source.dataset.sheet in drafts) source.value = drafts[source.dataset.sheet];
  source.addEventListener("scroll", line);
  number();
  flush();
}

function number() {
  const count = byId("source").value.split("\n").length;
  byId("gutter").textContent = Array.from({ length: count }, (_, index) => index + 1).join("\n");
  line();
}

// Keeps the numbers and the mark level with the text.
function line() {
  byId("source")?.parentElement.style.setProperty("--scrolled", `${byId("source").scrollTop}px`);
}

function showMark() {
  const [source, mark] = [byId("source"), byId("mark").firstElementChild];
  if (!mark || mark === markShown) return;
  markShown = mark;
  mark.style.setProperty("--row", mark.dataset.line - 1);
  const [height, top] = [mark.offsetHeight, (mark.dataset.line - 1) * mark.offsetHeight];
  if (top < source.scrollTop || top + 3 * height > source.scrollTop + source.clientHeight) {
    source.scrollTop = top - source.clientHeight / 2;
  }
  line();
}

addEventListener("drawn", ({ detail }) => {
  if (!byId("source")) return;
  if (detail.page) dress();
  else if (!Object.keys(drafts).length) dress();
  showMark();
  for (const id of ["console", "names"]) {
    if (detail.page || id in detail.regions) byId(id).scrollTop = byId(id).scrollHeight;
  }
});

addEventListener("input", ({ target }) => {
  if (target !== byId("source")) return;
  drafts[target.dataset.sheet] = target.value;
  storeDrafts();
  number();
  if (markShown) markShown.hidden = true;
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
