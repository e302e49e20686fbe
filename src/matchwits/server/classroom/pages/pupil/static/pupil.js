// A pupil's device. The server knows the game; this shows it and sends taps.

import { playOnBoards } from "../static/board.js";
import { listen } from "../static/controls.js";
import { complain, swap } from "../static/screen.js";
import { busy, codeInAddress, explain, keepLooking, newKey, page, post, recall, remember, rest } from "./line.js";

const THINKING = 550; // between the pupil's move and the machine's
const PATIENCE = 6000;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const token = recall().token || newKey();
let seen; // the latest reply

function showDoor(message = "") {
  seen = undefined;
  document.getElementById("door").hidden = false;
  document.getElementById("desk").hidden = true;
  document.getElementById("code").focus();
  complain(message);
}

async function join(code, { quietly = false } = {}) {
  remember({ token });
  const reply = await post("join", { code, token }, PATIENCE);
  if (reply.status === 404 && code === recall().code) remember({ code: "" });
  if (reply.error) return showDoor(quietly && reply.status === 404 ? "" : reply.error);
  complain("");
  remember({ code: reply.code });
  history.replaceState(null, "", `join?code=${reply.code}`);
  document.getElementById("door").hidden = true;
  document.getElementById("desk").hidden = false;
  show(reply);
}

function show(reply) {
  seen = reply;
  swap(reply.regions);
  lookAgain(reply.delay);
}

async function play(action, args) {
  const reply = await post("play", { ...args, action, code: seen.code, token, step: seen.step }, PATIENCE);
  if (reply.status === 404) return showDoor(reply.error);
  complain(reply.error ?? "");
  if (reply.error) return lookAgain();
  if (reply.first && !calm.matches) {
    swap({ board: reply.first });
    await rest(THINKING);
  }
  show(reply);
}

// A tap while the last one is still being answered is dropped: it was aimed at an old board.
async function send(action, { confirm: question, ...args }) {
  if (page.hasAttribute("data-busy") || (question && !confirm(question))) return;
  busy(true);
  try {
    await (action === "join" ? join(args.code) : play(action, args));
  } finally {
    busy(false);
  }
}

const lookAgain = keepLooking(async (stillWanted) => {
  if (!seen) return;
  const reply = await post("play", { code: seen.code, token, stamp: seen.stamp }, PATIENCE);
  if (!stillWanted() || page.hasAttribute("data-busy")) return 1000;
  if (reply.status === 404) return showDoor(reply.error);
  explain(reply);
  if (reply.error) return 5000;
  seen = reply;
  swap(reply.regions ?? {});
  return reply.delay;
});

listen(send);
playOnBoards((move) => send("move", { move }));
const given = codeInAddress();
const code = given ?? recall().code;
if (code) await join(code, { quietly: !given });
else showDoor();
busy(false);
