// The taps of a pair with real cups, which wait here until the server has them. Each has a higher
// number than the last, so the server knows a repeat, even from another tab.

import { recall, remember } from "./line.js";

const TOO_SOON = 1000; // ms; nobody plays a game with cups so fast
let unstored; // if the browser will not keep them
let latest = {};

const all = () => unstored ?? recall().taps ?? [];

function keep(taps) {
  unstored = remember({ taps }) ? undefined : taps;
}

export const waiting = (code) => all().filter((each) => each.code === code);

/** `seen` is the reply on the screen. False if this is the last result over again. */
export function add({ code, round, tapped }, args) {
  const now = performance.now();
  if (args.result && args.result === latest.result && now - latest.at < TOO_SOON) return false;
  latest = { result: args.result, at: now };
  const tap = Math.max(Date.now(), tapped + 1, ...all().map((each) => each.tap + 1));
  keep([...all(), { ...args, code, round, tap }]);
  return true;
}

export const drop = ({ tap }) => keep(all().filter((each) => each.tap !== tap));
