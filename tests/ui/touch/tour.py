"""A walk through every screen, stopping wherever there is something to look at."""

from tests.ui.touch.playing import TEN, answer, begin, card, create, open_power, seat, weaken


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
    ui.tap("how_to_play")
    for page in range(5):
        yield f"how-to-play-{page}"
        ui.tap("page/next" if page < 4 else "powers")
    yield "browser"
    ui.tap("help/borrow_power")
    yield "browser-help"
    ui.tap("ok", "back", "back", "new")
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
    ui.tap("key/done", "colour")
    yield "colour"
    ui.tap("colour/purple", "player_name")
    ui.type("Annabel\n")
    ui.tap("photo")
    yield "no-camera"
    ui.tap("back", "done")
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
    ui.tap("reseat")
    yield "reseat"
    ui.tap("done", "change/")
    yield "change"
    ui.tap("power", "uncover")
    yield "pick-again"
    ui.tap("keep", "keep")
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
    ui.tap("attacker", "others")
    yield "others"
    ui.tap(f"power/{seat(ui, 'Slug').id}")
    yield "player"
    with ui.holding("peek"):
        yield "peek"
    ui.tap("back")
    open_power(ui, "Crab")
    yield "power"
    ui.tap("help/")
    yield "power-help"
    ui.wait(50)
    yield "time-up"
    ui.tap("menu")
    yield "menu"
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
    open_power(ui, "Slug")
    ui.tap("use/")
    if ui.purpose == "target":
        yield "secret-target"
        ui.tap(card(ui, "Crab"))
    ui.tap("pair/4/5")
    yield "reveal"
    ui.tap("moment")
    yield "looks"
    ui.tap("looks/3", "length/4", "pair/2/3")
    yield "sum"
    _to_turn(ui, "Crab")
    open_power(ui, "Crab")
    ui.tap("use/")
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
    ui.tap("back", "pair/1/2", "end")
    yield "revealed"
    ui.tap(f"power/{seat(ui, 'Slug').id}")
    yield "known"
    ui.tap("help/")
    yield "help"
    ui.tap("ok", "report/")
    yield "covered"
    ui.tap("uncover")
    yield "report"
    ui.tap("quip/")
    if len(ui.match.referee.view().seats) > 2:
        open_power(ui, "Twins")
        yield "divide"
        ui.tap("divide", "moment")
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
    ui.tap("recap")
    yield "saved"
    ui.tap("ok", "rematch")
    yield "rematch"


def _hosting(ui):
    ui.tap("home")
    yield "home"
    for key in ("matches", "champions", "settings", "quit"):
        ui.tap(key)
        yield key
        ui.tap("back")
