// A player's card. The kiosk says what is on it, so this page knows no game.

import { Connection } from "./connection.js";
import { byId, make, showText } from "./dom.js";
import { lastingId } from "./identity.js";
import { sendPhoto } from "./photo.js";
import { questionParts } from "./question.js";

/** @typedef {{id: string, number: number, colour: number, name: string, status: string, out: boolean,
 *   free: boolean}} Seat */
/** @typedef {{type: "card", ticket: string, player: string, headline: string, notes: string[],
 *   question: import("./question.js").Question | null, asked: boolean, actions: {id: string, label: string}[],
 *   seat: string | null, seats: Seat[], can_sit: boolean, takes_photo: boolean, secrets: string[],
 *   helps: {title: string, text: string}[], events: string[]}} Page */
/** @typedef {Page | {type: "portrait", url: string} | {type: "refused", text: string}} Message */

const REFUSAL_MS = 5000;
/** How long taps are ignored after other buttons have come up: they were aimed at what stood there before. */
const SETTLE_MS = 300;

const token = lastingId("claymaster-card");
const joinForm = byId("join", HTMLFormElement);
const nameField = byId("name", HTMLInputElement);
const photoFile = byId("photo-file", HTMLInputElement);
const refusal = byId("refusal", HTMLElement);
/** @param {string} id */
const part = (id) => byId(id, HTMLElement);

/** @type {Page | null} */
let page = null;
/** @type {Map<string, string>} What each part of the page was last made from. */
const madeFrom = new Map();
let photoUrl = "";
let renaming = false;
let settleTimer = 0;
let refusalTimer = 0;

const connection = new Connection(
  () => connection.send({ type: "hello", token }),
  (data) => hear(JSON.parse(String(data))),
);

/** @param {Message} message */
function hear(message) {
  if (message.type === "refused") refuse(message.text);
  else if (message.type === "portrait") photoUrl = message.url;
  else {
    if (message.asked && !page?.asked && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
    if (layoutOf(message) !== (page && layoutOf(page))) settle();
    if (sortOf(message) !== (page && sortOf(page)) && message.question) scrollTo(0, 0);
    page = message;
  }
  if (page) show(page);
}

function settle() {
  document.body.classList.add("settling");
  clearTimeout(settleTimer);
  settleTimer = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

/** @param {Page} shown */
function sortOf({ question, actions }) {
  return JSON.stringify([question?.kind, question?.sections[0]?.buttons[0]?.id, actions[0]?.id]);
}

/** Adding a leg again and again moves no button, so it needs no pause. @param {Page} shown */
function layoutOf({ question, actions }) {
  const options = question?.sections.flatMap((section) => section.buttons.map((button) => button.id));
  return JSON.stringify([question?.kind, options ?? question?.text, question?.count && question.text, actions]);
}

/** @param {string} text */
function refuse(text) {
  showText(refusal, text);
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => showText(refusal, ""), REFUSAL_MS);
}

/** @param {object} message */
function command(message) {
  if (page === null) return;
  showText(refusal, "");
  if (!connection.send({ ...message, ticket: page.ticket }))
    refuse("The kiosk is out of reach, so that did not count.");
}

/**
 * Make a part of the page afresh only if it differs, so that nothing is lost that is being typed or read.
 * @param {string} id
 * @param {unknown} source
 * @param {() => import("./dom.js").Child[]} build
 */
function renew(id, source, build) {
  if (madeFrom.get(id) === JSON.stringify(source)) return;
  madeFrom.set(id, JSON.stringify(source));
  const element = part(id);
  const folds = () => [...element.querySelectorAll("details")];
  const open = folds().flatMap((fold) => (fold.open ? [fold.dataset.fold] : []));
  element.replaceChildren(...make("div", {}, ...build()).childNodes);
  for (const fold of folds()) fold.open = open.includes(fold.dataset.fold);
}

/** @param {Page} shown */
function show(shown) {
  const { player, question, actions, notes, events, secrets, helps, seats } = shown;
  const own = seats.find((seat) => seat.id === shown.seat);
  joinForm.hidden = Boolean(player) && !renaming;
  part("card").hidden = !joinForm.hidden;
  Object.assign(document.body.dataset, { ticket: shown.ticket, asked: shown.asked });
  part("own").style.setProperty("--colour", own ? `var(--pale-seat-${own.colour})` : "var(--dough)");
  const portrait = byId("portrait", HTMLImageElement);
  const source = photoUrl || `/static/creature-${own?.colour ?? 1}.png`;
  if (portrait.getAttribute("src") !== source) portrait.src = source;
  showText(part("title"), own ? `${own.number}. ${own.name}` : player);
  showText(part("status"), own?.status ?? "");
  showText(part("headline"), shown.headline);
  showText(part("rename"), `Not ${player}?`);
  part("add-photo").hidden = photoFile.disabled = !shown.takes_photo;
  part("secrets").hidden = secrets.length + helps.length === 0;
  renew("secret-lines", [secrets, helps], () => [...secrets.map((line) => make("p", {}, line)), ...helps.map(help)]);
  renew("notes", notes, () => notes.map((note) => make("p", { className: "slab" }, note)));
  const handlers = { refuse, answer };
  // Half-entered dice belong to one roll, even if the next one reads the same.
  const roll = question?.kind === "roll" && shown.ticket;
  renew("question", [question, roll], () => (question ? questionParts(question, handlers) : []));
  renew("actions", actions, () => actions.map(action));
  renew("events", events, () => events.map((event) => make("p", {}, event)));
  const others = seats.filter((seat) => seat !== own);
  renew("seats", [others, shown.can_sit], () => [
    others.length > 0 && make("h3", {}, "At the table"),
    ...others.map((seat) => seatLine(seat, shown.can_sit)),
  ]);
}

/** @type {(value: unknown, label?: string) => void} */
function answer(value, label = "") {
  command({ type: "answer", value, label });
}

/** @param {{title: string, text: string}} power */
function help({ title, text }) {
  const fold = make("details", {}, make("summary", {}, `More about ${title}`), make("p", {}, text));
  fold.dataset.fold = title;
  return fold;
}

/** @param {{id: string, label: string}} offered */
function action({ id, label }) {
  const button = make("button", { className: id === "send" ? "go" : "" }, label);
  button.dataset.action = id;
  button.onclick = () => (id !== "discard" || confirm("Throw this draft away?")) && command({ type: "do", action: id });
  if (id === "send") button.style.gridColumn = "1 / -1";
  return button;
}

/** @type {(seat: Seat, canSit: boolean) => HTMLElement} */
function seatLine(seat, canSit) {
  const words = make("div", {}, `${seat.number}. ${seat.name}`, make("p", { className: "soft" }, seat.status));
  const line = make("div", { className: `slab seat${seat.out ? " out" : ""}` }, words);
  line.style.setProperty("--colour", `var(--pale-seat-${seat.colour})`);
  if (canSit && seat.free) {
    const button = make("button", {}, "This is me");
    button.dataset.seat = seat.id;
    button.onclick = () => command({ type: "seat", seat: seat.id });
    line.append(button);
  }
  return line;
}

joinForm.addEventListener("submit", (event) => {
  event.preventDefault();
  renaming = false;
  connection.send({ type: "join", name: nameField.value });
});
part("rename").addEventListener("click", () => {
  renaming = true;
  nameField.value = page?.player ?? "";
  if (page) show(page);
});
photoFile.addEventListener("change", async () => {
  const file = photoFile.files?.[0];
  const why = file ? await sendPhoto(file, token) : "";
  photoFile.value = "";
  if (why) refuse(why);
});
