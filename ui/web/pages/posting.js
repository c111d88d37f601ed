// Posts one frame to the kiosk, from the page or from a worker.

/** @typedef {{error?: string, advice?: string, good?: boolean}} Reply */

const QUALITY = 0.8;
const PATIENCE_MS = 4000;

/**
 * @param {(type: string, quality: number) => Promise<Blob | null>} encode
 * @param {string} url
 * @param {number} capturedMs Since 1970, as a worker's clock starts later than its page's.
 * @returns {Promise<Reply>}
 */
export async function encodeAndPost(encode, url, capturedMs) {
  const body = await encode("image/jpeg", QUALITY);
  const age = Math.min(Math.max(performance.timeOrigin + performance.now() - capturedMs, 0) / 1000, 1);
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`${url}&age=${age.toFixed(4)}`, { method: "POST", body, signal: stop.signal });
    return response.ok ? await response.json() : { error: await response.text() };
  } catch {
    return { error: "Clay Master does not answer. Check that it is running, and that this is the same Wi-Fi." };
  } finally {
    clearTimeout(timer);
  }
}
