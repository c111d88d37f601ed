// The tablet: it shows the kiosk's own pixels, and sends back touches and keys.

import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { hush, play, say, unlock } from "./speaker.js";

/** @typedef {{scene: number, width: number, height: number, patches: {x: number, y: number, bytes: number}[]}} Header */
/** @typedef {{type: "sound", name: string} | {type: "say" | "refused", text: string} | {type: "hush"}
 *   | {type: "download", name: string, path: string}} Cue */

const FINGERS = 16;
const RESIZE_MS = 150;
/** @type {Record<string, string>} */
const KEYS = { Backspace: "\b", Enter: "\n" };

const canvas = byId("kiosk", HTMLCanvasElement);
const context = canvas.getContext("2d", { alpha: false });
const download = byId("download", HTMLElement);
/** @type {Map<number, number>} The kiosk's number for each pointer that is down. */
const fingers = new Map();
/** That of the picture on the glass; 0 until one has come over this connection. */
let scene = 0;
let resizing = 0;
let welcomed = false;

const connection = new Connection(
  () => {
    scene = 0;
    canvas.dataset.scene = "0";
    fingers.clear();
    sendSize();
  },
  (data) => (typeof data === "string" ? hear(JSON.parse(data)) : draw(data).catch(() => connection.lost())),
);

function sendSize() {
  const { width, height } = canvas.getBoundingClientRect();
  /** @param {number} side */
  const pixels = (side) => Math.min(Math.max(Math.round(side * devicePixelRatio), 100), 20000);
  connection.send({ type: "size", width: pixels(width), height: pixels(height) });
}

/** @param {ArrayBuffer} update */
async function draw(update) {
  const socket = connection.socket;
  let start = 4 + new DataView(update).getUint32(0);
  /** @type {Header} */
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(update, 4, start - 4)));
  const patches = await Promise.all(
    header.patches.map(async ({ x, y, bytes }) => {
      const jpeg = new Blob([new Uint8Array(update, start, bytes)], { type: "image/jpeg" });
      start += bytes;
      return { x, y, bitmap: await createImageBitmap(jpeg) };
    }),
  );
  if (socket === connection.socket) {
    if (canvas.width !== header.width || canvas.height !== header.height) {
      [canvas.width, canvas.height] = [header.width, header.height];
    }
    for (const { x, y, bitmap } of patches) context?.drawImage(bitmap, x, y);
    scene = header.scene;
    canvas.dataset.scene = String(scene);
    connection.send({ type: "shown" });
  }
  for (const { bitmap } of patches) bitmap.close();
}

/** @param {Cue} cue */
function hear(cue) {
  if (cue.type === "sound") play(cue.name);
  else if (cue.type === "say") say(cue.text);
  else if (cue.type === "hush") hush();
  else if (cue.type === "download") {
    Object.assign(byId("file", HTMLAnchorElement), { href: cue.path, textContent: `Download ${cue.name}` });
    download.hidden = false;
  }
}

/**
 * @param {"down" | "up" | "cancel"} phase
 * @param {PointerEvent} event
 */
function touched(phase, event) {
  if (phase === "down") {
    const taken = [...fingers.values()];
    const free = Array.from({ length: FINGERS }, (_, finger) => finger).find((finger) => !taken.includes(finger));
    if (free === undefined || event.button > 0 || scene === 0) return;
    fingers.set(event.pointerId, free);
  }
  const finger = fingers.get(event.pointerId);
  if (finger === undefined) return;
  if (phase !== "down") fingers.delete(event.pointerId);
  // The picture is centred in the canvas, and has another shape while the tablet turns or another one leads.
  const box = canvas.getBoundingClientRect();
  const scale = Math.min(box.width / canvas.width, box.height / canvas.height);
  /** @type {(offset: number, side: number) => number} */
  const share = (offset, side) => Math.min(Math.max(0.5 + offset / (side * scale), -1), 2);
  const x = share(event.clientX - box.left - box.width / 2, canvas.width);
  const y = share(event.clientY - box.top - box.height / 2, canvas.height);
  connection.send({ type: "touch", phase, finger, x, y, scene, width: event.width > 1 ? event.width : null });
}

/**
 * Browsers allow sound, a full screen and staying awake only after a tap, and the last only over HTTPS or localhost.
 * @param {PointerEvent} event
 */
function welcome(event) {
  unlock();
  if (welcomed) return;
  welcomed = true;
  navigator.wakeLock?.request("screen").catch(() => {});
  if (event.pointerType === "touch") document.documentElement.requestFullscreen?.().catch(() => {});
}

canvas.addEventListener("pointerdown", (event) => touched("down", event));
addEventListener("pointercancel", (event) => touched("cancel", event));
addEventListener("pointerup", (event) => {
  touched("up", event);
  welcome(event);
});
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
// Safari would zoom on a double tap, whatever touch-action says.
canvas.addEventListener("touchend", (event) => {
  event.preventDefault();
  unlock();
});
addEventListener("keydown", (event) => {
  const text = KEYS[event.key] ?? ([...event.key].length === 1 ? event.key : "");
  if (!text || ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph"))) return;
  event.preventDefault();
  connection.send({ type: "key", text, scene });
});
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(sendSize, RESIZE_MS);
});
document.addEventListener("visibilitychange", () => {
  welcomed = false;
});
download.addEventListener("click", () => {
  download.hidden = true;
});
