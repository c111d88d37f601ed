"""The `claymaster` command: arguments and wiring."""

import argparse
import importlib
import keyword
import logging
import sys
from collections.abc import Sequence
from typing import NoReturn

from hardware.storage.log_file import logging_to
from hardware.storage.save_folder import save_folder
from ui.commands import CommandError
from ui.terminal.streams import OutputLost, standard_error, standard_output

# Only the chosen command's module is imported, so that terminal play loads neither OpenCV nor Kivy.
COMMANDS = {
    "kiosk": "the touchscreen referee (the default)",
    "demo": "the kiosk on a drawn table, with no hardware",
    "serve": "the kiosk with no window, for a tablet to show",
    "play": "the same referee in a terminal",
    "recap": "write a match's story as a web page",
    "dice": "read the dice in pictures",
    "throws": "find the throws in a video, or replay a recording",
    "targets": "write the calibration board and corner tags as a PDF",
    "calibrate": "fit the lens and the table, from a blank sheet or the printed board",
    "measure": "follow figures through pictures and measure between them",
    "simulate": "have bots play whole matches, to see what a house rule does",
    "doctor": "check the display, cameras, serial ports and saves, and say how to mend them",
    "export": "write matches and champions to a file for another kiosk",
    "import": "take in the matches and champions of such a file",
}


class Parser(argparse.ArgumentParser):
    """Reports a mistake in the arguments as one sentence, like any other failure."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"claymaster: {message}; see `{self.prog} --help`.\n")


def parser_for(command: str) -> Parser:
    """The arguments that every command shares. The kiosk's help also lists the other commands."""
    if command == "kiosk":
        listing = "\n".join(f"  {name:<10} {job}" for name, job in COMMANDS.items())
        parser = Parser(
            prog="claymaster",
            description="A referee for Claydonia that reads dice and measures clay.",
            epilog=f"commands (claymaster COMMAND --help says more):\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    else:
        parser = Parser(prog=f"claymaster {command}", description=COMMANDS[command])
    parser.add_argument("--json", action="store_true", help="print only JSON, one object a line")
    parser.add_argument("--verbose", action="store_true", help="log what the app does, to standard error too")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    with standard_error():
        try:
            with standard_output():
                return _run(list(sys.argv[1:] if argv is None else argv))
        except CommandError as failure:
            if not (isinstance(failure, OutputLost) and failure.reader_left):
                print(f"claymaster: {failure}", file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            return 130


def _run(words: list[str]) -> int:
    command = words.pop(0) if words and not words[0].startswith("-") else "kiosk"
    if command not in COMMANDS:
        print(f"claymaster: there is no command {command!r}; choose from {', '.join(COMMANDS)}.", file=sys.stderr)
        return 2
    module = importlib.import_module(f"ui.commands.{command}" + "_" * keyword.iskeyword(command))
    parser = parser_for(command)
    module.add_arguments(parser)
    arguments = parser.parse_args(words)
    with logging_to(save_folder(), verbose=arguments.verbose):
        logging.getLogger("ui").info("Running %s on Python %s, %s", command, sys.version.split()[0], sys.platform)
        status: int = module.run(arguments)
    return status


if __name__ == "__main__":
    sys.exit(main())
