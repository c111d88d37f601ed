from tests.rules.claydonia.playing import Creature, match
from ui.recap.prose import Narrator, cast


def told(table):
    names = {body.id: body.name for seat in table.view.seats for body in seat.creatures}
    events = (event for entry in table.referee.log() for event in entry.events)
    paragraphs = Narrator().paragraphs((event, names) for event in events)
    return [" ".join(sentence.text for sentence in paragraph) for paragraph in paragraphs]


def test_a_turn_is_a_paragraph_and_a_volley_a_sentence():
    table = match("Crab", "Slug")
    table.hit("Crab", "Slug", (4, 4), 5)
    table.hit("Crab", "Slug", (1, 2))
    table.hit("Crab", "Slug", (4, 4), 3)
    for _ in range(2):
        table.hit_back("Slug", "Crab", (1, 2))
    table.pass_to("Crab")
    table.hit("Crab", "Slug", (1, 1))

    assert told(table) == [
        "Crab goes for Slug, and lands two of three blows for 8. Slug strikes back at Crab, and misses twice.",
        "Crab turns on Slug, and misses. Snake eyes: Crab is stunned until its next turn.",
    ]


def test_what_the_players_were_told_to_do_is_left_out():
    table = match(Creature("Dr. Blob", "teleport"), Creature("Slug", damage=49))
    table.use("Dr. Blob", "teleport")
    table.roll("check", 4, 4)
    table.hit("Dr. Blob", "Slug", (4, 4), 1)
    table.confirm_death()

    assert told(table)[-1].endswith(
        "The secret is out: Dr. Blob has Teleport! Dr. Blob teleports. Dr. Blob goes for Slug, and hits for 1. "
        "That is the end of Slug, smashed flat by Dr. Blob. Dr. Blob wins!"
    )


def test_a_critical_hit_is_told_after_the_blow_that_it_came_with():
    table = match("Crab", "Slug")
    table.critical("Crab", "Slug", (3, 3, 4), 1)
    table.roll("poison", 2)
    assert told(table) == ["Crab goes for Slug, and hits for 3. Crab rolls a critical hit: Poison!"]


def test_the_cast_is_named():
    assert cast(match("Crab", "Slug", "Bat").view.seats) == "Crab, Slug and Bat face each other."
