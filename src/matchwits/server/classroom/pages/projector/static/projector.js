// The big screen. It only watches, so it holds no secret.

import { listen } from "../static/controls.js";
import { busy, codeInAddress, draw, explain, keepLooking, post } from "./line.js";

let code = codeInAddress() ?? "";
let stamp = "";
let shelf = "";

const lookAgain = keepLooking(async (stillWanted) => {
  const reply = await post("watch", { code, stamp, shelf });
  if (!stillWanted()) return;
  explain(reply);
  if (!reply.error) [code, stamp] = [reply.long_code, reply.stamp];
  await draw(reply.regions);
  busy(false);
  if (reply.status !== 404) return reply.delay ?? 5000;
});

listen((_action, args) => {
  shelf = args.shelf;
  lookAgain();
});
lookAgain();
