// A photo under the board, for tracing. It is never sent anywhere.
import { byId } from "../shared/dom.js";
import { seen } from "./canvas.js";
import { keep, recall } from "./drafts.js";

const LONGEST_SIDE = 1600; // pixels, so that the browser has room to keep it
let photo = recall("photo"); // {address, x, y, width, height, size}

function show() {
  const image = byId("photo");
  byId("tool-photo").hidden = byId("photo-remove").hidden = byId("photo-size").parentElement.hidden = !photo;
  if (!photo) return image.removeAttribute("href");
  const [width, height] = [photo.width, photo.height].map((side) => side * 2 ** photo.size);
  for (const [name, value] of Object.entries({ x: photo.x - width / 2, y: photo.y - height / 2, width, height })) image.setAttribute(name, value);
  if (image.getAttribute("href") !== photo.address) image.setAttribute("href", photo.address);
  byId("photo-size").value = photo.size;
}

const settle = () => keep("photo", photo);

export function grab({ point: [fromX, fromY] }) {
  if (!photo) return null;
  const { x, y } = photo;
  return { move: ([toX, toY]) => show(Object.assign(photo, { x: x + toX - fromX, y: y + toY - fromY })), drop: settle };
}

byId("photo-file").onchange = async ({ target }) => {
  const bitmap = await createImageBitmap(target.files[0]).catch(() => null);
  target.setCustomValidity(bitmap ? "" : target.dataset.unread);
  if (!target.reportValidity()) return;
  const shrink = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const copy = Object.assign(document.createElement("canvas"), { width: bitmap.width * shrink, height: bitmap.height * shrink });
  copy.getContext("2d").drawImage(bitmap, 0, 0, copy.width, copy.height);
  const { x, y, width } = seen();
  photo = { address: copy.toDataURL("image/jpeg", 0.7), x, y, width: 0.9 * width, height: (0.9 * width * copy.height) / copy.width, size: 0 };
  settle(show());
};
byId("photo-size").oninput = ({ target }) => show((photo.size = Number(target.value)));
byId("photo-size").onchange = settle;
byId("photo-remove").onclick = () => settle(show((photo = null)));
show();
