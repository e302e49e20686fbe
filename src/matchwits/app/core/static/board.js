// Tap-tap, drag and keyboard on a board. Python marks what can be picked up, and judges each move.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const square = (name) => document.getElementById(`square-${name}`);

export function playOnBoards(play) {
  let drag;
  let dragged = false;

  const picked = () => document.querySelector(".board [aria-pressed=true]");

  function pick(piece) {
    document.querySelectorAll(".board .target").forEach((each) => each.classList.remove("target"));
    picked()?.removeAttribute("aria-pressed");
    if (!piece?.dataset.square) return;
    piece.setAttribute("aria-pressed", "true");
    piece.dataset.targets.split(" ").forEach((name) => square(name)?.classList.add("target"));
  }

  function use(spot) {
    const from = picked();
    if ("move" in spot.dataset) return play(spot.dataset.move, spot);
    if (spot.dataset.targets) return pick(spot === from ? null : spot);
    pick(null);
    if (from && !("targets" in spot.dataset)) play(`${from.dataset.square}-${spot.dataset.square}`, spot);
    else play(spot.dataset.square, spot); // no move, so Python says what is wrong
  }

  addEventListener("click", (event) => {
    const spot = event.target.closest("[data-move], .board [data-square]");
    if (spot && !dragged) use(spot);
  });

  addEventListener("keydown", (event) => {
    const spot = event.target.closest?.(".board [data-square]");
    if (!spot) return;
    if (event.key === "Enter" || event.key === " ") use(spot);
    else if (event.key === "Escape") pick(null);
    else if (event.key in ARROWS) {
      const [name, [across, up]] = [spot.dataset.square, ARROWS[event.key]];
      square(String.fromCharCode(name.charCodeAt(0) + across) + (Number(name.slice(1)) + up))?.focus();
    } else return;
    event.preventDefault();
  });

  addEventListener("pointerdown", (event) => {
    const holder = event.target.closest(".board [data-targets]");
    dragged = false;
    drag = holder && { holder, piece: holder.querySelector(".piece"), x: event.clientX, y: event.clientY };
  });

  addEventListener("pointermove", (event) => {
    if (!drag?.piece.isConnected) return;
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!dragged && Math.hypot(x, y) < 8) return;
    const board = drag.holder.ownerSVGElement;
    if (!dragged) {
      pick(drag.holder);
      drag.ghost = board.appendChild(drag.piece.cloneNode(true)); // last, so that it is on top
      drag.ghost.classList.add("ghost");
      drag.piece.style.opacity = 0.25;
    }
    dragged = true;
    const scale = board.getScreenCTM().a;
    drag.ghost.style.transform = `translate(${x / scale}px, ${y / scale}px)`;
  });

  function drop(event) {
    const held = drag;
    drag = null;
    if (!held?.ghost) return;
    held.ghost.remove();
    held.piece.style.opacity = "";
    setTimeout(() => (dragged = false));
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const spot = under?.closest(".board [data-move], .board [data-square]");
    if (event.type === "pointerup" && spot && spot !== held.holder) use(spot);
  }
  addEventListener("pointerup", drop);
  addEventListener("pointercancel", drop);
  // Otherwise a finger on a piece would scroll the page.
  addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
}
