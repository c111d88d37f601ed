// The WebSocket of a page's link. It reconnects by itself, and never sends again what it sent before.

import { byId, showText } from "./dom.js";

const PING_MS = 2000;
const SILENCE_MS = 7000;
const RETRY_MS = 1000;

export class Connection {
  /**
   * @param {() => void} onOpen
   * @param {(data: string | ArrayBuffer) => void} onMessage
   */
  constructor(onOpen, onMessage) {
    this.onOpen = onOpen;
    this.onMessage = onMessage;
    this.banner = byId("connection", HTMLElement);
    /** @type {WebSocket | null} */
    this.socket = null;
    this.heardMs = 0;
    this.connect();
    setInterval(() => this.check(), PING_MS);
    document.addEventListener("visibilitychange", () => this.check());
  }

  /**
   * @param {object} message
   * @returns {boolean} Whether it was sent. A tap made while the link is down is dropped.
   */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  connect() {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}/socket`);
    socket.binaryType = "arraybuffer";
    this.socket = socket;
    this.heardMs = Date.now();
    socket.onopen = () => {
      showText(this.banner, "");
      document.body.dataset.link = "up";
      this.onOpen();
    };
    socket.onmessage = ({ data }) => {
      this.heardMs = Date.now();
      if (data !== "pong") this.onMessage(data);
    };
    socket.onclose = () => this.lost();
  }

  check() {
    if (this.socket === null || document.hidden) return;
    if (Date.now() - this.heardMs > SILENCE_MS) this.lost();
    else if (this.socket.readyState === WebSocket.OPEN) this.socket.send("ping");
  }

  async lost() {
    if (this.socket === null) return;
    const wasUp = document.body.dataset.link === "up";
    this.socket.onclose = this.socket.onmessage = this.socket.onopen = null;
    this.socket.close();
    this.socket = null;
    document.body.dataset.link = "down";
    showText(this.banner, wasUp ? "Reconnecting…" : await whyNot());
    setTimeout(() => this.connect(), wasUp ? RETRY_MS / 4 : RETRY_MS);
  }
}

/** A browser hides why a WebSocket was refused, so the same address is asked in plain HTTP. */
async function whyNot() {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), PING_MS);
  try {
    const response = await fetch(`${location.pathname}/socket`, { signal: stop.signal });
    return response.status > 400 ? await response.text() : "Reconnecting…";
  } catch {
    return "Clay Master does not answer. Check that it is running, and that this is the same Wi-Fi.";
  }
}
