"""One attack, from naming a target to counting its wounds (G5, G11 to G14)."""

from functools import lru_cache

from rules.claustrophobia.counting import SUCCESS, Outcome, ones_phrase, outcome, successes
from rules.claustrophobia.game import Game
from rules.claustrophobia.state import Character, Clash, Match, Pool, Wounds
from rules.menu import Menu
from rules.plurals import counted


async def take_turn(game: Game, who: Character) -> None:
    """Anybody may be named, foes first. The attacker announces a number of dice before the defender does."""
    state, sphere = game.state, who.aim
    menu: Menu[Character | None] = Menu()
    for target in sorted(state.standing(), key=lambda other: state.team(other) == state.team(who)):
        if target is not who:
            ally = state.team(target) == state.team(who)
            label = f"Attack {target.label} ({'an ally, ' * ally}{sphere.title()} {target.dice[sphere]})"
            menu.add(f"attack/{target.id}", label, target, actor=who.id, target=target.id, ally=ally)
    menu.add("pass", f"{who.label} passes", None, actor=who.id)
    text = f"{who.label}: attack whom, with up to {who.dice[sphere]} {sphere.title()}?"
    named = await menu.pick(game.table, f"turn/{who.id}", text, actor=who.id)
    if named is None:
        state.round.waiting.remove(who.id)
        game.announce("pass", f"{who.label} passes.", seat=who.id)
        return
    count = await game.how_many("attack_dice", who, sphere, f"against {named.label}")
    state.clash = Clash(sphere, Pool(who.id, count), Pool(named.id))
    text = f"{who.label} attacks {named.label} with {count} {sphere.title()}."
    game.announce("attack", text, seat=who.id, target=named.id, sphere=sphere, dice=count)


async def choose_defence(game: Game, who: Character, clash: Clash) -> None:
    clash.defence.count = await game.how_many("defence_dice", who, clash.sphere, f"against {clash.attack.count}")
    empty = "" if who.dice[clash.sphere] else f", having no {clash.sphere.title()}"
    game.announce("defence", f"{who.label} defends with {counted(clash.defence.count, 'die')}{empty}.", seat=who.id)


async def roll_pool(game: Game, who: Character, clash: Clash, pool: Pool, count: int) -> None:
    purpose, why = ("attack", "to attack") if pool is clash.attack else ("defence", "to defend")
    pool.faces = await game.roll(purpose, who, count, why, sphere=clash.sphere)
    pool.count, won, ones = count, successes(pool.faces), pool.faces.count(1)
    text = f"{who.label} gets {counted(won, 'success')}" + (f" and {ones_phrase(ones)}." if ones else ".")
    game.announce("rolled", text, seat=who.id, successes=won, ones=ones)


def may_raise(state: Match, clash: Clash, pool: Pool) -> bool:
    """Whether the points that are left could change who wins, or how many dice anybody loses."""
    attacker, target = state.characters[clash.attack.owner], state.characters[clash.defence.owner]
    points = 0 if pool.kept else state.characters[pool.owner].modifier - pool.raised
    # Wounds beyond the target's last die still count while the defender has points to take them back with.
    answerable = target.modifier if pool is clash.attack else 0
    results = (_outcome_with(state, clash, pool, faces) for faces in _reachable(tuple(sorted(pool.faces)), points))
    effects = {
        (min(r.hits, 1 + answerable), min(r.wounds, target.life + answerable), min(r.attacker_ones, attacker.life))
        for r in results
    }
    return len(effects) > 1


@lru_cache(maxsize=1024)
def _reachable(faces: tuple[int, ...], points: int) -> frozenset[tuple[int, ...]]:
    """All that so many points can make of these faces, each sorted. Raising a success would change nothing."""
    raised = (tuple(sorted(_raised(faces, face))) for face in range(1, SUCCESS) if face in faces and points > 0)
    return frozenset([faces]).union(*(_reachable(each, points - 1) for each in raised))


def _outcome_with(state: Match, clash: Clash, pool: Pool, faces: tuple[int, ...]) -> Outcome:
    return outcome(state.rules, *(faces if each is pool else each.faces for each in (clash.attack, clash.defence)))


async def raise_die(game: Game, who: Character, clash: Clash, pool: Pool) -> None:
    """Spend one point of the modifier. Each option says what the attack would then come to."""
    menu: Menu[int | None] = Menu()
    for face in range(SUCCESS - 1, 0, -1):
        if face in pool.faces:
            result = _preview(game.state, clash, pool, _raised(pool.faces, face))
            menu.add(f"raise/{face}", f"Raise a {face} to {face + 1} ({result})", face, face=face, result=result)
    result = _preview(game.state, clash, pool, pool.faces)
    menu.add("keep", f"Leave the dice ({result})", None, result=result)
    text = f"{who.label} has +{who.modifier - pool.raised}: raise a die?"
    picked = await menu.pick(game.table, f"raise/{who.id}", text, actor=who.id)
    if picked is None:
        pool.kept = True
    else:
        pool.faces, pool.raised = _raised(pool.faces, picked), pool.raised + 1
        game.announce("raise", f"{who.label} raises a {picked} to {picked + 1}.", seat=who.id)


def _raised(faces: tuple[int, ...], face: int) -> tuple[int, ...]:
    place = faces.index(face)
    return (*faces[:place], face + 1, *faces[place + 1 :])


def _preview(state: Match, clash: Clash, pool: Pool, faces: tuple[int, ...]) -> str:
    result = _outcome_with(state, clash, pool, faces)
    text = f"{counted(result.wounds, 'wound')} on {state.characters[clash.defence.owner].label}"
    if result.attacker_ones:
        text += f", {result.attacker_ones} on {state.characters[clash.attack.owner].label}"
    return text


async def settle(game: Game, clash: Clash) -> None:
    """Wounds go to whoever took them, winner or not (GR7), and the target's are placed first (G15)."""
    state = game.state
    attacker, target = state.characters[clash.attack.owner], state.characters[clash.defence.owner]
    result = outcome(state.rules, clash.attack.faces, clash.defence.faces)
    clash.settled = True
    state.round.waiting.remove(attacker.id)
    wounds = (Wounds(target.id, result.wounds, attacker.id), Wounds(attacker.id, result.attacker_ones))
    state.wounds += [each for each in wounds if each.left]
    game.announce(
        "hit" if result.hits else "held",
        _told(attacker, target, result),
        seat=attacker.id,
        target=target.id,
        hits=result.hits,
        wounds=result.wounds,
        narrator=(attacker if result.hits else target).id,
    )


def _told(attacker: Character, target: Character, result: Outcome) -> str:
    causes = [counted(result.hits, "hit")] * bool(result.hits)
    causes += [ones_phrase(result.target_ones)] * bool(result.target_ones)
    sentences = [f"{attacker.label} wins, and tells how." if result.hits else f"{target.label} holds, and tells how."]
    if causes:
        sentences.append(f"{target.label} takes {counted(result.wounds, 'wound')}: {' and '.join(causes)}.")
    if own := result.attacker_ones:
        sentences.append(f"{attacker.label} takes {counted(own, 'wound')}: {ones_phrase(own)}.")
    return " ".join(sentences)


async def clear_clash(game: Game) -> None:
    game.state.clash = None
