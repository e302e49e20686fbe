// Opening a class.

import { listen } from "../static/controls.js";
import { complain } from "../static/screen.js";
import { busy, newKey, page, post, recall, remember, stored } from "./line.js";

const form = document.getElementById("choices");
const onBench = () => stored(`matchwits:machine:${form.elements.machine.value}`);

function showChoices() {
  document.getElementById("bench").hidden = !onBench();
  for (const settings of form.querySelectorAll("[data-slot]")) {
    settings.hidden = settings.dataset.slot !== form.elements.machine.value;
    settings.disabled = settings.hidden || Boolean(form.elements.bench.checked && onBench());
  }
}

async function open(_action, { file, file_name }) {
  if (page.hasAttribute("data-busy")) return;
  busy(true);
  const { bench, file: _unread, ...fields } = Object.fromEntries(new FormData(form));
  const own = file === undefined ? { stored: (bench && onBench()) || undefined } : { file, file_name };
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
