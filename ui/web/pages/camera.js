// The phone over the mat: it opens the back camera, sends its frames, and says how to aim.

import { byId, showText } from "./dom.js";
import { FrameSender } from "./frames.js";
import { lastingId, randomId } from "./identity.js";

const AIMING_MS = 45000;
const REOPEN_MS = 2000;
const MOST_TILT_DEGREES = 30;
const MOVED_DEGREES = 4;
const LENS = "claymaster-lens";
// Without resizeMode, Chromium crops a picture of another shape to this one, and dice at its ends are lost.
const PICTURE = { width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 30 }, resizeMode: "none" };

/** @type {Record<string, string>} */
const CAMERA_ERRORS = {
  NotAllowedError: "The camera is not allowed. Allow it in the browser's settings for this page, and reload.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera. Close it.",
};

const video = byId("preview", HTMLVideoElement);
const status = byId("status", HTMLElement);
const advice = byId("advice", HTMLElement);
const lensButton = byId("lens", HTMLButtonElement);
const sender = { phone: lastingId("claymaster-camera"), visit: randomId() };

/** @type {MediaStreamTrack | undefined} */
let track;
let opening = false;
let refused = false;
let aimingUntilMs = performance.now() + AIMING_MS;
let restingTilt = 0;

const isAiming = () => performance.now() < aimingUntilMs;
const isLive = () => track?.readyState === "live" && !track.muted && !document.hidden;

const frames = new FrameSender(
  video,
  () => {
    const query = new URLSearchParams({ ...sender, lens: (track?.label ?? "").slice(0, 200), aiming: `${isAiming()}` });
    return isLive() ? `${location.pathname}/frame?${query}` : null;
  },
  (reply) => {
    if (!isLive()) return;
    const rate = frames.rate ? `, ${frames.rate} frames a second` : "";
    showStatus(reply.error ?? `This is the camera: ${video.videoWidth}×${video.videoHeight}${rate}`, !reply.error);
    showText(advice, isAiming() ? (reply.advice ?? "") : "");
    advice.className = `slab ${reply.good ? "go" : "warning"}`;
  },
);

/** @type {(text: string, good: boolean) => void} */
function showStatus(text, good) {
  showText(status, text);
  status.className = `slab ${good ? "go" : "warning"}`;
}

async function backLenses() {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
  return cameras.filter((camera) => !/front|user/i.test(camera.label));
}

/** @param {MediaTrackConstraints} which */
async function start(which) {
  track?.stop();
  const wanted = { ...PICTURE, ...which };
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
  [track] = video.srcObject.getVideoTracks();
  track?.addEventListener("mute", sayAsleep);
}

/** @param {string | null} label The lens to use. A browser's ids for lenses do not outlast a visit, but labels do. */
async function openCamera(label = rememberedLens()) {
  if (opening) return;
  opening = true;
  try {
    if (!isLive()) await start({ facingMode: { ideal: "environment" } });
    const lenses = await backLenses();
    const chosen = lenses.find((lens) => lens.label === label);
    if (chosen && chosen.label !== track?.label) await start({ deviceId: { exact: chosen.deviceId } });
    lensButton.hidden = lenses.length < 2;
    await keepAwake();
  } catch (error) {
    const name = error instanceof Error ? error.name : "";
    refused = name === "NotAllowedError";
    showStatus(CAMERA_ERRORS[name] ?? "The camera does not open here. Open this link in Safari or Chrome.", false);
  }
  opening = false;
}

function rememberedLens() {
  try {
    return localStorage.getItem(LENS);
  } catch {
    return null;
  }
}

async function keepAwake() {
  const lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  byId("awake", HTMLElement).hidden = lock !== undefined;
}

function sayAsleep() {
  navigator.sendBeacon(`${location.pathname}/asleep?${new URLSearchParams(sender)}`);
}

/** A hidden page loses its camera and its wake lock, and a phone call may take the camera too. */
function rejoin() {
  if (document.hidden || refused) return;
  if (track?.readyState !== "live") openCamera();
  else if (video.paused) video.play().catch(() => {});
}

lensButton.addEventListener("click", async () => {
  const labels = (await backLenses()).map((lens) => lens.label);
  const label = labels[(labels.indexOf(track?.label ?? "") + 1) % labels.length] ?? "";
  aimingUntilMs = performance.now() + AIMING_MS;
  await openCamera(label);
  localStorage.setItem(LENS, label);
});
byId("aim", HTMLButtonElement).addEventListener("click", () => {
  aimingUntilMs = performance.now() + AIMING_MS;
  // An iPhone tells its tilt only after it has been asked from a tap.
  Reflect.get(window.DeviceOrientationEvent ?? {}, "requestPermission")?.call(DeviceOrientationEvent);
  keepAwake();
});
addEventListener("deviceorientation", ({ beta, gamma }) => {
  if (beta === null || gamma === null) return;
  const radian = Math.PI / 180;
  const tilt = Math.acos(Math.cos(beta * radian) * Math.cos(gamma * radian)) / radian;
  if (Math.abs(tilt - restingTilt) > MOVED_DEGREES) {
    restingTilt = tilt;
    aimingUntilMs = performance.now() + AIMING_MS;
  }
  const text = `Too tilted (${Math.round(tilt / 5) * 5}°): point the camera more steeply down.`;
  showText(byId("tilt", HTMLElement), tilt > MOST_TILT_DEGREES ? text : "");
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return sayAsleep();
  rejoin();
  keepAwake();
});
addEventListener("pagehide", sayAsleep);
setInterval(rejoin, REOPEN_MS);
openCamera();
