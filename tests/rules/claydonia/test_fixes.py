from tests.rules.claydonia.playing import Creature, match


def test_a_fix_made_while_dice_are_out_is_kept():
    table = match("A", "B")
    table.hit("A", "B", (3, 4))
    table.fix("hurt", "B", 10)
    table.roll("damage", 3)
    assert table.hit_points("B") == 37


def test_healing_at_the_dice_check_prevents_the_death():
    table = match("A", Creature("B", damage=49))
    table.hit("A", "B", (3, 4), 3)
    table.fix("heal", "B", 4)
    table.confirm_death()
    assert (table.hit_points("B"), table.prompt.purpose, table.seat("A").kills) == (4, "turn", 0)


def test_reviving_takes_back_the_kill():
    table = match("A", Creature("B", damage=49), "C")
    table.hit("A", "B", (3, 4), 3)
    table.confirm_death()
    table.fix("heal", "B", 7)
    assert (table.hit_points("B"), table.seat("B").out, table.seat("A").kills) == (7, False, 0)


def test_a_fatal_fix_ends_the_attack_and_credits_nobody():
    table = match("A", "B", "C")
    table.hit("A", "B", (3, 4))
    table.fix("hurt", "B", 99)
    table.confirm_death()
    assert (table.prompt.purpose, table.seat("A").kills) == ("turn", 0)


def test_retiring_a_bystander_leaves_the_attack_running():
    table = match("A", "B", "C")
    table.hit("A", "B", (3, 4))
    table.fix("retire", "C")
    table.roll("damage", 3)
    table.fix("retire", "B")
    assert table.view.headline == "A wins!"


def test_a_stun_can_be_lifted_and_an_attack_given_back():
    table = match("A", "B")
    table.hit("A", "B", (1, 1))
    table.fix("stun", "A")
    table.fix("attack_back", "A")
    assert (len(table.offered(kind="attack")), table.attacks_left("A")) == (4, 4)


def test_limbs_are_changed_in_the_build_menu():
    table = match("A", "B")
    table.fix("limbs", "A")
    table.build(Creature("A", limbs=("huge horn",), legs=5, missiles=("egg",)))
    creature = table.creature("A")
    assert (creature.attacks_left, creature.handspans, table.health("A")) == (1, 4, (50, 50))
    assert table.can("missile", "A")


def test_the_order_can_be_changed():
    table = match("A", "B", "C", "D")

    def order():
        return "".join(table.view.name_of(player) for player in table.view.order)

    table.fix("reverse")
    assert order() == "ADCB"
    table.fix("next", "B")
    assert order() == "ABDC"
    table.fix("now", "D")
    assert table.prompt.text == "D's turn"


def test_a_late_player_is_built_after_the_attack_and_plays_last():
    table = match("A", "B")
    table.hit("A", "B", (3, 4))
    table.fix("add_player")
    table.roll("damage", 3)
    table.build(Creature("Crab"))
    table.mutate(Creature("Crab"))
    assert table.view.order[-1] == table.seat("Crab").id
    assert table.offered(kind="attack", target=table.id("Crab"))


def test_cancelling_returns_to_the_menu():
    table = match("A", "B")
    table.attack("A", "B")
    table.fix("cancel")
    assert (table.prompt.purpose, table.hit_points("B")) == ("turn", 50)


def test_a_late_player_whose_build_is_cancelled_takes_no_seat():
    table = match("A", "B")
    table.fix("add_player")
    table.fix("cancel")
    assert ([seat.name for seat in table.view.seats], table.view.draft) == (["A", "B"], None)
