"""A walk through every screen, stopping wherever there is something to look at."""

from dataclasses import replace

from tests.ui.touch.playing import TEN, answer, begin, body, card, create, seat, weaken


def tour(ui, players):
    """Yields a name for each stop."""
    ui.venue.change_settings(replace(ui.venue.settings, reduced_motion=True))
    yield "home-empty"
    yield from _setting_up(ui)
    arsenal = ["add_limb/huge", "add_limb/tiny", "add_missile/marble", "add_missile/walnut"]
    begin(ui, *TEN[:players], build=[arsenal], powers=["stomp", "bowl"])
    yield from _fighting(ui)
    yield from _ending(ui, TEN[:players])
    yield from _hosting(ui)


def _setting_up(ui):
    ui.tap("new")
    yield "roster-empty"
    ui.tap("add", "add_missile/marble", "wings/more", "wings/more", "add_limb/large")
    yield "create"
    ui.tap("limb/")
    yield "limb"
    ui.tap("back", "name")
    yield "name"
    ui.tap("key/done", "done")
    if ui.purpose == "pick_power":
        yield "cover"
        ui.tap("uncover")
        yield "pick-power"
        ui.seek("stomp")
        yield "keep-power"
        ui.tap("keep")
    create(ui, "Slug")
    create(ui, "Bat")
    yield "roster"
    ui.tap("start")
    yield "first"
    ui.tap("first/")
    yield "direction"
    ui.tap("home")


def _fighting(ui):
    yield "turn-fresh"
    ui.tap(card(ui, "Slug"), "Small Claw")
    yield "to-hit"
    ui.tap("pair/3/5")
    yield "damage"
    ui.tap("face/6")
    yield "again"
    ui.tap("die/")
    yield "fix-die"
    ui.tap("face/5")
    yield "corrected"
    ui.tap("more")
    yield "turn"
    ui.tap("Small Claw")
    yield "refusal"
    ui.tap("dismiss", "counter")
    yield "counter"
    ui.tap("counter", f"peek/{seat(ui, 'Slug').id}")
    yield "peek"
    ui.tap("back", f"power/{seat(ui, 'Crab').id}")
    yield "power"
    ui.tap("back", "missile")
    yield "missile"
    ui.tap("pick/0")
    yield "struck"
    ui.tap(card(ui, "Slug"))
    yield "impact"
    ui.tap("face/3", card(ui, "Crab"), "move")
    yield "move"
    ui.tap("length/1", "log")
    yield "log"
    ui.tap("back", "fix", f"tab/{seat(ui, 'Slug').id}")
    yield "fix"
    ui.tap("hurt/")
    yield "key-pad"
    ui.tap("back", "back", "wipe")
    yield "wipe"
    ui.wait(16)


def _ending(ui, names):
    while ui.match.referee.view().active != seat(ui, "Crab").id or body(ui, "Crab").attacks_left < 4:
        answer(ui, "end")
    weaken(ui, "Slug", to=2)
    ui.tap(card(ui, "Slug"), "Small Fist", "pair/4/4", "face/4")
    yield "dice-right"
    ui.tap("done")
    yield "colours-out"
    ui.tap("colours_out")
    yield "smash"
    ui.tap("smashed")
    for name in names[2:]:
        ui.match.fix(f"retire/{seat(ui, name).id}")
    ui.frame()
    yield "victory"
    ui.tap("rematch")
    yield "rematch"


def _hosting(ui):
    ui.tap("home")
    yield "home"
    for key in ("matches", "champions", "settings", "quit"):
        ui.tap(key)
        yield key
        ui.tap("back")
