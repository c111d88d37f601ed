"""Taps to every screen of Claustrophobia!, yielding a name at each."""


def gather(ui, *kinds):
    ui.new_match("claustrophobia")
    for kind in kinds:
        ui.seek(f"add/{kind}")
        ui.tap("done")


def pick_cards(ui, sphere="physical"):
    while ui.purpose == "card":
        ui.tap("uncover")
        if sphere in ui.keys:
            ui.tap(sphere)
        while cards := [key for key in ui.keys if key.startswith("card/") and key.endswith(sphere)]:
            ui.tap(cards[0])


def roll_advantage(ui):
    """Each later seat rolls lower."""
    while ui.purpose in ("bid", "advantage"):
        wanted, rolled = (
            ui.match.dice_wanted.count,
            sum(seat.score is not None for seat in ui.match.referee.view().seats),
        )
        ui.match.throw([6] * wanted if rolled == 0 else [1 + rolled % 5] * wanted)
        ui.frame()
    while ui.purpose == "roll_off":
        ui.tap("roll_for_me")


def tour(ui, crowd=False):
    """Pip has +1 and goes first. Bird sits in seat 3."""
    ui.new_match("claustrophobia")
    yield "nobody"
    ui.tap("add/gnome", "modifier/more", "note")
    ui.type("A trowel, a lamp and a length of very good string\n")
    yield "sheet"
    ui.tap("physical/more")
    yield "sheet_over"
    ui.tap("done")
    yield "sheet_refused"
    ui.tap("dismiss", "physical/less", "done")
    for kind in ("gnome", "creature", *(("creature",) * 4 + ("gnome",) * 3) * crowd):
        ui.seek(f"add/{kind}")
        ui.tap("done")
    yield "party"
    ui.tap("check")
    yield "who_checks"
    ui.tap("check/c2/social", "all", "count/3", "count/1")
    yield "checked"
    ui.tap("start")
    yield "aims"
    ui.tap("ready", "uncover")
    yield "card"
    ui.tap("mental")
    yield "cover"
    if crowd:
        ui.tap("uncover", "physical", "uncover", "card/c4/physical")
        yield "creatures"
        ui.wait(60)
    pick_cards(ui)
    yield "cards_up"
    ui.tap("by_face", "face/6", "face/6")
    yield "advantage"
    ui.tap("by_count")
    roll_advantage(ui)
    yield "turn"
    ui.tap("seat/c1")
    yield "about"
    ui.tap("ok")
    ui.tap("attack/c3")
    yield "defence_dice"
    ui.tap("all")
    yield "attack"
    ui.tap("count/1", "count/1", "count/2")
    yield "defence"
    ui.tap("face/5", "face/2")
    yield "raise"
    ui.tap("raise/3")
    yield "telling"
    ui.tap("go_on")
    yield "place"
    ui.tap("face/3")
    yield "redo"
    ui.tap("face/1", "face/1")
    yield "wounded"
    ui.tap("fix", "tab/c3")
    yield "fixes"
    ui.tap("wound/c3", "key/1", "key/done")
    yield "fate"
    ui.tap("captured")
    if crowd:
        yield "fallen"
        while ui.purpose in ("turn", "aim"):
            ui.tap("pass")
        yield "round_2"
        ui.tap("fix", "call/gnomes")
    yield "result"
    ui.tap("rematch", "sheet/c2", "remove")
    yield "leaving"
    ui.tap("sit_out")
    ui.seek("saved")
    yield "saved"
