// Every seat but mine gets a bot of the chosen level.
import { byId } from "../shared/dom.js";

byId("bots").form.addEventListener("submit", () => {
  const { seats } = JSON.parse(byId("players").value);
  byId("bots").value = JSON.stringify(Array(seats - 1).fill(byId("level").value));
});
