"""Renown, Rank and the record."""

from bisect import bisect_right

from rules.street_fighter.sheet import Sheet

FAME_OF_A_LOSER = 2
POINTS_A_DOT = 10
_LEAST_RENOWN = (1, 5, 8, 10, 12, 14, 16, 18, 20, 22)


def renown(sheet: Sheet) -> int:
    fame = min(sheet["fame"], FAME_OF_A_LOSER) if sheet["losses"] > sheet["wins"] else sheet["fame"]
    return sheet["glory"] + sheet["honor"] + fame


def rank_on_scale(points: int) -> int:
    return bisect_right(_LEAST_RENOWN, points)


def gain(sheet: Sheet, honor: int, glory: int) -> tuple[int, int]:
    """What an award would do to the sheet. Awards are temporary points, whose total stops at 0."""
    return max(honor, -sheet["honor_points"]), max(glory, -sheet["glory_points"])


def award(sheet: Sheet, honor: int, glory: int) -> tuple[int, int]:
    gained = gain(sheet, honor, glory)
    sheet["honor_points"] += honor
    sheet["glory_points"] += glory
    return gained


def record(sheet: Sheet, *, won: bool, lost: bool) -> None:
    """Count a fight, and move Rank one step at most.

    A winning record at the present Rank is all that the author asks for keeping it, even if Renown has fallen.
    """
    sheet["wins" if won else "losses" if lost else "draws"] += 1
    sheet.rank_wins += won
    sheet.rank_losses += lost
    rank, scale, lead = sheet["rank"], rank_on_scale(renown(sheet)), sheet.rank_wins - sheet.rank_losses
    if lead > 0:
        set_rank(sheet, rank + (scale > rank))
    elif lead < 0 or scale < rank:
        set_rank(sheet, max(0, rank - 1))


def set_rank(sheet: Sheet, rank: int) -> None:
    if rank != sheet["rank"]:
        sheet["rank"], sheet.rank_wins, sheet.rank_losses = rank, 0, 0


def career_phrase(sheet: Sheet) -> str:
    drawn = f", {sheet['draws']} drawn" * bool(sheet["draws"])
    return f"Rank {sheet['rank']}, Renown {renown(sheet)}, {sheet['wins']} won, {sheet['losses']} lost{drawn}"
