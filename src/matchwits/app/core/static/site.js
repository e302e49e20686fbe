// What the static site must do before its first paint, or when its modules cannot run at all.
// A classic script in old syntax, so that it works from file:// and in browsers that are too old.

(function () {
  var root = document.documentElement;
  var version = /static-(\w+)\//.exec(document.currentScript.src)[1];
  var home = new URL(".", location.href).href;

  if (location.search) root.setAttribute("data-arriving", "");
  addEventListener("drawn", function () {
    root.removeAttribute("data-arriving");
  });

  function fail(why, detail) {
    if (root.dataset.python === "failed") return;
    root.dataset.python = "failed";
    var say = function () {
      var box = document.getElementById("loading");
      box.hidden = false;
      box.querySelector("p").textContent = box.dataset[why];
      box.querySelector("small").textContent = (detail || "").slice(-200);
      box.querySelector("button").hidden = why === "file" || why === "old";
      box.querySelector("button").onclick = location.reload.bind(location);
    };
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", say);
    else say();
  }

  if (location.protocol === "file:") return fail("file");
  if (!window.WebAssembly || !window.DecompressionStream) return fail("old");
  addEventListener("python-failed", function (event) {
    fail(event.detail.failed, event.detail.detail);
  });
  addEventListener(
    "error",
    function (event) {
      var tag = event.target;
      if (tag.type === "module" || tag.rel === "modulepreload") fail("download", tag.src || tag.href);
      else if (event.error instanceof SyntaxError && !root.dataset.python) fail("old");
    },
    true,
  );

  var offline = navigator.serviceWorker; // absent over plain HTTP
  if (!offline || !offline.controller) leaveStalePage();
  if (!offline || !navigator.locks) return;

  // While this is held, sw.js keeps this version's files.
  navigator.locks
    .request("matchwits " + home + " " + version, { mode: "shared" }, function () {
      return new Promise(function () {});
    })
    .catch(console.warn);

  // Only now, so that it finds Python stored and does not download it a second time.
  addEventListener("python-ready", function () {
    if (offline.controller) offline.controller.postMessage("tidy");
    offline
      .register("sw.js", { updateViaCache: "none" })
      .then(function (registration) {
        if (registration && registration.active && navigator.onLine) return registration.update();
      })
      .catch(console.warn);
  });

  // With no headers to guide it, a browser may reuse index.html long after it was replaced.
  function leaveStalePage() {
    fetch("matchwits-site.json", { cache: "no-store" })
      .then(function (response) {
        return response.json();
      })
      .then(function (site) {
        var key = "matchwits:reloaded-for";
        if (!site.version || site.version === version || sessionStorage[key] === site.version) return;
        sessionStorage[key] = site.version;
        location.reload();
      })
      .catch(console.warn);
  }
})();
