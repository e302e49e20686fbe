// Slides each of a learner's bars to where Python has drawn it, and brings a blunder into view.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
let before = new Map();

addEventListener("drawn", ({ detail }) => {
  const bars = [...document.querySelectorAll("[data-bar]")];
  for (const bar of calm.matches || detail.page ? [] : bars) {
    const [from, to] = [before.get(bar.dataset.bar), bar.dataset.share];
    if (from && from !== to) bar.animate({ transform: [`scale(${from}, 1)`, `scale(${to}, 1)`] }, 160);
  }
  // On a phone, the button that finds a blunder is far below the board that shows it.
  if (detail.focus === "next") document.getElementById("board").scrollIntoView({ block: "center" });
  before = new Map(bars.map((bar) => [bar.dataset.bar, bar.dataset.share]));
});
