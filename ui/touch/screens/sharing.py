"""Tablets and phones: the three links as QR codes, and who holds which seat."""

from dataclasses import dataclass
from functools import partial

from ui.art import theme
from ui.controller.sharing import Link
from ui.touch.screens.base import Screen, Sheet, Shell
from ui.touch.screens.sheets import Confirm, as_host
from ui.touch.widgets.basics import Action, Art, Button, Caption, Card, Label, Picture
from ui.touch.widgets.controls import Pager, Tiles
from ui.touch.widgets.layout import Column, Element, Row
from ui.web.qr import qr_picture
from ui.web.sharing import CERTIFICATE_WARNING, NOBODY_CONNECTS

TITLE = "Tablets and phones"
_ADDRESSES_EVERY_S = 5.0


@dataclass(frozen=True)
class _About:
    title: str
    use: str
    art: Art
    colour: theme.Colour
    text: str


_LINKS: dict[Link, _About] = {
    "screen": _About(
        "Tablet",
        "A tablet is the big screen",
        "tablet",
        theme.BLUE,
        "Scan this with the tablet beside the table, and it shows this screen. Keep this code from the players. "
        "In the tablet's own settings, stop it from locking by itself.",
    ),
    "camera": _About(
        "Camera",
        "A phone is the camera",
        "camera",
        theme.ORANGE,
        f"Scan this with the phone that goes over the table. {CERTIFICATE_WARNING}",
    ),
    "players": _About(
        "Players",
        "Each player has a secret card",
        "phone",
        theme.GREEN,
        "Each player scans this, for a secret card on their own phone. Anybody without one plays on this screen.",
    ),
}


def _code(url: str) -> Element:
    return Picture(qr_picture(url))


class SharingScreen(Screen):
    """One code shows at a time, so that the players' one can be held up without giving the kiosk away."""

    def __init__(self, kiosk: Shell, link: Link | None = None) -> None:
        super().__init__(kiosk)
        self._sharing = kiosk.sharing
        has_tablet = self._sharing.screen is not None and self._sharing.screen.tablets > 0
        self._link: Link = link or ("players" if has_tablet or kiosk.controller.match is not None else "screen")
        self._looked_s = float("-inf")

    def stamp(self) -> object:
        sharing = self._sharing
        return sharing.on and (tuple(map(self._status, _LINKS)), sharing.lonely, tuple(sharing.addresses))

    def tick(self) -> None:
        if self._sharing.on and self.kiosk.now() - self._looked_s > _ADDRESSES_EVERY_S:
            self._looked_s = self.kiosk.now()
            self._sharing.refresh_addresses()

    def build(self) -> Element:
        return self._links() if self._sharing.on else self._invitation()

    def _invitation(self) -> Element:
        tiles = [Card(Caption(each.use, each.art), theme.pale(each.colour), margin=30) for each in _LINKS.values()]
        text = (
            "They join by QR code, over the same Wi-Fi as this computer. There is nothing to install, and no account."
        )
        body = Column((Column if self.kiosk.upright else Row)(*tiles).share(3), Label(text))
        switch = Button("Turn on", partial(self._sharing.switch, True), art="yes", key="on", colour=theme.GREEN)
        return self.page(TITLE, "phone", body, switch)

    def _links(self) -> Element:
        sharing, upright, about = self._sharing, self.kiosk.upright, _LINKS[self._link]
        url = sharing.links()[self._link]
        tabs = Row(
            *(
                Button(
                    each.title,
                    partial(setattr, self, "_link", link),
                    art=each.art,
                    note=self._status(link),
                    key=f"link/{link}",
                    colour=each.colour if link == self._link else theme.pale(each.colour),
                    ringed=link == self._link,
                )
                for link, each in _LINKS.items()
            )
        )
        error = self._error()
        words = Column(
            Label(about.text).share(3),
            Card(Label(error, 26), theme.pale(theme.RED)).share(3) if error else None,
            Label(url, theme.SMALL, colour=theme.SOFT_INK),
        )
        body = Column(_code(url).share(1.2), words) if upright else Row(_code(url), words.share(1.6))
        small = partial(Button, size=28)
        return self.page(
            TITLE,
            "phone",
            Column(tabs.fixed(104), body),
            small("Seats", self._seats, art="phone", key="seats") if self.kiosk.controller.match is not None else None,
            small("Other address", sharing.next_address, key="address") if len(sharing.addresses) > 1 else None,
            small("New code", self._ask_to_renew, art="again", key="renew"),
            None if sharing.always else small("Turn off", self._ask_to_stop, art="quit", key="off"),
        )

    def _status(self, link: Link) -> str:
        screen, cards = self._sharing.screen, self._sharing.cards
        if link == "camera":
            return "connected" if self._sharing.camera_sends else "not connected"
        count = 0 if screen is None or cards is None else screen.tablets if link == "screen" else cards.connected
        return f"{count} connected" if count else "not connected"

    def _error(self) -> str:
        if self._sharing.addresses[0].startswith("127."):
            return "Only this computer can open these links. Join a Wi-Fi network, or a phone's hotspot."
        return NOBODY_CONNECTS if self._sharing.lonely else ""

    def _seats(self) -> None:
        self.kiosk.open(SeatsScreen(self.kiosk))

    def _ask_to_renew(self) -> None:
        text = "Every device that scanned this code is cut off, until it scans the new one."
        if self._link == "screen" and self._sharing.always:
            text += " The new one is printed where Clay Master was started."
        renew = partial(self._sharing.renew, self._link)
        self.kiosk.open(Confirm(self.kiosk, "Make a new code?", text, "New code", renew, art="again"))

    def _ask_to_stop(self) -> None:
        text = "Every tablet and phone is cut off. The match goes on at this computer."
        stop = partial(self._sharing.switch, False)
        self.kiosk.open(Confirm(self.kiosk, "Turn it off?", text, "Turn off", stop, art="quit"))


