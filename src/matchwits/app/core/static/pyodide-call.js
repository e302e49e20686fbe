// The static site's transport: Python in a worker, and a bar that says how far it has got.

const root = document.documentElement;
const box = document.getElementById("loading");
const [words, bar, amount] = ["p", "progress", "small"].map((tag) => box.querySelector(tag));
const megabytes = (bytes) => (bytes / 1e6).toLocaleString(root.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
let worker = start();
let finish; // of the request in hand; main.js sends one at a time

export function call(request, signal) {
  if (root.dataset.python === "failed") return { error: words.textContent };
  return new Promise((resolve) => {
    finish = resolve;
    signal.onabort = () => finish === resolve && hear({ failed: "cancelled" });
    (worker ??= start()).postMessage(JSON.stringify(request));
  });
}

function start() {
  root.dataset.python = "starting";
  const started = new Worker(new URL("pyodide-worker.js", import.meta.url), { type: "module" });
  started.onmessage = ({ data }) => hear(data);
  started.onerror = () => hear({ failed: root.dataset.python === "ready" ? "crash" : "download" });
  return started;
}

function hear({ progress, ready, reply, failed, detail }) {
  if (root.dataset.python === "failed") return;
  if (progress) return show(progress);
  if (ready) {
    root.dataset.python = "ready";
    dispatchEvent(new Event("python-ready"));
    if (finish) return;
  }
  if (failed === "download" || failed === "start") {
    worker.terminate();
    dispatchEvent(new CustomEvent("python-failed", { detail: { failed, detail } }));
  } else Object.assign(box, { hidden: true, popover: null });
  if (failed === "crash" || failed === "cancelled") {
    worker.terminate(); // it holds no state, so the next request just starts another
    worker = undefined;
  }
  finish?.(reply ?? { error: box.dataset[failed] });
  finish = undefined;
}

function show({ what, done, total }) {
  if (!finish && root.dataset.python === "ready") return; // the rest of a download that failed
  const text = box.dataset[done < total ? what : "starting"] ?? box.dataset.python;
  if (words.textContent !== text) words.textContent = text;
  box.hidden = false;
  if (!box.popover && document.querySelector("dialog[open]")) {
    box.popover = "manual"; // the only way to be above a dialog
    box.showPopover?.();
  }
  // Starting has no steps to count, so the bar then claims no figure.
  if (done < total) bar.value = done / total;
  else bar.removeAttribute("value");
  const figures = box.dataset.amount.replace("{done}", megabytes(done)).replace("{total}", megabytes(total));
  amount.textContent = done < total ? figures : "";
}
