// Slides each of a learner's bars from where it was to where Python has drawn it.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
let before = new Map();

addEventListener("drawn", ({ detail }) => {
  const bars = [...document.querySelectorAll("[data-bar]")];
  for (const bar of calm.matches || detail.page ? [] : bars) {
    const [from, to] = [before.get(bar.dataset.bar), bar.dataset.share];
    if (from && from !== to) bar.animate({ transform: [`scale(${from}, 1)`, `scale(${to}, 1)`] }, 160);
  }
  before = new Map(bars.map((bar) => [bar.dataset.bar, bar.dataset.share]));
});
