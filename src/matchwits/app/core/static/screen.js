// Puts what Python drew on the screen, and keeps the user's place.

const dialog = document.getElementById("dialog");
const toast = document.getElementById("error");
const drawn = new WeakMap();
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let wantedFocus = "";
let usingKeys = false;

addEventListener("keydown", () => (usingKeys = true), true);
addEventListener("pointerdown", () => (usingKeys = false), true);
addEventListener("focusin", (event) => {
  if (!event.target.closest("dialog")) wantedFocus = event.target.id;
});
toast.addEventListener("click", () => complain(""));
addEventListener("click", ({ target }) => target.closest("[data-dismiss]")?.parentElement.toggleAttribute("hidden", true));
dialog?.addEventListener("close", () => {
  if (!dialog.open) dialog.replaceChildren();
  keepFocus();
});

export const messages = toast.dataset;

export function swap(regions) {
  for (const [id, html] of Object.entries(regions)) {
    const region = document.getElementById(id);
    if (!region) continue;
    const touched = [...region.querySelectorAll("select, input[type=range]")].some(isTouched);
    if (drawn.get(region) === html && !touched && id !== "page") continue;
    drawn.set(region, html);
    region.innerHTML = html;
    if (!calm.matches) region.querySelectorAll("[data-glide]").forEach(glide);
  }
  keepFocus();
}

const isTouched = (control) =>
  control.options ? !control.selectedOptions[0]?.defaultSelected : control.value !== control.defaultValue;

function glide(piece) {
  const [x, y] = piece.dataset.glide.split(" ");
  const frames = [{ transform: `translate(${x}px, ${y}px)` }, { transform: "none" }];
  piece.animate(frames, { duration: 380, easing: "ease-in-out" });
}

// A redrawn control gets the focus back. If it is gone, keyboard users get the next thing to do.
function keepFocus() {
  if (document.activeElement && document.activeElement !== document.body) return;
  const same = document.getElementById(wantedFocus);
  const next = document.querySelector("[data-autofocus]") ?? document.querySelector("[data-square]");
  (same && !same.disabled ? same : usingKeys && next)?.focus?.({ preventScroll: !usingKeys });
}

export function showDialog(html) {
  if (!html) return dialog.close();
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

export function showNotice(html) {
  Object.assign(document.getElementById("notice"), { innerHTML: html, hidden: !html });
}

export function complain(message) {
  dialog?.querySelector(".dialog-error")?.remove();
  toast.classList.toggle("lasting", message === messages.offline);
  toast.textContent = dialog?.open ? "" : message;
  if (!message || !dialog?.open) return;
  const line = Object.assign(document.createElement("p"), { className: "dialog-error", role: "alert" });
  line.textContent = message;
  (dialog.querySelector(".dialog-foot") ?? dialog.lastElementChild).before(line);
  line.scrollIntoView({ block: "center" });
}

export function save(name, type, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function addStyle(name) {
  const href = `static/${name}`;
  if (document.querySelector(`link[href="${href}"]`)) return;
  return new Promise((done) => {
    const link = { rel: "stylesheet", href, onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}
