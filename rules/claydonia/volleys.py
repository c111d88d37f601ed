"""What hurrying cannot take away: a defender's counterattack, and a claim on a hit.

Neither is waited for. Both are set aside when somebody else acts first, and last until the movement turn ends.
"""

from rules.claydonia.state import Attack, Body, Match, Volley, pair


def all_volleys(state: Match) -> list[Volley]:
    """Those of this movement turn, the latest first."""
    return [*([] if state.volley is None else [state.volley]), *reversed(state.earlier_volleys)]


def _present_reach(state: Match, volley: Volley) -> bool | None:
    return state.reach.get(pair(state.bodies[volley.target], state.bodies[volley.counter_at]))


def reach_of(state: Match, volley: Volley) -> bool | None:
    """Whether its target has the reach to answer it, if that is known."""
    return volley.reach_then if volley.moved else _present_reach(state, volley)


def is_open(state: Match, volley: Volley) -> bool:
    defender, attacker = state.bodies[volley.target], state.bodies[volley.counter_at]
    return volley.window and defender.standing and attacker.standing and defender.owner != attacker.owner


def open_windows(state: Match) -> list[Volley]:
    """The volleys that may still be answered: for any two creatures, the latest that may have reach."""
    best: dict[tuple[str, str], Volley] = {}
    for volley in all_volleys(state):
        if is_open(state, volley):
            rival = best.setdefault((volley.target, volley.counter_at), volley)
            if reach_of(state, rival) is False and reach_of(state, volley) is not False:
                best[volley.target, volley.counter_at] = volley
    return list(best.values())


def window(state: Match, body: Body, target: Body) -> Volley | None:
    """The volley that lets `body` counterattack `target`."""
    if body.owner == state.active:
        return None
    return next((each for each in open_windows(state) if (each.target, each.counter_at) == (body.id, target.id)), None)


def known_reach(state: Match, body: Body, target: Body) -> bool | None:
    """Whether `body` can reach `target`, if that is known. A counterattack has the reach that it had at the time."""
    volley = window(state, body, target)
    return state.reach.get(pair(body, target)) if volley is None else reach_of(state, volley)


def note_moving(state: Match, body: Body) -> None:
    """Before `body` is put elsewhere. A volley keeps the reach it had, unless its own answer does the moving."""
    for volley in state.earlier_volleys:
        if not volley.moved and body.id in (volley.target, volley.counter_at):
            volley.moved, volley.reach_then = True, volley.reach_then or _present_reach(state, volley)
    current, attack = state.volley, state.attack
    answering = attack is not None and attack.counter and not attack.over
    if current is not None and (body.id == current.target or (answering and body.id == current.counter_at)):
        current.moved, current.reach_then = False, None


def end_volley(state: Match) -> None:
    if state.volley is not None:
        state.earlier_volleys.append(state.volley)
    state.volley = None


def _between(state: Match, two: tuple[str, str]) -> list[Volley]:
    return [each for each in state.earlier_volleys if (each.target, each.counter_at) == two]


def answer_volley(state: Match, body: Body, target: Body) -> None:
    """Make the volley that `body` is about to answer the current one, and the only one between the two."""
    volley = window(state, body, target)
    if volley is None:
        return
    if volley is not state.volley:
        end_volley(state)
    between = (volley.target, volley.counter_at)
    if any(is_open(state, each) and reach_of(state, each) for each in _between(state, between)):
        volley.reach_then = True
    state.earlier_volleys = [each for each in state.earlier_volleys if (each.target, each.counter_at) != between]
    state.volley = volley


def claimable_hits(state: Match) -> list[Attack]:
    return [attack for attack in (*state.earlier_hits, state.attack) if attack is not None and attack.hit]


def end_attack(state: Match, body: Body) -> None:
    """`body` does something new. Its own player gives up their last hit, and the others keep theirs."""
    state.earlier_hits = [hit for hit in claimable_hits(state) if state.bodies[hit.attacker].owner != body.owner]
    state.attack = None


def return_to_hit(state: Match, hit: Attack) -> None:
    """Make a hit that is being claimed on the current attack."""
    end_attack(state, state.bodies[hit.attacker])
    state.attack = hit


def move_on(state: Match, body: Body) -> None:
    end_attack(state, body)
    end_volley(state)


def clear_volleys(state: Match) -> None:
    state.volley, state.attack, state.earlier_volleys, state.earlier_hits = None, None, [], []
