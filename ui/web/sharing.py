"""The host's switch for tablets and phones. While it is off, no port is open and the server is not even imported."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from ui.controller.app import Controller
from ui.controller.sharing import Link, new_key, open_links
from ui.web.addresses import Listen, ListenError

if TYPE_CHECKING:
    from ui.controller.cards.cards import Cards
    from ui.web.screen_link import ScreenLink
    from ui.web.server import WebServer

LONELY_S = 45.0
NOBODY_CONNECTS = (
    "Nobody has connected yet. Each device must be on the same Wi-Fi as this computer, and its firewall must let "
    "Clay Master in. Guest Wi-Fi often keeps devices apart: a phone's hotspot does not."
)
CERTIFICATE_WARNING = (
    "The phone will warn that this link is not private, since this computer made the certificate itself. "
    "Tap Advanced or Show Details, and go on to the page."
)


@dataclass(frozen=True)
class _Running:
    server: "WebServer"
    cards: "Cards"
    since_s: float


class Sharing:
    """Call it from the thread that steps the referee: `work` before each frame is drawn, and `publish` after.

    With `always`, there is no window, so the kiosk offers no way to switch sharing off.
    """

    def __init__(self, controller: Controller, listen: Listen | None = None, *, always: bool = False) -> None:
        self.always = always
        self.on_renewed: Callable[[], object] = lambda: None
        self._controller, self._listen = controller, listen or Listen()
        self._file = open_links(controller.folder)
        self._running: _Running | None = None
        self._addresses: list[str] = []
        self._has_camera = False

    @property
    def on(self) -> bool:
        return self._running is not None

    @property
    def cards(self) -> "Cards | None":
        return None if self._running is None else self._running.cards

    @property
    def screen(self) -> "ScreenLink | None":
        return None if self._running is None else self._running.server.screen

    @property
    def camera_sends(self) -> bool:
        return self._running is not None and self._running.server.camera.sending

    @property
    def lonely(self) -> bool:
        """Whether the links have been on offer for a good while, and no device has come."""
        running = self._running
        if running is None or running.server.visited or running.server.screen.tablets or running.cards.connected:
            return False
        return not self.camera_sends and self._controller.clock() - running.since_s > LONELY_S

    @property
    def last_match(self) -> str | None:
        """The match that was open when the app last stopped while sharing."""
        return self._file.record.match

    @property
    def addresses(self) -> list[str]:
        """This computer's, starting with the one in the links."""
        return self._addresses

    def links(self) -> dict[Link, str]:
        keys, (plain, secure), address = self._file.record.keys, self._file.record.ports, self._addresses[0]
        return {
            "screen": f"http://{address}:{plain}/screen/{keys.screen}",
            "players": f"http://{address}:{plain}/players/{keys.players}",
            "camera": f"https://{address}:{secure}/camera/{keys.camera}",
        }

    def refresh_addresses(self) -> None:
        """The computer may have joined another network. The address that the host picked stays first if it can."""
        found = self._listen.addresses()
        self._addresses = found if sorted(found) != sorted(self._addresses) else self._addresses

    def next_address(self) -> None:
        self._addresses = self._addresses[1:] + self._addresses[:1]

    def start(self) -> None:
        """Share until the app stops. Raises ListenError."""
        if self._running is not None:
            return
        from ui.controller.cards.cards import Cards
        from ui.web.certificate import kept_or_new
        from ui.web.listening import open_ports
        from ui.web.server import WebServer

        record = self._file.record
        listeners = open_ports(self._listen, record.ports)
        self.refresh_addresses()
        record.ports = listeners[0].getsockname()[1], listeners[1].getsockname()[1]
        record.certificate, record.runs = kept_or_new(record.certificate, self._addresses), record.runs + 1
        self._file.save()
        server = WebServer(listeners, record.certificate, partial(getattr, record, "keys"), self._listen.host)
        self._running = _Running(server, Cards(self._controller, record.runs), self._controller.clock())

    def resume(self) -> None:
        """Share again if the host left the switch on. A failure is told in a notice."""
        if self._file.record.on:
            self.switch(True)

    def switch(self, on: bool) -> None:
        """It stays so after a restart. A failure is told in a notice."""
        try:
            self.start() if on else self.close()
        except ListenError as problem:
            self._file.notices.append(str(problem))
        else:
            self._file.record.on, self._file.record.match = on, self._file.record.match if on else None
            self._file.save()

    def close(self) -> None:
        running, self._running = self._running, None
        if running is not None:
            running.server.stop()
            running.cards.close()
        if self._has_camera:
            self._has_camera = False
            self._controller.override_camera(None)

    def renew(self, link: Link) -> None:
        """The old link stops working at once. A phone that scans the new code still has its seat."""
        self._file.record.keys = msgspec.structs.replace(self._file.record.keys, **{link: new_key()})
        self._file.save()
        if self._running is not None:
            self._running.server.cut_off(link)
            self.on_renewed()

    def offer(self, name: str, data: bytes, content_type: str) -> str:
        """A link to this file, which a tablet that shows the kiosk is also offered. Sharing must be on."""
        from ui.web.screen_messages import Download

        assert self._running is not None
        path = self._running.server.downloads.offer(name, data, content_type)
        self._running.server.screen.cue(Download(name, path))
        return f"http://{self._addresses[0]}:{self._file.record.ports[0]}{path}"

    def work(self) -> None:
        """Act on what the phones have sent."""
        if (running := self._running) is None:
            return
        if (source := running.server.camera.take_source()) is not None:
            self._has_camera = True
            self._controller.override_camera(source)
        running.server.players.work(running.cards)
        running.cards.keep_up()

    def publish(self) -> None:
        """Bring the phones up to date."""
        if (running := self._running) is None:
            return
        running.cards.keep_up()
        match = self._controller.match
        if (name := None if match is None else match.name) != self._file.record.match:
            self._file.record.match = name
            self._file.save()
        running.server.players.publish(running.cards)

    def take_news(self) -> list[str]:
        """Sentences to show in passing."""
        running = self._running
        return [] if running is None else running.server.camera.take_news() + running.cards.take_news()

    def take_notices(self) -> list[str]:
        """Sentences that the host must not miss."""
        notices, self._file.notices = self._file.notices, []
        return notices + ([] if self._running is None else self._running.cards.take_notices())
