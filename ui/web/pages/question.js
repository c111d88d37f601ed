// A question on a card: buttons for a choice, faces for a roll, and a field for anything else.

import { make } from "./dom.js";

/** @typedef {{id: string, label: string, title: string, note: string, help: string, icon: string, barred: string,
 *   on: boolean, colour: number}} Button */
/** @typedef {{title: string, buttons: Button[], folded: boolean}} Section */
/** @typedef {{kind: string, text: string, sections: Section[], count: number, sides: number, minimum: number,
 *   maximum: number | null, unit: string, suggested: string}} Question */
/** @typedef {{answer: (value: unknown, label?: string) => void, refuse: (text: string) => void}} Handlers */

const ONWARD = ["done", "end"];
const COLOURS = ["orange", "blue", "pink", "green", "yellow", "purple"];

/** @param {string} name */
function iconOf(name) {
  return name ? make("img", { src: `/static/icon-${name}.png`, alt: "" }) : null;
}

/**
 * @param {Question} question
 * @param {Handlers} handlers
 * @returns {import("./dom.js").Child[]}
 */
export function questionParts(question, handlers) {
  const heading = question.text ? make("h2", { className: "slab" }, question.text) : null;
  if (question.kind === "choice") {
    return [heading, ...question.sections.flatMap((section, place) => sectionParts(section, place, handlers))];
  }
  if (question.kind === "roll") return [heading, ...rollParts(question, handlers)];
  if (question.unit === "fingers") return [heading, ...reachParts(question, handlers)];
  if (question.kind !== "act") return [heading, field(question, handlers)];
  return [heading, make("button", { className: "go", onclick: () => handlers.answer(true) }, "Done")];
}

/** @type {(section: Section, place: number, handlers: Handlers) => import("./dom.js").Child[]} */
function sectionParts({ title, buttons, folded }, place, handlers) {
  const grid = make("div", { className: "buttons" }, ...buttons.map((button) => option(button, handlers)));
  grid.style.setProperty("--colour", `var(--pale-${title ? COLOURS[place % COLOURS.length] : "blue"})`);
  if (!folded) return [title && make("h3", {}, title), grid];
  const fold = make("details", { className: "folded" }, make("summary", {}, title), grid);
  fold.dataset.fold = title;
  return [fold];
}

/** @type {(button: Button, handlers: Handlers) => HTMLElement} */
function option(button, handlers) {
  const onclick = () => (button.barred ? handlers.refuse(button.barred) : handlers.answer(button.id, button.label));
  const note = (button.help && button.barred) || button.note;
  const face = [iconOf(button.icon), make("span", {}, button.title, note && make("small", {}, note))];
  const picker = button.help
    ? make("button", { className: "go", onclick }, `Pick ${button.title}`)
    : make("button", { className: ONWARD.includes(button.id) ? "option go" : "option", onclick }, ...face);
  picker.dataset.option = button.id;
  if (button.colour && !button.barred) picker.style.setProperty("--colour", `var(--bright-seat-${button.colour})`);
  if (button.on) picker.setAttribute("aria-pressed", "true");
  if (button.barred) picker.setAttribute("aria-disabled", "true");
  if (!button.help) return picker;
  const fold = make(
    "details",
    { className: "slab read-first" },
    make("summary", { className: "option" }, ...face),
    make("div", { className: "stack" }, make("p", {}, button.help), !button.barred && picker),
  );
  fold.classList.toggle("barred", Boolean(button.barred));
  fold.dataset.fold = button.id;
  return fold;
}

/** @type {(question: Question, handlers: Handlers) => HTMLElement[]} */
function rollParts({ count, sides }, handlers) {
  /** @type {number[]} */
  let faces = [];
  const entered = make("p", { className: "entered" });
  const show = () => {
    entered.textContent = Array.from({ length: count }, (_, die) => faces[die] ?? "_").join(" ");
  };
  /** @param {number} face */
  const add = (face) => {
    faces = [...faces.slice(0, faces.length < count ? count : 0), face];
    show();
    if (faces.length === count) handlers.answer(faces);
  };
  const clear = () => {
    faces = [];
    show();
  };
  show();
  const keys = Array.from({ length: sides }, (_, index) =>
    make("button", { onclick: () => add(index + 1) }, String(index + 1)),
  );
  const parts = [entered, make("div", { className: "faces" }, ...keys)];
  return count > 1 ? [...parts, make("button", { onclick: clear }, "Clear")] : parts;
}

/**
 * Where reach is required, "Too far" is no answer: the attack has to be taken back.
 * @type {(question: Question, handlers: Handlers) => HTMLElement[]}
 */
function reachParts({ maximum }, handlers) {
  const tooFar = () =>
    maximum === null ? handlers.answer(2) : handlers.refuse("Then tap Too far on the big screen, and move closer.");
  return [
    make("button", { className: "go", onclick: () => handlers.answer(maximum ?? 1) }, "In reach"),
    make("button", { className: "warning", onclick: tooFar }, "Too far"),
  ];
}

/** @type {(question: Question, handlers: Handlers) => HTMLElement} */
function field({ kind, text, minimum, maximum, suggested }, handlers) {
  const input = make("input", { ariaLabel: text });
  if (kind === "text") Object.assign(input, { placeholder: suggested, maxLength: 500 });
  else {
    const [step, inputMode] = kind === "number" ? ["1", "numeric"] : ["any", "decimal"];
    Object.assign(input, { type: "number", value: suggested, min: minimum, max: maximum ?? "", step, required: true });
    if (minimum >= 0) input.inputMode = inputMode;
  }
  const form = make("form", {}, input, make("button", { className: "go", type: "submit" }, "OK"));
  form.onsubmit = (event) => {
    event.preventDefault();
    handlers.answer(kind === "text" ? input.value : input.valueAsNumber);
  };
  return form;
}
