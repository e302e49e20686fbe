// Only the browser knows the user's time zone.

const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

addEventListener("drawn", () => {
  for (const time of document.querySelectorAll("time[data-when]")) {
    const when = new Date(Number(time.dataset.when));
    if (!Number.isNaN(when.getTime())) time.textContent = format.format(when);
  }
});
