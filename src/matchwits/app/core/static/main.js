// Sends actions to Python, one at a time, and carries out its replies. There is no game logic here.

import { playOnBoards } from "./board.js";
import { call } from "./call.js";
import { listen } from "./controls.js";
import { addStyle, complain, messages, save, showDialog, swap } from "./screen.js";
import { keyFor, read, write } from "./store.js";

const page = document.getElementById("page");
let queue = Promise.resolve();
let waiting = 0;
let visit = 0; // goes up at each change of page, so that late replies are not drawn
let timer;
let next;

/** Resolves to the reply. With `latest`, it is dropped if a newer action is already waiting. */
export function send(action, args = {}, { latest = false, automatic = false } = {}) {
  const [query, mine] = [location.search, visit];
  clearTimeout(timer);
  waiting += 1;
  page.toggleAttribute("data-busy", true);
  queue = queue.then(async () => {
    try {
      if (latest && waiting > 1) return;
      return await exchange(action, args, mine === visit ? location.search : query, mine, automatic);
    } catch (error) {
      console.warn(error);
      next = undefined;
      complain(messages.offline);
    } finally {
      waiting -= 1;
      if (!waiting) carryOn();
    }
  });
  return queue;
}

function carryOn() {
  page.toggleAttribute("data-busy", Boolean(next));
  if (next) timer = setTimeout(() => send(next.action, next.args, { automatic: true }), next.delay);
}

async function exchange(action, args, query, mine, automatic) {
  const [state, machine, previous] = ["state", "machine", "previous"].map((part) => read(keyFor(part, query)));
  const reply = await call({
    action,
    args,
    query,
    state,
    machine,
    previous: action === "restore" ? previous : Boolean(previous),
  });
  const parts = ["previous", "machine", "state"].filter((part) => part in reply);
  const kept = parts.map((part) => write(keyFor(part, query), reply[part])).every(Boolean);
  await Promise.all((reply.styles ?? []).map(addStyle));
  await Promise.all((reply.scripts ?? []).map((name) => import(`./${name}`)));
  if (mine !== visit) return reply;
  if (reply.error) {
    if (automatic) next = undefined;
    complain(reply.error);
    return reply;
  }
  show(reply);
  if (!automatic || !kept) complain(kept ? "" : messages.full);
  next = reply.next;
  if (reply.go) {
    go(reply.go);
    if (reply.next) send(reply.next.action, reply.next.args);
  }
  return reply;
}

function show(reply) {
  if ("query" in reply && `?${reply.query}` !== (location.search || "?")) {
    history.replaceState(null, "", reply.query ? `?${reply.query}` : location.pathname);
  }
  if (reply.page) [page.dataset.page, document.title] = [reply.page, reply.title];
  swap(reply.regions);
  if ("dialog" in reply) showDialog(reply.dialog);
  if (reply.focus) document.getElementById(reply.focus)?.focus();
  if (reply.download) {
    const { name, type, base64 } = reply.download;
    save(name, type, Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
  }
  page.dispatchEvent(new CustomEvent("drawn", { bubbles: true, detail: reply }));
}

export function go(link) {
  history.pushState(null, "", link === "?" ? location.pathname : link);
  scrollTo(0, 0);
  arrive();
}

function arrive() {
  visit += 1;
  next = undefined;
  showDialog("");
  send("open");
}

// What cannot be opened is handed to the user before it is dropped.
function forget(part) {
  const key = keyFor(part, location.search);
  save(`matchwits-${part}.json`, "application/json", read(key));
  write(key, null);
  arrive();
}

listen(send);
playOnBoards((move) => send("move", { move }));
addEventListener("popstate", arrive);
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(link.getAttribute("href"));
  }
  const broken = event.target.closest("[data-forget]");
  if (broken) forget(broken.dataset.forget);
});
if (location.search || !page.childElementCount) arrive();
