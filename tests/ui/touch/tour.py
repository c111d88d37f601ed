"""A walk through every screen, stopping wherever there is something to look at."""

from tests.ui.touch.playing import TEN, answer, begin, card, create, seat, weaken


def tour(ui, players):
    """Yields a name for each stop."""
    ui.controller.change_settings(reduced_motion=True)
    yield "home-empty"
    yield from _setting_up(ui)
    arsenal = ["add_limb/huge", "add_limb/tiny", "add_missile/marble", "add_missile/walnut"]
    begin(ui, *TEN[:players], build=[arsenal], powers=["stomp", "bowl", "divide_self"])
    yield from _fighting(ui)
    yield from _powers(ui)
    yield from _ending(ui, TEN[:players])
    yield from _hosting(ui)


def _setting_up(ui):
    ui.tap("new")
    yield "which-game"
    ui.tap("back")
    ui.kiosk.play(lambda: ui.controller.new_match(seed=1))
    ui.frame()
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


def _powers(ui):
    _to_turn(ui, "Slug")
    ui.tap(f"power/{seat(ui, 'Slug').id}", "use/")
    if ui.purpose == "target":
        yield "secret-target"
        ui.tap(card(ui, "Crab"))
    ui.tap("pair/4/5")
    yield "looks"
    ui.tap("looks/3", "length/4", "pair/2/3")
    _to_turn(ui, "Crab")
    ui.tap(f"power/{seat(ui, 'Crab').id}", "use/")
    if ui.purpose == "target":
        ui.tap(card(ui, "Slug"))
    ui.tap("pair/4/5")
    yield "share"
    ui.tap(card(ui, "Crab"))
    yield "number"
    ui.tap("number/2", "done", "key/2")
    yield "total"
    ui.tap("key/5")
    yield "sixes"
    ui.tap("sixes/1", "die/")
    yield "fix-total"
    ui.tap("back", "pair/1/2", "end", card(ui, "Crab"))
    yield "revealed"
    ui.tap("help/")
    yield "help"
    ui.tap("ok", "report/")
    yield "report"
    ui.tap("quip/")
    if len(ui.match.referee.view().seats) > 2:
        ui.tap(card(ui, "Twins"), f"power/{seat(ui, 'Twins').id}", "use/", "looks/0")
        yield "deal"
        ui.tap("done")
        _to_turn(ui, "Twins")
        yield "halves"


def _to_turn(ui, name):
    answer(ui, "end")
    while ui.match.referee.view().active != seat(ui, name).id:
        answer(ui, "end")
    ui.frame()


def _ending(ui, names):
    _to_turn(ui, "Crab")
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
