// The − and + beside each count, and typing straight over a count.

addEventListener("click", ({ target }) => {
  const button = target.closest(".audit-count [data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  input.value = Math.max(0, Number(input.value) + Number(button.dataset.step));
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

addEventListener("focusin", ({ target }) => {
  if (target.matches(".audit-count input")) target.select();
});
