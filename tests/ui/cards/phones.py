"""A match with players' cards, and no network between them."""

import msgspec

from hardware.sensors.interface import Sensors
from ui.controller import commands
from ui.controller.app import Controller
from ui.controller.cards.cards import Cards
from ui.controller.cards.messages import Do, Join, Reply, TakeSeat


class Phone:
    """`heard` is every page that it would have been sent, and every refusal, as bytes."""

    def __init__(self, party, name):
        self.party, self.name, self.heard = party, name, []

    @property
    def page(self):
        return self.party.cards.page(self.name)

    @property
    def buttons(self):
        question = self.page.question
        return [] if question is None else [button for section in question.sections for button in section.buttons]

    @property
    def options(self):
        return [button.id for button in self.buttons if not button.barred]

    @property
    def seat(self):
        return self.page.seat

    def send(self, command):
        """Returns the refusal, if any."""
        refusal = self.party.cards.submit(self.name, command)
        self.heard += [] if refusal is None else [refusal.encode()]
        self.party.publish()
        return refusal

    def reply(self, name):
        """The command for a button: by id, by title, or by the start of its id if that ends in a slash."""
        found = [each for each in self.buttons if name in (each.id, each.title)]
        found += [each for each in self.buttons if name.endswith("/") and each.id.startswith(name) and not each.barred]
        assert found, f"no {name!r} among {self.options} at {self.page.question or self.page.notes}"
        return Reply(self.page.ticket, found[0].id, found[0].label)

    def tap(self, *names):
        for name in names:
            assert self.send(self.reply(name)) is None

    def answer(self, value):
        assert self.send(Reply(self.page.ticket, value)) is None

    def do(self, action):
        assert self.send(Do(self.page.ticket, action)) is None

    def sit(self, seat):
        return self.send(TakeSeat(self.page.ticket, seat))

    def draft(self, name, *build, power="speed"):
        self.tap("add", "name")
        self.answer(name)
        self.tap(*build, "done", power)

    def create(self, name, *build, power="speed"):
        self.draft(name, *build, power=power)
        self.do("send")
        self.tap(self.options[0])


class Party:
    def __init__(self, folder, game="claydonia", seed=1, house_rules=None):
        self.folder, self.phones, self.runs = folder, [], 1
        self.controller = Controller(folder, Sensors())
        self.controller.new_match(game, "match", seed, house_rules)
        self.cards = Cards(self.controller, self.runs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.controller.close()

    @property
    def match(self):
        return self.controller.match

    @property
    def table(self):
        return self.match.view(None)

    @property
    def purpose(self):
        prompt = self.match.view(self.table.private_to).prompt
        return prompt and prompt.purpose

    def join(self, *names):
        phones = [Phone(self, name) for name in names]
        self.phones += phones
        for phone in phones:
            self.cards.connect(phone.name)
            assert phone.send(Join(phone.name)) is None
        return phones

    def publish(self):
        self.cards.keep_up()
        for phone in self.phones:
            page = msgspec.json.encode(phone.page) + self.cards.portrait(phone.name)
            phone.heard += [] if phone.heard[-1:] == [page] else [page]

    def kiosk(self, *values):
        """Answer or command on the kiosk, for whoever is asked. A value that ends in a slash starts an option's id."""
        for value in values:
            viewer = self.table.private_to
            if isinstance(value, str) and value.endswith("/"):
                value = next(each.id for each in self.match.view(viewer).prompt.offered if each.id.startswith(value))
            if not isinstance(value, commands.Command):
                value = commands.Answer(value)
            viewer = viewer if isinstance(value, commands.Reply) else None
            assert self.match.submit(viewer, self.table.serial, value) is None
            self.publish()

    def play_until(self, purpose, faces=(2, 3, 4, 5, 6, 1)):
        """With each question's first option, and dice that differ."""
        for turn in range(200):
            if self.purpose == purpose:
                return
            prompt = self.match.view(self.table.private_to).prompt
            if prompt.kind == "roll":
                self.kiosk([faces[(turn + die) % len(faces)] for die in range(prompt.dice.count)])
            else:
                self.kiosk(prompt.offered[0].id if prompt.kind == "choice" else True)
        raise AssertionError(f"{purpose} was never asked")

    def start(self):
        self.kiosk("start")
        self.play_until("turn")

    def restart(self):
        """As after a kill: the cards are not closed."""
        self.controller.close()
        self.runs += 1
        self.controller = Controller(self.folder, Sensors())
        self.controller.resume("match")
        self.cards = Cards(self.controller, self.runs)
        for phone in self.phones:
            self.cards.connect(phone.name)
        self.publish()

    def seat(self, name):
        """As its own player sees it."""
        seat = next(seat for seat in self.table.game.seats if seat.name == name)
        return next(own for own in self.match.view(seat.id).game.seats if own.id == seat.id)
