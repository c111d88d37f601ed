"""The table of Honor and Glory, and the rows of it that a referee can see for itself."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.street_fighter.maneuvers import Maneuver
from rules.street_fighter.state import Fighter, Match

MUCH_HIGHER = 4
QUICK_TURNS = 3


@dataclass(frozen=True)
class Award:
    deed: str
    honor: int
    glory: int

    @property
    def worth(self) -> str:
        return points_phrase(self.honor, self.glory)


IN_TOURNAMENTS = {
    "1": Award("Spared a dizzy foe", 1, 1),
    "2": Award("Spent a turn posing", 0, 1),
    "3": Award("Hit a dizzy foe", -1, 0),
    "4": Award("Hit a foe held by another", -1, 0),
    "5": Award("Knocked out a dizzy foe", -2, 1),
    "6": Award("Lost through honorable conduct", 1, 0),
    "7": Award("Took a higher Rank's challenge", 1, 1),
    "8": Award("Challenged a higher Rank", 0, 1),
    "9": Award("Challenged a lower Rank", -1, 0),
    "10": Award("Beat a higher Rank", 0, 2),
    "11": Award("Beat someone 4 Ranks higher", 0, 3),
    "12": Award("Lost to a lower Rank", 0, -2),
    "13": Award("Lost to someone 4 Ranks lower", 0, -3),
    "14": Award("Won within three turns", 0, 1),
    "15": Award("Won unhurt", 0, 3),
    "16": Award("Won outnumbered", 0, 1),
    "16b": Award("Won badly outnumbered", 0, 2),
    "16c": Award("Won hopelessly outnumbered", 0, 3),
    "17": Award("Won the match", 0, 1),
    "18": Award("Lost the match", 0, -1),
    "19": Award("Set a weapon or animal on the unarmed", -2, 0),
    "20": Award("Shot a foe who could not close in", -2, -1),
    "21": Award("Faced a duelist bare-handed", 1, 1),
    "22": Award("Beat a duelist bare-handed", 0, 2),
    "23": Award("Lost to a duelist by staying unarmed", 1, 0),
    "24": Award("Disarmed a foe", 0, 1),
    "25": Award("Let a disarmed foe rearm", 1, 0),
    "26": Award("Blocked 4 times running", 0, -1),
    "27": Award("Kept playing on a weakness", -1, 0),
}
OUTSIDE_TOURNAMENTS = {
    "28": Award("Was hurt shielding an innocent", 1, 0),
    "29": Award("Took up a challenge", 0, 1),
    "30": Award("Fled a challenge", -1, -2),
    "31": Award("Shut down a criminal group", 1, 3),
    "32": Award("Passed by someone in need", -1, 0),
    "33": Award("Helped without reward", 2, 0),
    "34": Award("Overcame a far stronger enemy", 2, 2),
}
AWARDS = IN_TOURNAMENTS | OUTSIDE_TOURNAMENTS
_ONE_OF = (("10", "11"), ("12", "13"), ("6", "23"), ("16", "16b", "16c"))


def points_phrase(honor: int, glory: int) -> str:
    parts = [f"{name} {points:+}" for name, points in (("Honor", honor), ("Glory", glory)) if points]
    return ", ".join(parts) or "no Honor or Glory"


def gain_phrase(due: tuple[int, int], gained: tuple[int, int]) -> str:
    """What the sheet gains, and why that is not all that was due."""
    short = " or ".join(name for name, a, b in zip(("Honor", "Glory"), due, gained, strict=True) if a != b)
    if not short:
        return points_phrase(*gained)
    return f"{points_phrase(*gained) if any(gained) else 'nothing'}, with no {short} points left to lose"


def honor_warning(state: Match, attacker: Fighter, maneuver: Maneuver, target: Fighter) -> str:
    """What this attack would cost in Honor, if anything."""
    armed = maneuver.technique == "weapon" or "companion" in maneuver.flags or "metal" in maneuver.flags
    costs = (
        (state.is_dizzy(target), f"dizzy: a hit costs {-AWARDS['3'].honor} Honor, a knockout {-AWARDS['5'].honor}"),
        (state.holder_of(target) not in (None, attacker), f"held: a hit costs {-AWARDS['4'].honor} Honor"),
        (armed and not target.sheet["weapon"], f"unarmed: this costs {-AWARDS['19'].honor} Honor"),
    )
    return ". ".join(f"{target.label} is {cost}" for applies, cost in costs if applies and maneuver.attacks)


def total(rows: Iterable[str]) -> tuple[int, int]:
    """Honor and Glory."""
    awards = [AWARDS[row] for row in rows]
    return sum(award.honor for award in awards), sum(award.glory for award in awards)


def toggled(rows: list[str], row: str) -> list[str]:
    """With a row ticked or unticked. Ticking one unticks any that it replaces."""
    rivals = next((group for group in _ONE_OF if row in group), (row,))
    return [each for each in AWARDS if (each == row and row not in rows) or (each in rows and each not in rivals)]


def propose(state: Match, fighter: Fighter) -> list[str]:
    """The rows noticed during the fight, and those of its result. Ranks are the ones held before it."""
    rows = {*fighter.awards, *_of_result(state, fighter)}
    return [row for row in AWARDS if row in rows]


def _of_result(state: Match, fighter: Fighter) -> Iterator[str]:
    rank = fighter.sheet["rank"]
    if fighter.id in state.winners:
        beaten = [other for other in state.fighters.values() if other.id not in state.winners]
        above = max(other.sheet["rank"] for other in beaten) - rank
        largest_side = max(Counter(other.side for other in beaten).values())
        deeds = {
            "10": 0 < above < MUCH_HIGHER,
            "11": above >= MUCH_HIGHER,
            "14": state.turn <= QUICK_TURNS,
            "15": not fighter.taken and above > -MUCH_HIGHER,
            "16": largest_side >= 2 * len(state.winners),
            "17": True,
        }
        yield from (row for row, done in deeds.items() if done)
    elif state.winners:
        below = rank - max(state.fighters[winner].sheet["rank"] for winner in state.winners)
        yield from ["18", *["13" if below >= MUCH_HIGHER else "12"] * (below > 0)]
