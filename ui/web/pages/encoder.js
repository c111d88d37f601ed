// A worker that turns frames into JPEGs. On the page's own thread, browsers encode only when they are idle.

import { encodeAndPost } from "./posting.js";

const canvas = new OffscreenCanvas(1, 1);
const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });

/** @param {MessageEvent<{picture: ImageBitmap, url: string, capturedMs: number}>} event */
self.onmessage = async ({ data: { picture, url, capturedMs } }) => {
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    [canvas.width, canvas.height] = [picture.width, picture.height];
  }
  context?.drawImage(picture, 0, 0);
  picture.close();
  const posted = encodeAndPost((type, quality) => canvas.convertToBlob({ type, quality }), url, capturedMs);
  self.postMessage(await posted.catch(() => ({ error: "This browser could not make a picture. Reload the page." })));
};
