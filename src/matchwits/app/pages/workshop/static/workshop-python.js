// Hands each job that the workshop asks for to the pupil's worker, and sends back what comes of it.

import { send } from "./main.js";
import offered from "./workshop-offer.js";

const SPARE_AFTER = 700; // ms. A slow job may be stopped, so another Python is started for the next.
const GRACE = 150; // ms for an unwanted job to end by itself, which saves a start
const PROGRESS = 120; // ms between showings of a run that is still going
const PATIENCE = 120000; // ms for the examiner
const ANSWERS = { run: "ran", check: "examined", train: "tabulated" };

const root = document.documentElement;
const name = root.dataset.transport === "pyodide" ? "site" : "server"; // only a site works offline
const idle = []; // workers, started or starting
let wanted; // the job that the latest reply named
let finished; // the id of the last job answered, which replies name until they have heard

root.toggleAttribute("data-python-offered", offered);

class Python {
  #worker = new Worker(new URL("workshop-worker.js", import.meta.url), { type: "module", name });
  #hear;
  started = this.#next().then(({ ready }) => (this.ready = Boolean(ready)));

  #next(progress) {
    return new Promise((resolve) => {
      this.#hear = resolve;
      this.#worker.onmessage = ({ data }) => (data?.progress ? progress?.(data.progress) : resolve(data ?? {}));
      this.#worker.onerror = () => resolve({ trouble: "crash" });
    });
  }

  work(job, progress) {
    this.#worker.postMessage(JSON.stringify(job));
    return this.#next(progress);
  }

  end(trouble) {
    this.#worker.terminate();
    this.#hear({ trouble });
  }
}

function warm() {
  if (offered && !idle.length) idle.push(new Python());
}

const tell = (action, job, args) => send(action, { job: job.id, ...args }, { automatic: true });

async function attempt(job) {
  warm();
  const python = idle[0];
  root.dataset.pupil = python.ready ? "working" : "starting";
  if (!(await python.started)) {
    idle.shift().end();
    return { trouble: "start" };
  }
  if (wanted?.id !== job.id) return;
  root.dataset.pupil = "working";
  idle.shift();

  let latest, showing, doom;
  const look = async () => {
    if (wanted?.id !== job.id) doom ??= setTimeout(() => python.end("unwanted"), GRACE);
    if (!latest || showing || doom) return;
    const result = latest;
    [latest, showing] = [undefined, true];
    await tell("progress", job, { result });
    showing = false;
  };
  const timers = [
    setInterval(look, PROGRESS),
    job.kind === "run" ? setTimeout(warm, SPARE_AFTER) : setTimeout(() => python.end("slow"), PATIENCE),
  ];
  const { result, trouble } = await python.work(job, (seen) => (latest = String(seen)));
  [...timers, doom].forEach(clearTimeout);
  if (typeof result === "string") {
    idle.unshift(python);
    return { result };
  }
  python.end();
  warm();
  if (trouble !== "unwanted") return { trouble: trouble === "slow" ? "slow" : "crash" };
}

async function keepUp() {
  if (root.dataset.pupil) return;
  while (wanted && wanted.id !== finished) {
    const job = wanted;
    root.dataset.pupil = "working";
    const outcome = offered ? await attempt(job) : { trouble: "absent" };
    if (!outcome || wanted?.id !== job.id) continue;
    finished = job.id;
    await tell(ANSWERS[job.kind], job, outcome);
  }
  delete root.dataset.pupil;
}

addEventListener("drawn", ({ detail }) => {
  wanted = detail.job;
  if (document.getElementById("source")?.dataset.sheet.startsWith("python/") && !root.dataset.pupil) warm();
  keepUp();
});

// A result must not follow the pupil to another page.
for (const leaving of ["popstate", "click"]) {
  addEventListener(leaving, ({ target, defaultPrevented }) => {
    if (leaving === "popstate" || (defaultPrevented && target.closest("a[href^='?']"))) wanted = undefined;
  });
}
