// Shows each <time> in the reader's time zone and language.

const STYLES = {
  date: { dateStyle: "medium" },
  moment: { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" },
};

export function showTimes(root = document) {
  for (const time of root.querySelectorAll("time[data-show]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, STYLES[time.dataset.show]);
  }
}
