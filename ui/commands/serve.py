"""`claymaster serve`: the kiosk with no window, for a tablet to show."""

import argparse
import sys
import threading
from contextlib import closing

from ui.commands import CommandError, print_json, reported
from ui.commands.devices import add_device_arguments, add_listen_argument, open_controller, open_demo_controller
from ui.controller.sharing import Link
from ui.terminal.streams import obeys_escapes, print_escapes
from ui.touch.launch import open_hidden_window
from ui.web.addresses import ListenError
from ui.web.qr import qr_text
from ui.web.sharing import CERTIFICATE_WARNING, LONELY_S, NOBODY_CONNECTS, Sharing

# The tablet's comes last, so that it is the one left in view.
_TITLES: dict[Link, str] = {
    "camera": f"The phone over the mat. {CERTIFICATE_WARNING}",
    "players": "Each player's phone.",
    "screen": "The tablet that is the kiosk. It shows the other two codes under Tablets and phones.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_device_arguments(parser)
    add_listen_argument(parser)
    parser.add_argument("--demo", action="store_true", help="play on a drawn table, and save nothing")
    parser.add_argument("--new-keys", action="store_true", help="make the links of earlier runs stop working")


def run(arguments: argparse.Namespace) -> int:
    if arguments.demo and (arguments.camera is not None or arguments.tower is not None):
        raise CommandError("the demo keeps its drawn table; leave out --demo, or --camera and --tower.")
    opened = open_demo_controller() if arguments.demo else open_controller(arguments)
    with opened as controller, closing(Sharing(controller, arguments.listen, always=True)) as sharing:
        open_hidden_window()
        from ui.touch.app import KioskApp

        app = KioskApp(controller, sharing, windowed=False)
        for link in _TITLES if arguments.new_keys else ():
            sharing.renew(link)
        with reported(ListenError):
            sharing.start()
        sharing.on_renewed = lambda: _print_links(sharing, arguments.json)
        sharing.on_renewed()
        lonely = threading.Timer(LONELY_S + 1, lambda: sharing.lonely and print(NOBODY_CONNECTS, file=sys.stderr))
        lonely.daemon = True
        lonely.start()
        app.run()
        lonely.cancel()
    return 0


def _print_links(sharing: Sharing, as_json: bool) -> None:
    links = sharing.links()
    if as_json:
        print_json(links)
        return
    for link, title in _TITLES.items():
        print(f"\n{title}")
        print_escapes(qr_text(links[link], in_colour=sys.stdout.isatty() and obeys_escapes()) + "\n")
        print(links[link])
    if others := sharing.addresses[1:]:
        print(f"\nIf no device gets through, try another of this computer's addresses: {', '.join(others)}.")
    print("\nClay Master is running. Ctrl+C stops it.", flush=True)
