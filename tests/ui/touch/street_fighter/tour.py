"""Taps to every screen of Street Fighter, yielding a name at each."""

from rules.street_fighter.hexes import LINE, MAP
from rules.street_fighter.ready_made import READY_MADE


def gather(ui, *names):
    ui.new_match("street-fighter")
    for name in names:
        ui.tap("add")
        ui.seek(f"ready/{name.lower()}")


def tap_hex(ui, name):
    ground = LINE if ui.match.referee.view().is_duel else MAP
    ui.tap_at(*ui.target("board").centres[ground.find(str(name))])


def sheets(ui):
    ui.new_match("street-fighter")
    yield "nobody"
    ui.tap("add")
    yield "add"
    ui.tap("new", "name")
    ui.type("Grandmaster Wobblesworth III\n")
    ui.tap("number/4", "number/4", "number/2")
    yield "traits"
    ui.tap("tab/backgrounds")
    for background, dots in (("biochem", 4), ("sensei", 2), ("resources", 4), ("contacts", 2), ("dragon_nest", 1)):
        ui.tap(f"rating/{background}", f"number/{dots}")
    yield "backgrounds"
    ui.tap("tab/renown", "rating/glory_points", "key/1", "key/2", "key/done")
    yield "renown"
    ui.tap("tab/specials", "special/new", "technique/grab")
    yield "special_kind"
    ui.tap("tab/effects", "throw", "knockdown")
    yield "special_effects"
    ui.tap("tab/numbers", "speed/less", "damage/more", "chi/more")
    yield "special_numbers"
    ui.tap("done")
    yield "specials"
    ui.tap("tab/more", "more/kippup")
    yield "more"
    ui.tap("tab/career", "career/week")
    yield "week"
    ui.tap("successes/1")
    yield "career"
    ui.tap("career/deed")
    yield "deed"
    ui.tap("row/33", "career/month")
    yield "purses"
    ui.tap("key/done", "done", "add", "ready/crane", "wrestling", "special_bar")
    yield "roster_options"
    ui.tap("start", "roll_for_me", "roll_for_me")
    yield "long_name"


def duel(ui):
    """Tiger against Crane, with the Special bar and taunts."""
    gather(ui, "Tiger", "Crane")
    ui.tap("special_bar", "taunts")
    yield "roster"
    ui.tap("start")
    yield "initiative"
    ui.tap("face/9", "face/2")
    yield "declare_far"
    ui.tap("play/short", "play/special1")
    yield "move"
    tap_hex(ui, 12)
    yield "too_far"
    tap_hex(ui, 8)
    yield "respond"
    ui.tap("interrupt", "suggested")
    yield "answer"
    ui.tap("press")
    yield "attack"
    ui.tap("successes/3", "entry", "face/8")
    yield "die_by_die"
    ui.tap("entry", "successes/0")
    yield "damage"
    ui.tap("bonus")
    yield "bonus"
    ui.tap("number/2", "successes/4")
    yield "dizzy"
    ui.tap("fix", "tab/p1")
    yield "fixes"
    ui.seek("bar/p1")
    ui.tap("key/3", "key/done", "boost/damage")
    yield "boosts"
    ui.tap("seat/p1")
    yield "about"
    ui.tap("tab/specials")
    yield "about_specials"
    ui.tap("tab/career")
    yield "about_career"
    ui.tap("back", "timekeeper")
    yield "timekeeper"
    ui.tap("back", "play/fierce", "suggested")
    yield "dishonorable"
    ui.tap("successes/3", "successes/6")
    yield "awards"
    ui.tap("change/p1")
    yield "award_rows"
    ui.tap("done", "confirm")
    yield "honor"
    ui.tap("successes/1")
    yield "result"
    ui.tap("rematch", "sheet/p2", "tab/more")
    yield "wounds"
    ui.tap("more/retire")
    yield "retire"


def wrestling(ui):
    """Crane strikes back at Bear, who has missed, and in the next turn is caught."""
    gather(ui, "Bear", "Crane")
    ui.tap("wrestling", "start", "face/10", "face/1", "play/roundhouse", "play/movement")
    tap_hex(ui, 8)
    ui.tap("suggested")
    yield "late_dodge"
    ui.tap("dodge", "successes/1", "successes/2", "suggested", "face/10", "face/1", "play/roundhouse", "play/special1")
    ui.tap("suggested")
    yield "barred"
    ui.tap("trade", "press", "successes/2", "successes/1")
    yield "held"


def brawl(ui, count=10):
    gather(ui, *READY_MADE[:count])
    ui.tap("special_bar")
    yield "roster"
    ui.tap("start", "face/10")
    while ui.purpose == "initiative":
        ui.tap("face/1")
    yield "declare"
    while ui.match.prompt.actor != "p1":
        ui.tap("play/strong")
    ui.tap("seat/p2", "play/special1")
    yield "move"
    ui.tap("suggested", "dodge")
    yield "attack"
    ui.tap("successes/1", "successes/2")
    yield "retreat"
    ui.tap("suggested", "timekeeper")
    yield "timekeeper"
    ui.tap("back", "fix")
    ui.seek("judges")
    yield "awards"
    ui.tap("confirm", "skip")
    yield "result"