class SeatsScreen(Screen):
    def __init__(self, kiosk: Shell) -> None:
        super().__init__(kiosk)
        self._pager = Pager()

    def stamp(self) -> object:
        cards = self.kiosk.sharing.cards
        return cards and cards.revision

    def build(self) -> Element:
        cards = self.kiosk.sharing.cards
        tiles: list[Element] = []
        for holder in () if cards is None else cards.holders():
            seat, title = holder.seat, f"{holder.seat.number}. {holder.seat.name}"
            if holder.player is None:
                tiles.append(Card(Caption(title, None, "no phone"), theme.WHITE))
            else:
                note = f"{holder.player}'s phone{'' if holder.connected else ', not connected'}"
                free = partial(self._ask_to_free, seat.id, seat.name, holder.player)
                tiles.append(Button(title, free, art="phone", note=note, key=f"free/{seat.id}", colour=theme.GREEN))
        hint = Label("Tap a seat to free it for another phone." if tiles else "Nobody has a seat yet.").fixed(50)
        return self.page("Seats", "phone", Column(hint, Tiles(tiles, self._pager, (340, 110), (560, 150))))

    def _ask_to_free(self, seat: str, name: str, player: str) -> None:
        cards = self.kiosk.sharing.cards
        assert cards is not None
        text = f"{player}'s phone loses {name}'s card, and any phone can take it."
        self.kiosk.open(Confirm(self.kiosk, "Free this seat?", text, "Free it", partial(cards.free, seat), art="phone"))


class JoinSheet(Sheet):
    """The players' code, for anybody at the table. The other links are the host's."""

    def stamp(self) -> object:
        cards = self.kiosk.sharing.cards
        return cards and (cards.connected, cards.builders())

    def tick(self) -> None:
        if not self.kiosk.sharing.on:
            self.close()

    def build(self) -> Element:
        kiosk = self.kiosk
        host = partial(as_host, kiosk, lambda: kiosk.open(SharingScreen(kiosk)))
        buttons = Row(
            Button("Back", self.close, art="back", key="back"),
            Button("Seats and links", host, art="settings", key="sharing", size=30),
        )
        title = Label("Scan this for your secret card", theme.HEADING).fixed(60)
        body = Column(title, _code(kiosk.sharing.links()["players"]), Label(phones_note(kiosk)).fixed(40))
        return self.card(Column(body, buttons.fixed(theme.TARGET)), 760, 780)


def phone_camera_choice(kiosk: Shell) -> tuple[str, str, Action]:
    """For a list of cameras to pick from."""
    return "A phone", "By QR code, with no app", lambda: kiosk.open(SharingScreen(kiosk, "camera"))


def phones_note(kiosk: Shell) -> str:
    """Who is still building on a phone, or else how many phones there are. It belongs in the stamp of who shows it."""
    cards = kiosk.sharing.cards
    if cards is None:
        return ""
    if builders := cards.builders():
        return f"Still building: {', '.join(builders)}"
    return f"{cards.connected} connected" if cards.connected else ""


def phones_button(kiosk: Shell) -> Button:
    """For a match's screens: it leads to the players' code, or lets the host turn sharing on."""

    def opened() -> None:
        if kiosk.sharing.on:
            kiosk.open(JoinSheet(kiosk))
        else:
            as_host(kiosk, lambda: kiosk.open(SharingScreen(kiosk)))

    return Button("Phones", opened, art="phone", note=phones_note(kiosk), key="phones", size=28, margin=8)
