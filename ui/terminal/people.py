"""`play` for people: numbered menus, typed dice, and commands that start with a slash."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from rules.prompts import Choice, Distance, Number, Prompt, Refused, Roll, Text
from rules.views import Seat
from ui.controller.client import TableClient
from ui.controller.narration import log_lines
from ui.controller.views import Refusal
from ui.terminal.streams import clear_screen
from ui.terminal.typing_in import is_several_faces, numbered, typed_answer, typed_faces, typed_number

HELP = """\
/undo               take back the last step
/allow              allow what was just refused
/more               list the options that the rules bar, with their reasons
/seats              how everyone stands
/sheet SEAT         all that the table knows of that seat
/peek SEAT          that seat's secrets
/log                the match so far, with a number for each roll
/correct N FACES    change the dice of roll N
/fix [N [VALUE]]    list the Clay Master's fixes, or make one
/quit               leave; the match is already saved"""


class PeopleDialogue:
    """On a real terminal a secret waits behind Enter, and is wiped from the screen afterwards."""

    def __init__(self, match: TableClient) -> None:
        self._match = match
        self._onlookers = sys.stdout.isatty()
        self._looking: str | None = None
        self._peeked = False
        self._asked: int | None = None
        self._told: Refusal | None = None
        self._commands: dict[str, Callable[[str], object]] = {
            "undo": self._undo,
            "allow": lambda _: match.allow_anyway(),
            "more": self._more,
            "seats": self._seats,
            "sheet": lambda number: print(*self._seat(number, "sheet").describe(), sep="\n"),
            "peek": self._peek,
            "log": lambda _: print("\n".join(log_lines(match.log()))),
            "correct": self._correct,
            "fix": self._fix,
            "help": lambda _: print(HELP),
            "quit": _quit,
        }
        print(f'{match.match.title}, saved as "{match.match.name}". Type /help for commands.')
        if match.view.steps > 1:
            self._seats("")

    def show(self, error: str | None = None, notices: Sequence[str] = ()) -> None:
        match = self._match
        if not self._onlookers:
            match.uncover()
        if self._onlookers and self._looking not in (None, match.looking):
            clear_screen()
        self._looking, view, prompt = match.looking, match.view, match.prompt
        for event in match.take_news():
            print(event.text)
        for problem in filter(None, (error, self._refusal(), view.save_error, *notices)):
            print(f"! {problem}")
        if view.over:
            print(f"\n{view.game.headline} Type /quit to leave, or /undo.")
        elif prompt is None:
            print(f"\nA secret for {self._name(view.private_to)}. Everyone else, look away. Press Enter.")
        elif not (error and self._asked == view.serial):  # A slip does not bring a long menu up again.
            self._ask(prompt)
        self._asked = None if prompt is None else view.serial
        print("> ", end="", flush=True)

    def tell_status(self, device: str, status: str, error: str | None) -> None:
        print(f"[{device}: {status}]{'' if error is None else ' ' + error}\n> ", end="", flush=True)

    def close(self) -> None:
        """Leaving, even by Ctrl+C, leaves no secret on the screen."""
        if self._onlookers and (self._peeked or self._looking is not None):
            clear_screen()

    def hear(self, line: str) -> None:
        if self._peeked:
            self._peeked, self._asked = False, None
            clear_screen()
        line, prompt = line.strip(), self._match.prompt
        word, _, rest = line.removeprefix("/").partition(" ")
        command = self._commands.get(word.casefold())
        try:
            # The slash may be left out, except where the line could be a name.
            if command is not None and (line.startswith("/") or not (rest or isinstance(prompt, Text))):
                command(rest.strip())
            elif self._match.view.over or (line.startswith("/") and not isinstance(prompt, Text)):
                raise Refused("That is not a command; /help lists them.")
            elif prompt is None:
                self._match.uncover()
            else:
                self._answer(prompt, line)
        except Refused as refused:
            self.show(str(refused))
        else:
            self.show()

    def _name(self, player: str | None) -> str:
        return self._match.view.game.name_of(player or "")

    def _whispers(self, seat: str) -> list[str]:
        return [event.text for event in self._match.take_whispers(seat)]

    def _refusal(self) -> str | None:
        """Each is told once."""
        told, self._told = self._told, self._match.refusal
        if self._told is None or self._told is told:
            return None
        return self._told.text + " Type /allow to allow it." * self._told.can_allow

    def _ask(self, prompt: Prompt[Any]) -> None:
        match = self._match
        if prompt.private_to is not None:
            print("", f"For {self._name(prompt.private_to)} alone:", *self._whispers(prompt.private_to), sep="\n")
        print(f"\n{prompt.text}")
        if isinstance(prompt, Choice):
            for number, option in numbered(prompt).items():
                if option.barred is None:
                    print(f"{number:3}  {option.label}")
            if prompt.on_throw is not None:
                typed = ", or type its dice with spaces between" * (prompt.on_throw.dice.count > 1)
                print(f"({prompt.option(prompt.on_throw.option).label}: r rolls for it{typed})")
        elif match.doubt is not None:
            print(match.doubt.text, "Seen:", *(die.value for die in match.doubt.dice))
        elif match.view.measure is not None and match.view.measure.value is not None:
            print(f"The camera says {match.view.measure.value:g}; Enter takes it. {match.view.measure.doubt or ''}")
        else:
            print(f"({_hint(prompt)})")

    def _answer(self, prompt: Prompt[Any], line: str) -> None:
        match = self._match
        dice = match.dice_wanted
        if dice is not None and line.casefold() == "r":
            match.roll_for_me()
        elif dice is not None and (isinstance(prompt, Roll) or is_several_faces(line)):
            match.throw(typed_faces(line, dice.sides))
        else:
            match.answer(typed_answer(prompt, line, None if match.view.measure is None else match.view.measure.value))

    def _undo(self, _: str) -> None:
        label = self._match.view.undo_label
        if self._match.undo():
            print(f"Undone: {label}")

    def _more(self, _: str) -> None:
        prompt = self._match.prompt
        if not isinstance(prompt, Choice) or prompt.offered == prompt.options:
            raise Refused("No option is barred just now.")
        for number, option in numbered(prompt).items():
            if option.barred is not None:
                print(f"{number:3}  {option.label}: {option.barred}")

    def _seats(self, _: str) -> None:
        for seat in self._match.view.game.seats:
            print(f"{seat.number:3}  {seat.name}: {seat.status}")

    def _seat(self, number: str, command: str) -> Seat:
        seat = next((seat for seat in self._match.view.game.seats if str(seat.number) == number), None)
        if seat is None:
            raise Refused(f"Give the number of a seat, as in /{command} 2; /seats lists them.")
        return seat

    def _peek(self, number: str) -> None:
        seat = self._seat(number, "peek")
        secrets = [*self._whispers(seat.id), *self._match.peek(seat.id).secrets]
        print(f"For {seat.name} alone:", *secrets, sep="\n")
        self._peeked = self._onlookers

    def _correct(self, words: str) -> None:
        number, _, faces = words.partition(" ")
        entry = next((entry for entry in self._match.log() if entry.faces and str(entry.index) == number), None)
        if entry is None:
            raise Refused("Give the number of a roll and its true faces, as in /correct 12 3 5; /log shows them.")
        self._match.correct(entry.index, typed_faces(faces.strip(), entry.sides))

    def _fix(self, words: str) -> None:
        fixes = {str(number): fix for number, fix in enumerate(self._match.view.fixes, 1)}
        number, _, value = words.partition(" ")
        if not number:
            for key, fix in fixes.items():
                print(f"{key:>3}  {fix.label}" + ("" if fix.takes == "nothing" else f" (add the {fix.takes})"))
        elif number not in fixes:
            raise Refused("Give the number of a fix; /fix alone lists them.")
        else:
            fix = fixes[number]
            self._match.fix(fix.id, typed_number(value.strip()) if fix.takes == "number" else value)


def _quit(_: str) -> None:
    raise EOFError


def _hint(prompt: Prompt[Any]) -> str:
    match prompt:
        case Roll():
            return "type the faces, or r to have them rolled"
        case Number(suggested=suggested):
            limits = f"{prompt.minimum} or more" if prompt.maximum is None else f"{prompt.minimum} to {prompt.maximum}"
            return limits if suggested is None else f"{limits}; Enter for {suggested}"
        case Distance(assumed=assumed):
            return f"in {prompt.unit}" if assumed is None else f"in {prompt.unit}; Enter for {assumed:g}"
        case Text(suggested=suggested) if suggested:
            return f"Enter for {suggested}"
        case Text():
            return "type it"
    return "press Enter when done"
