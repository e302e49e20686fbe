// Says when the browser will not store the user's work, and offers it as a download.

import { unsavedKeys } from "./store.js";

const REMIND_AFTER = 120000; // ms
const bar = document.getElementById("unsaved");
let dismissed = -Infinity;

export function warnWhenUnsaved(send, hasWorked) {
  addEventListener("stored", () => {
    if (!unsavedKeys().length) dismissed = -Infinity;
    bar.hidden = !unsavedKeys().length || performance.now() - dismissed < REMIND_AFTER;
  });
  bar.addEventListener("click", ({ target }) => {
    if (target.closest("[data-dismiss]")) dismissed = performance.now();
    if (target.closest("#rescue")) send("rescue", () => ({ unsaved: unsavedKeys().join(" ") }), { once: true });
  });
  addEventListener("beforeunload", (event) => hasWorked() && unsavedKeys().length && event.preventDefault());
}
