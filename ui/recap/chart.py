"""Hit points over time, as inline SVG."""

import math
from html import escape

from rules.views import Seat
from ui.art.theme import seat_colour
from ui.recap.story import Story

_WIDTH, _HEIGHT = 880, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 30, 24, 40
# With its number at its end, a dash pattern tells a line apart in greyscale.
_DASHES = ("", "14 7", "2 8", "16 7 2 7")


def css_colour(seat: Seat) -> str:
    return "#{:02x}{:02x}{:02x}".format(*seat_colour(seat))


def health_chart(story: Story) -> str:
    """Empty for a match in which no hit points were ever counted."""
    if not story.health:
        return ""
    points = [point for line in story.health.values() for point in line]
    scale = _Scale(story.chapters[-1].number + 1, min(0, *(hp for _, hp in points)), max(1, *(hp for _, hp in points)))
    lines = (_line(seat, story.health[seat.id], scale) for seat in story.view.seats if seat.id in story.health)
    opening = f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{story.health_name} over time">'
    return "\n".join([opening, *_grid(scale), *lines, "</svg>"])


class _Scale:
    def __init__(self, end: int, least: int, most: int) -> None:
        self.end, self.least, self.most = max(end, 2), least, most

    def x(self, time: float) -> int:
        return round(_LEFT + (time - 1) / (self.end - 1) * (_WIDTH - _LEFT - _RIGHT))

    def y(self, health: int) -> int:
        return round(_TOP + (self.most - health) / (self.most - self.least) * (_HEIGHT - _TOP - _BOTTOM))


def _tidy_step(span: float, most_ticks: int) -> int:
    steps: list[int] = [digit * 10**power for power in range(12) for digit in (1, 2, 5)]
    return next(step for step in steps if step * most_ticks >= span)


def _grid(scale: _Scale) -> list[str]:
    step, marks = _tidy_step(scale.most - scale.least, 6), []
    for health in range(math.ceil(scale.least / step) * step, scale.most + 1, step):
        y = scale.y(health)
        marks.append(f'<path class="grid" d="M{_LEFT} {y}H{_WIDTH - _RIGHT}"/>')
        marks.append(f'<text x="{_LEFT - 8}" y="{y + 5}" text-anchor="end">{health}</text>')
    for number in range(1, scale.end, _tidy_step(scale.end - 1, 10)):
        marks.append(f'<path class="grid" d="M{scale.x(number)} {_TOP}V{_HEIGHT - _BOTTOM + 22}"/>')
        marks.append(f'<text x="{scale.x(number) + 6}" y="{_HEIGHT - 8}">Round {number}</text>')
    return marks


def _line(seat: Seat, points: list[tuple[float, int]], scale: _Scale) -> str:
    (start, first), (last, final) = points[0], points[-1]
    x, y = scale.x(last if seat.out else scale.end), scale.y(final)
    path = f"M{scale.x(start)} {scale.y(first)}" + "".join(f"H{scale.x(t)}V{scale.y(hp)}" for t, hp in points[1:])
    colour, dashes = css_colour(seat), _DASHES[(seat.number - 1) % len(_DASHES)] or "none"
    return (
        f'<g><title>{escape(seat.name)}</title><path class="line" d="{path}H{x}" stroke="{colour}" '
        f'stroke-dasharray="{dashes}"/><circle cx="{x}" cy="{y}" r="13" fill="{colour}"/>'
        f'<text class="seat" x="{x}" y="{y + 5}" text-anchor="middle">{seat.number}</text></g>'
    )
