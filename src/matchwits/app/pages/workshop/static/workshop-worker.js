// The only place where a pupil's Python runs. The page may end this worker at any moment.
// It sends {ready} or {trouble}; and for each job, any number of {progress}, then {result} or {trouble}.

import { startPython } from "./pyodide-boot.js";

const WAYS_OUT = `fetch XMLHttpRequest WebSocket WebSocketStream WebTransport EventSource importScripts
  Worker SharedWorker BroadcastChannel FontFace fonts Notification RTCPeerConnection
  caches indexedDB navigator eval setTimeout setInterval`.split(/\s+/);

// A static host cannot give this script a Content-Security-Policy, so the means are taken away.
// import() is syntax, which is why everything that turns text into code goes too.
function shutDoors() {
  for (let owner = self; owner; owner = Object.getPrototypeOf(owner)) {
    for (const name of WAYS_OUT) delete owner[name];
  }
  for (const kind of [function () {}, async function () {}, function* () {}, async function* () {}]) {
    const prototype = Object.getPrototypeOf(kind);
    const harmless = Object.assign(function () {}, { prototype });
    Object.defineProperty(prototype, "constructor", { value: harmless });
  }
  self.Function = Function.prototype.constructor;
}

try {
  // A fixed hash seed keeps a set of words in one order, from one worker to the next.
  const python = await startPython({ keep: self.name === "site", env: { PYTHONHASHSEED: "0" } });
  const { work } = python.pyimport("matchwits._pupil");
  python.runPython("import gc; gc.freeze()");
  shutDoors();
  onmessage = ({ data: job }) => {
    try {
      postMessage({ result: work(job, (progress) => postMessage({ progress })) });
    } catch (error) {
      console.warn(error);
      postMessage({ trouble: "crash" });
    }
  };
  postMessage({ ready: true });
} catch (error) {
  console.warn(error);
  postMessage({ trouble: "start" });
}
