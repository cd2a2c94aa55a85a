// Shows the link that signs another device in.
import { byId } from "../shared/dom.js";

byId("carry-on").addEventListener("sent", ({ detail }) => {
  byId("device-link").querySelector("img").src = detail.qr;
  byId("device-url").value = detail.url;
  byId("device-link").hidden = false;
});
