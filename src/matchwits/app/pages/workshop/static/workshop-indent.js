// Helps with Python's indentation. Tab indents only once the pupil is writing, and Escape frees it.

const STEP = "    ";
let writing = false;

const editor = () => document.querySelector("#source[data-indents]");

// execCommand is the one way to change the text that leaves Undo working.
function put(source, from, to, text) {
  source.setSelectionRange(from, to);
  if (from === to && !text) return;
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  source.setRangeText(text, from, to, "end");
  source.dispatchEvent(new Event("input", { bubbles: true }));
}

const lineStart = (text, at) => text.slice(0, at).lastIndexOf("\n") + 1;

function shift(source, inwards) {
  const { value, selectionStart: start, selectionEnd: end } = source;
  const from = lineStart(value, start);
  const to = `${value}\n`.indexOf("\n", end > start ? end - 1 : end);
  const lines = value.slice(from, to).split("\n");
  const moved = (line) => (inwards ? (line || lines.length === 1 ? STEP + line : line) : line.replace(/^(\t| {1,4})/, ""));
  const text = lines.map(moved).join("\n");
  if (text.length === to - from) return;
  put(source, from, to, text);
  const caret = Math.max(from, start + text.length - (to - from));
  source.setSelectionRange(...(start === end ? [caret, caret] : [from, from + text.length]));
}

addEventListener("beforeinput", (event) => {
  const source = editor();
  if (event.target !== source) return;
  writing = true;
  const { value, selectionStart: start, selectionEnd: end } = source;
  const before = value.slice(lineStart(value, start), start);
  const [indent] = before.match(/^[ \t]*/);
  if (event.inputType === "insertLineBreak") {
    const opens = /^\s*[^#\s].*:\s*(#[^"']*)?$/.test(before) && !/^[^"']*#.*:\s*$/.test(before);
    const closes = /^\s*(return|break|continue|pass|raise)\b[^([{]*$|^\s*return\b.*[)\]}]\s*$/.test(before);
    const next = opens ? indent + (indent.includes("\t") ? "\t" : STEP) : closes ? indent.replace(/(\t| {1,4})$/, "") : indent;
    if (!next) return;
    event.preventDefault();
    put(source, start, end, `\n${next}`);
  } else if (event.inputType === "deleteContentBackward" && start === end && /^ {2,}$/.test(before)) {
    event.preventDefault();
    put(source, start - (before.length % 4 || 4), end, "");
  }
});

addEventListener("keydown", (event) => {
  if (event.target !== editor()) return;
  if (event.key === "Escape") writing = false;
  else if (event.key.startsWith("Arrow")) writing = true;
  else if (event.key === "Tab" && writing && !(event.ctrlKey || event.altKey || event.metaKey)) {
    event.preventDefault();
    shift(event.target, !event.shiftKey);
  }
});

addEventListener("focusout", () => (writing = false));

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-indent]");
  if (target === editor()) writing = true;
  if (!button) return;
  editor().focus();
  writing = true;
  shift(editor(), button.dataset.indent === "in");
});
