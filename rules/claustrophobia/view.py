"""What screens may know of a match. The one secret is a sphere card that is still face down."""

from dataclasses import dataclass, replace

from rules.claustrophobia.counting import advantage_score
from rules.claustrophobia.flow import next_step
from rules.claustrophobia.house_rules import HouseRules
from rules.claustrophobia.rounds import aim_of
from rules.claustrophobia.state import SPHERES, Character, Fate, Kind, Match, Pool, Side, Sphere
from rules.views import Seat, View


@dataclass(frozen=True, kw_only=True)
class CharacterSeat(Seat):
    """`face_down` is set while its card is picked but not shown. `place` counts from 1 in the round's order.

    `own_name` lacks the seat's number, by which `name` tells it from a namesake.
    """

    own_name: str
    kind: Kind
    model: str
    side: Side
    is_doom_masters: bool
    sheet: dict[Sphere, int]
    dice: dict[Sphere, int]
    modifier: int
    note: str
    aim: Sphere
    fate: Fate | None
    face_down: bool
    card: Sphere | None
    score: int | None
    place: int | None
    waiting: bool
    dealt: int


@dataclass(frozen=True)
class PoolView:
    """`count` is None until announced, and `faces` empty until rolled."""

    seat: str
    count: int | None
    faces: tuple[int, ...]


@dataclass(frozen=True)
class ClashView:
    sphere: Sphere
    attack: PoolView
    defence: PoolView


@dataclass(frozen=True, kw_only=True)
class ClaustrophobiaView(View):
    """`active` is whoever is being asked."""

    seats: tuple[CharacterSeat, ...]
    rules: HouseRules
    round: int
    stage: str
    clash: ClashView | None


def view_of(state: Match, viewer: str | None) -> ClaustrophobiaView:
    asked = None if state.phase == "over" else next_step(state).asked
    clash, own = state.clash, state.round.bids.get(viewer or "")
    headlines = {"set_up": "Outside combat", "play": f"Round {state.round.number}", "over": state.verdict}
    return ClaustrophobiaView(
        phase=state.phase,
        headline=headlines[state.phase],
        seats=tuple(_seat(state, who) for who in state.characters.values()),
        active=None if asked is None else asked.id,
        winners=tuple(state.winners),
        secrets=(f"Your card is {own.card.title()}.",) if own is not None and state.round.stage == "cards" else (),
        rules=replace(state.rules),
        round=state.round.number,
        stage=state.round.stage,
        clash=None if clash is None else ClashView(clash.sphere, _pool(clash.attack), _pool(clash.defence)),
    )


def _pool(pool: Pool) -> PoolView:
    return PoolView(pool.owner, pool.count, pool.faces)


def _seat(state: Match, who: Character) -> CharacterSeat:
    this_round, bid = state.round, state.round.bids.get(who.id)
    shown = None if this_round.stage == "cards" else bid
    return CharacterSeat(
        id=who.id,
        number=who.number,
        name=who.label,
        status=_status(who),
        out=not who.standing,
        health=who.life,
        own_name=who.name,
        kind=who.kind,
        model=who.model,
        side=who.side,
        is_doom_masters=who.is_doom_masters,
        sheet=dict(who.sheet),
        dice=dict(who.dice),
        modifier=who.modifier,
        note=who.note,
        aim=aim_of(who) if this_round.stage == "aims" else who.aim,
        fate=who.fate,
        face_down=bid is not None and shown is None,
        card=None if shown is None else shown.card,
        score=advantage_score(shown.faces) if shown is not None and shown.faces else None,
        place=this_round.order.index(who.id) + 1 if who.id in this_round.order else None,
        waiting=who.id in this_round.waiting and who.standing,
        dealt=who.dealt,
    )


def _status(who: Character) -> str:
    if not who.standing:
        return who.fate or "out"
    spheres = ", ".join(f"{sphere.title()} {who.dice[sphere]}" for sphere in SPHERES)
    return spheres + (f", +{who.modifier}" if who.modifier else "") + (f" ({who.note})" if who.note else "")
