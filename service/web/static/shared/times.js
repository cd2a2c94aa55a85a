// Shows each <time> in the reader's time zone and language.

const STYLES = {
  date: { dateStyle: "medium" },
  moment: { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" },
};

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

/** The two largest units: "2d 4h", "9m 30s". */
function duration(seconds) {
  const parts = UNITS.map(([unit, size], n) => [unit, Math.floor((seconds % (UNITS[n - 1]?.[1] ?? Infinity)) / size)]);
  const first = parts.findIndex(([unit, count]) => count || unit === "second");
  const { lang } = document.documentElement;
  return parts.slice(first, first + 2).filter(([, count], n) => count || !n)
    .map(([unit, count]) => count.toLocaleString(lang, { style: "unit", unit, unitDisplay: lang === "en" ? "narrow" : "short" })).join(" ");
}

// Counted from when the server's figure arrived, so a wrong clock on the phone doesn't matter.
function tick() {
  for (const clock of document.querySelectorAll("[data-since]")) {
    clock.shownAt ??= Date.now();
    clock.textContent = duration(Math.floor(Number(clock.dataset.since) + (Date.now() - clock.shownAt) / 1000));
  }
  for (const clock of document.querySelectorAll("[data-left]")) {
    clock.shownAt ??= Date.now();
    const spent = "running" in clock.dataset ? (Date.now() - clock.shownAt) / 1000 : 0;
    clock.textContent = duration(Math.max(0, Math.ceil(clock.dataset.left - spent)));
  }
}
setInterval(tick, 1000);

export function showTimes(root = document) {
  tick();
  for (const field of root.querySelectorAll("input[data-utc]")) {
    const moment = new Date(field.dataset.utc);
    field.defaultValue = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  }
  for (const time of root.querySelectorAll("time[data-show]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, STYLES[time.dataset.show]);
  }
}
