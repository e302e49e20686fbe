// The teacher's controls. The secret stays out of the address bar, which a projector may show.

import { listen } from "../static/controls.js";
import { complain, save, showDialog } from "../static/screen.js";
import { busy, codeInAddress, draw, explain, keepLooking, post, recall, remember } from "./line.js";

const code = codeInAddress() ?? "";
let handedOver = location.hash.slice(1); // by the private QR code
const secret = handedOver || recall().classes?.[code]?.secret || "";
let acting = false;
history.replaceState(null, "", location.pathname + location.search);

function forget() {
  const { [code]: gone, ...classes } = recall().classes;
  remember({ classes });
}

async function show(reply) {
  if (reply.error) return complain(reply.error);
  if (handedOver) remember({ classes: { ...recall().classes, [code]: { secret, title: reply.title } } });
  handedOver = "";
  document.getElementById("console").hidden = false;
  await draw(reply.regions);
  if (reply.dialog) showDialog(reply.dialog);
}

const lookAgain = keepLooking(async (stillWanted) => {
  const reply = await post("teach", { code, secret });
  if (!stillWanted()) return;
  explain(reply);
  await show(reply);
  busy(acting);
  if (reply.status !== 403) return reply.delay ?? 5000;
  document.getElementById("console").hidden = true;
});

listen(async (action, { confirm: question, ...args }) => {
  if (question && !confirm(question)) return;
  busy((acting = true));
  complain("");
  const reply = await post(action === "export" ? "export" : "teach", { ...args, action, code, secret });
  lookAgain(1000);
  if (reply.deleted) {
    forget();
    return location.assign("class");
  }
  if (reply.file) save(`class-${code}.${args.kind}`, reply.file.type, reply.file);
  else await show(reply);
  busy((acting = false));
});
lookAgain();
