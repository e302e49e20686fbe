// Text that was typed in a form and that Python has not yet taken. It outlives a redraw, Back and a reload.

import { messages } from "./screen.js";
import { keyFor, read, readTab, write, writeTab } from "./store.js";

const FIELDS = "textarea[name], input[name]:not([type]), input[name][type=text]";
const FORMS = "[data-action], [data-change]";
const dialog = document.getElementById("dialog");
const seen = new WeakSet();
const restored = new WeakSet();
let key; // for the page that is showing
let caret = [];

// A hidden field says which box or machine the form is about.
function nameOf(field) {
  const form = field.closest(FORMS);
  const about = form?.querySelector("input[type=hidden]")?.value ?? "";
  return form && [form.dataset.action ?? form.dataset.change, about, field.name].join("/");
}

function parsed(text) {
  try {
    const { version, fields } = JSON.parse(text);
    return version === 1 ? { ...fields } : {};
  } catch {
    return {};
  }
}

// The browser's copy outlives this tab, and this tab's copy outlives typing in another.
const stored = (where) => ({ ...parsed(read(where)), ...parsed(readTab(where)) });

function change(where, edit) {
  const edited = (text) => {
    const fields = parsed(text);
    edit(fields);
    return JSON.stringify(fields) === "{}" ? null : JSON.stringify({ version: 1, fields });
  };
  const [shared, mine] = [read(where), readTab(where)];
  if (edited(shared) !== shared) write({ [where]: edited(shared) });
  if (edited(mine) || mine) writeTab(where, edited(mine) ?? "");
}

/** Python has accepted these arguments. */
export function taken(query, args) {
  change(keyFor("typed", query), (fields) => {
    for (const [name, text] of Object.entries(fields)) if (args[name.split("/").pop()] === text) delete fields[name];
  });
}

/** Fills in any fields that have just been drawn. */
export function restore(query) {
  key = keyFor("typed", query);
  const fields = stored(key);
  for (const field of document.querySelectorAll(FIELDS)) {
    const text = seen.has(field) ? undefined : fields[nameOf(field)];
    seen.add(field);
    if (typeof text === "string" && text !== field.value) {
      field.value = text;
      restored.add(field);
      if (dialog.contains(field) && !dialog.querySelector(".typed-before")) {
        const line = { className: "typed-before", textContent: messages.typed };
        dialog.firstElementChild.after(Object.assign(document.createElement("p"), line));
      }
    }
    const [was, ...selection] = caret;
    if (field === document.activeElement && field !== was && field.id === was?.id) field.setSelectionRange(...selection);
  }
}

/** Call before a redraw. */
export function noteCaret() {
  const field = document.activeElement;
  caret = field?.matches(FIELDS) && field.closest("#page") ? [field, field.selectionStart, field.selectionEnd] : [];
}

addEventListener("input", ({ target }) => {
  if (!key || !target.matches(FIELDS) || !nameOf(target)) return;
  change(key, (fields) => (fields[nameOf(target)] = target.value === target.defaultValue ? undefined : target.value));
});

// A browser reports no change for text that a script put there.
addEventListener("focusout", ({ target }) => {
  if (restored.delete(target)) target.dispatchEvent(new Event("change", { bubbles: true }));
});

// Closing a dialog means "no" to its one-line settings. A board or a table is work, and is kept.
function decline() {
  const names = [...dialog.querySelectorAll("input[name]")].map(nameOf);
  change(key, (fields) => names.forEach((name) => delete fields[name]));
}
dialog.addEventListener("cancel", decline);
dialog.addEventListener("click", ({ target }) => target.closest("[data-close]") && decline());
