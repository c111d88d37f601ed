"""`claymaster simulate`: bots play whole matches."""

import argparse
import re
import textwrap
from pathlib import Path
from typing import Any

from tqdm import tqdm

from rules.claydonia.tables import MOST_PLAYERS
from rules.ruleset import Setup
from ui.commands import CommandError, print_json
from ui.commands.rules_file import add_preset_argument, house_rules_for, preset_for
from ui.controller.games import DEFAULT_GAME, GAMES
from ui.controller.studies import STUDIES, Study, play_match

MOST_MATCHES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=GAMES, default=DEFAULT_GAME, help=f"default: {DEFAULT_GAME}")
    parser.add_argument("--matches", type=int, default=400, metavar="N", help="default: 400")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed plays the same matches")
    parser.add_argument("--rules", type=Path, metavar="FILE", help="house rules, as TOML")
    add_preset_argument(parser)
    parser.add_argument(
        "--players", type=_players, metavar="N", help="for Claydonia: 4 (the default), or a range: 2-10"
    )


def _players(text: str) -> range:
    found = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", text.strip())
    if found is None or not 2 <= int(found[1]) <= int(found[2] or found[1]) <= MOST_PLAYERS:
        raise argparse.ArgumentTypeError(f"give a number from 2 to {MOST_PLAYERS}, or a range such as 3-6")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def run(arguments: argparse.Namespace) -> int:
    if not 1 <= arguments.matches <= MOST_MATCHES:
        raise CommandError(f"--matches must be from 1 to {MOST_MATCHES:,}.")
    if arguments.players is not None and arguments.game not in STUDIES:
        raise CommandError("This game's bots choose their own number of players; leave out --players.")
    ruleset = GAMES[arguments.game]
    house_rules = "" if arguments.rules is None else house_rules_for(ruleset, arguments.rules)
    setup: Setup[Any] = Setup(house_rules=house_rules, preset=preset_for(ruleset, arguments.preset))
    study = STUDIES.get(ruleset.name, Study)(arguments.players)
    finished = draws = 0
    for number in tqdm(range(arguments.matches), unit=" matches", leave=False, disable=None):
        stepper = play_match(ruleset, study, setup, f"{arguments.seed}/{number}")
        if stepper.prompt is None:
            finished += 1
            draws += not ruleset.view(stepper.state, None).winners
            study.record(stepper.state)
    if arguments.json:
        counts = {"matches": arguments.matches, "finished": finished, "draws": draws}
        print_json(counts | study.findings() | {"assumptions": study.assumptions})
        return 0
    print(f"{ruleset.title}: {finished:,} of {arguments.matches:,} matches finished, {draws:,} of them drawn.")
    print(*study.report(), "", "This assumes:", sep="\n")
    for assumption in study.assumptions:
        print(textwrap.fill(assumption, 100, initial_indent="- ", subsequent_indent="  "))
    return 0
