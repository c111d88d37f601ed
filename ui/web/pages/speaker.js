// The kiosk's sounds and its caller, on the tablet.

/** @type {AudioContext | null} */
let audio = null;
/** @type {Map<string, Promise<AudioBuffer>>} */
const sounds = new Map();

/** Call it from a tap: until then a browser stays silent. */
export function unlock() {
  if (audio === null) {
    audio = new AudioContext();
    say(" ");
  }
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {string} name */
export async function play(name) {
  const context = audio;
  if (context === null) return;
  const sound =
    sounds.get(name) ??
    fetch(`/static/${encodeURIComponent(name)}.wav`)
      .then((response) => response.arrayBuffer())
      .then((wav) => context.decodeAudioData(wav));
  sounds.set(name, sound);
  try {
    const source = new AudioBufferSourceNode(context, { buffer: await sound });
    source.connect(context.destination);
    if (context.state === "running") source.start();
  } catch {
    sounds.delete(name);
  }
}

/**
 * In place of whatever is being said, and in one of the tablet's own voices: a browser's other voices send the words to its maker.
 * @param {string} text
 */
export function say(text) {
  if (!("speechSynthesis" in window)) return;
  const voices = speechSynthesis.getVoices();
  const own = voices.filter((voice) => voice.localService && voice.lang.startsWith("en"));
  const voice = own.find((each) => each.default) ?? own.find((each) => each.lang === navigator.language) ?? own[0];
  if (voice === undefined && voices.length > 0) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = voice?.lang ?? "en";
  // Left alone, a browser whose voices are all its own picks the best of them, and Apple's list starts with jokes.
  if (voice !== undefined && voices.some((each) => !each.localService)) utterance.voice = voice;
  if (speechSynthesis.speaking || speechSynthesis.pending) speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

export function hush() {
  if ("speechSynthesis" in window) speechSynthesis.cancel();
}
