// A pupil's device. The server knows the game; this shows it and sends taps.

import { playOnBoards } from "../static/board.js";
import { listen } from "../static/controls.js";
import { complain, messages, swap } from "../static/screen.js";
import {
  busy,
  codeInAddress,
  explain,
  keepLooking,
  newKey,
  page,
  post,
  recall,
  remember,
  request,
  rest,
  showDates,
} from "./line.js";

const THINKING = 550; // between the pupil's move and the machine's
const LESSON = 6 * 3600 * 1000; // after this, an address with the old code is likelier history than a reload
const quick = { patience: 6000 };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let token = recall().token || newKey();
let seen; // the reply that is on the screen

function showDoor(message = "") {
  seen = undefined;
  document.getElementById("door").hidden = false;
  document.getElementById("desk").hidden = true;
  if (!document.getElementById("return")) document.getElementById("code").focus();
  complain(message);
}

/** The door, with the way back to this device's last class, if that is still there. */
async function ask() {
  const { code } = recall();
  const reply = code ? await request("join", { code, token, ask: true }, { ...quick, cancellable: true }) : {};
  swap(reply.regions ?? {});
  showDates(page);
  showDoor(reply.status === 404 ? "" : reply.error);
}

async function join(code) {
  token = recall().token || token; // another tab may have joined since this one was opened
  remember({ token });
  const reply = await request("join", { code, token }, { ...quick, cancellable: true });
  if (reply.error || reply.cancelled) return showDoor(reply.error);
  complain("");
  remember({ code: reply.code, joined: Date.now() });
  history.replaceState(null, "", `join?code=${reply.code}`);
  document.getElementById("door").hidden = true;
  document.getElementById("desk").hidden = false;
  swap({ again: "" });
  show(reply);
}

function show(reply) {
  seen = reply;
  swap(reply.regions);
  lookAgain(reply.delay);
}

async function play(action, args) {
  const reply = await request("play", { ...args, action, code: seen.code, token, step: seen.step }, quick);
  if (reply.status === 404) return showDoor(reply.error);
  complain(reply.error ?? (reply.late ? messages.late : ""));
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
  const reply = await post("play", { code: seen.code, token, stamp: seen.stamp }, quick);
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
const isOld = given === recall().code && Date.now() - recall().joined > LESSON;
await (given && !isOld ? join(given) : ask());
busy(false);
