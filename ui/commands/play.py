"""`claymaster play`: the referee in a terminal."""

import argparse
from contextlib import closing
from pathlib import Path

from hardware.sensors.interface import Sensors
from hardware.sensors.keyboard import Keyboard
from hardware.storage.save_folder import save_folder
from ui.commands import CommandError, reported
from ui.commands.devices import add_device_arguments, open_devices
from ui.commands.rules_file import add_preset_argument, house_rules_for, preset_for
from ui.controller.app import Controller
from ui.controller.client import TableClient
from ui.controller.errors import MatchError
from ui.controller.games import DEFAULT_GAME, GAMES
from ui.controller.match import Match
from ui.terminal.loop import converse
from ui.terminal.people import PeopleDialogue
from ui.terminal.scripts import ScriptDialogue
from ui.terminal.streams import standard_input


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=GAMES, help=f"default: {DEFAULT_GAME}")
    parser.add_argument("--match", metavar="NAME", help="the name to save under; an existing match is resumed")
    parser.add_argument("--seed", type=int, metavar="N", help="makes the app's own rolls repeatable")
    parser.add_argument("--rules", type=Path, metavar="FILE", help="house rules for a new match, as TOML")
    add_preset_argument(parser)
    add_device_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    typed = standard_input()
    by_hand = arguments.camera is None and arguments.tower is None
    sensors = Sensors() if by_hand else open_devices(arguments.camera, arguments.tower, record=arguments.record)
    with closing(Controller(save_folder(), sensors, assume=False)) as controller:
        with reported(MatchError):
            match, notices = _open_match(controller, arguments)
        client = TableClient(match)
        dialogue = (ScriptDialogue if arguments.json else PeopleDialogue)(client)
        with closing(dialogue):
            converse(controller, client, dialogue, Keyboard(typed), notices)
        if (error := controller.unsaved()) is not None:
            raise CommandError(f"The last steps are lost. {error}")
    return 0


def _open_match(controller: Controller, arguments: argparse.Namespace) -> tuple[Match, list[str]]:
    if arguments.match is not None and controller.exists(arguments.match):
        match = controller.resume(arguments.match)
        if arguments.game not in (None, match.game):
            raise CommandError(f'"{match.name}" is a match of {match.title}; leave out --game, or pick another name.')
        frozen = ["This match keeps the house rules it began with; --rules and --preset are for new ones."]
        return match, [] if arguments.rules is None and arguments.preset is None else frozen
    game = arguments.game or DEFAULT_GAME
    house_rules = None if arguments.rules is None else house_rules_for(GAMES[game], arguments.rules)
    preset = preset_for(GAMES[game], arguments.preset)
    return controller.new_match(game, arguments.match, arguments.seed, house_rules, preset), []
