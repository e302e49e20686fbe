// Opening a class.

import { listen } from "../static/controls.js";
import { complain } from "../static/screen.js";
import { busy, newKey, page, post, recall, remember, stored } from "./line.js";

const form = document.getElementById("choices");
const settings = document.getElementById("settings");
const inLab = () => stored(`matchwits:machine:${form.elements.machine.value}`);
const typed = new Map(); // each machine's fields, with what was typed in them

function showChoices() {
  const chosen = document.getElementById(`settings-${form.elements.machine.value}`);
  if (!typed.has(chosen)) typed.set(chosen, [...chosen.content.cloneNode(true).children]);
  if (settings.firstChild !== typed.get(chosen)[0]) settings.replaceChildren(...typed.get(chosen));
  document.getElementById("from-lab").hidden = !inLab();
  settings.disabled = Boolean(form.elements.from_lab.checked && inLab());
}

async function open(_action, { file, file_name }) {
  if (page.hasAttribute("data-busy")) return;
  busy(true);
  const { from_lab, file: _unread, ...fields } = Object.fromEntries(new FormData(form));
  const own = file === undefined ? { stored: (from_lab && inLab()) || undefined } : { file, file_name };
  const secret = newKey();
  const reply = await post("open", { ...fields, ...own, secret });
  busy(false);
  if (reply.error) return complain(reply.error);
  const kept = remember({ classes: { ...recall().classes, [reply.code]: { secret, title: reply.title } } });
  location.assign(`teach?code=${reply.code}${kept ? "" : `#${secret}`}`);
}

const yours = document.getElementById("yours");
for (const [code, { title }] of Object.entries(recall().classes ?? {}).reverse()) {
  const link = { className: "button", href: `teach?code=${code}`, textContent: `${title} ${code}` };
  yours.append(Object.assign(document.createElement("a"), link));
  yours.hidden = false;
}
form.addEventListener("change", showChoices);
addEventListener("pageshow", showChoices);
showChoices();
listen(open);
busy(false);
