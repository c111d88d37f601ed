// Takes frames from a video and has them sent. A frame that finds every encoder busy is dropped, never queued.

import { encodeAndPost } from "./posting.js";

/** @typedef {import("./posting.js").Reply} Reply */
/** @typedef {(url: string, capturedMs: number) => Promise<Reply>} Encoder */

const MOST_FRAMES_A_SECOND = 12; // The kiosk examines ten. More would only warm the phone and delay each frame.
const ENCODERS = 3;
const PAUSE_AFTER_ERROR_MS = 1000;
const UNANNOUNCED_MS = 1000;
const WORKER_PATIENCE_MS = 10000;
const RATE_WINDOW_MS = 2000;

export class FrameSender {
  /**
   * @param {HTMLVideoElement} video
   * @param {() => string | null} address Where the next frame goes, or null while there is none to send.
   * @param {(reply: Reply) => void} onReply
   */
  constructor(video, address, onReply) {
    this.address = address;
    this.onReply = onReply;
    const inWorker = typeof OffscreenCanvas !== "undefined";
    this.idle = Array.from({ length: ENCODERS }, () => (inWorker ? workerEncoder(video) : pageEncoder(video)));
    this.dueMs = 0;
    /** @type {number[]} */
    this.sentMs = [];
    onEachFrame(video, (capturedMs) => this.send(capturedMs));
  }

  /** Frames a second that the kiosk has lately taken. */
  get rate() {
    return Math.round((this.sentMs.length * 1000) / RATE_WINDOW_MS);
  }

  /** @param {number} capturedMs */
  async send(capturedMs) {
    const [nowMs, periodMs, url] = [performance.now(), 1000 / MOST_FRAMES_A_SECOND, this.address()];
    const encoder = url !== null && nowMs >= this.dueMs ? this.idle.pop() : undefined;
    if (encoder === undefined) return;
    this.dueMs = Math.max(this.dueMs, nowMs - periodMs / 2) + periodMs;
    const timed = `${url}&time=${(Math.max(capturedMs, 0) / 1000).toFixed(4)}`;
    const reply = await encoder(timed, performance.timeOrigin + capturedMs).catch(() => ({ error: "No picture yet." }));
    this.idle.push(encoder);
    if (reply.error) this.dueMs = performance.now() + PAUSE_AFTER_ERROR_MS;
    else this.sentMs.push(nowMs);
    this.sentMs = this.sentMs.filter((ms) => ms > nowMs - RATE_WINDOW_MS);
    this.onReply(reply);
  }
}

/**
 * Not every browser announces a camera's frames, even among those that offer to, so a timer stands in.
 * @param {HTMLVideoElement} video
 * @param {(capturedMs: number) => void} listener
 */
function onEachFrame(video, listener) {
  let [announcedMs, playedS] = [0, 0];
  /** @type {VideoFrameRequestCallback} */
  const announced = (nowMs, frame) => {
    video.requestVideoFrameCallback(announced);
    announcedMs = nowMs;
    listener(Math.min(frame.captureTime ?? nowMs, nowMs));
  };
  video.requestVideoFrameCallback?.(announced);
  setInterval(() => {
    const unannounced = performance.now() - announcedMs > UNANNOUNCED_MS && video.currentTime !== playedS;
    playedS = video.currentTime;
    if (unannounced && video.videoWidth > 0) listener(performance.now());
  }, 500 / MOST_FRAMES_A_SECOND);
}

/**
 * It hands over to the page for good if its worker cannot be loaded, cannot draw, or stops answering.
 * @param {HTMLVideoElement} video
 * @returns {Encoder}
 */
function workerEncoder(video) {
  const worker = new Worker("/static/encoder.js", { type: "module" });
  /** @type {Encoder | null} */
  let fallback = null;
  let abandon = () => {};
  const giveUp = () => {
    worker.terminate();
    fallback = pageEncoder(video);
    abandon();
  };
  worker.onerror = giveUp;
  return async (url, capturedMs) => {
    if (fallback) return fallback(url, capturedMs);
    const picture = await createImageBitmap(video);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(giveUp, WORKER_PATIENCE_MS);
      abandon = reject;
      worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        resolve(data);
      };
      worker.postMessage({ picture, url, capturedMs }, [picture]);
    });
  };
}

/**
 * For Safari before 16.4, whose workers cannot draw.
 * @param {HTMLVideoElement} video
 * @returns {Encoder}
 */
function pageEncoder(video) {
  const canvas = document.createElement("canvas");
  return (url, capturedMs) => {
    [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
    canvas.getContext("2d")?.drawImage(video, 0, 0);
    return encodeAndPost(
      (type, quality) => new Promise((resolve) => canvas.toBlob(resolve, type, quality)),
      url,
      capturedMs,
    );
  };
}
