// Sends a photo of the clay. It is made small here first, which also spares the kiosk a phone's own formats.

const LONGEST_SIDE_PX = 1024;

/** @param {File} file */
async function shrunk(file) {
  try {
    const picture = await createImageBitmap(file);
    const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(picture.width, picture.height));
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
    const context = canvas.getContext("2d");
    if (context === null) return file;
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    picture.close();
    return (await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9))) ?? file;
  } catch {
    return file;
  }
}

/**
 * @param {File} file
 * @param {string} token
 * @returns {Promise<string>} Why the photo was not taken, or nothing if it was.
 */
export async function sendPhoto(file, token) {
  const request = { method: "POST", headers: { "X-Card-Token": token }, body: await shrunk(file) };
  try {
    const response = await fetch(`${location.pathname}/photo`, request);
    return response.ok ? "" : await response.text();
  } catch {
    return "The photo did not reach the kiosk. Try again.";
  }
}
