"""The recap's HTML. Every name and sentence is escaped, and the page loads nothing and runs nothing."""

from base64 import b64encode
from collections.abc import Mapping
from html import escape
from importlib.resources import files

from rules.log import Entry
from rules.views import Seat
from ui.controller.narration import roll_line, shown_faces
from ui.recap.chart import css_colour, health_chart
from ui.recap.prose import cast
from ui.recap.story import Chapter, Story

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLED_EVENTS = ("damage", "heal", "critical", "reveal", "death", "victory", "turn")


def recap_page(story: Story, portraits: Mapping[str, bytes], day: str) -> str:
    """`portraits` are PNG files by seat."""
    view, chart = story.view, health_chart(story)
    seats = sorted(view.seats, key=lambda seat: seat.id not in view.winners)
    sections = [
        f"<header><p>{escape(story.game)} · {escape(day)}</p><h1>{escape(view.headline)}</h1></header>",
        '<ul class="seats">',
        *(_seat(seat, portraits[seat.id], seat.id in view.winners) for seat in seats),
        "</ul>",
        f'<h2>The story</h2><article><p class="cast">{escape(cast(view.seats))}</p>',
        *map(_prose, story.chapters),
        "</article>",
        f'<h2>Best hit</h2><p class="best">{escape(story.best_hit.text)}</p>' if story.best_hit is not None else "",
        f"<h2>{story.health_name}</h2><figure>{chart}<figcaption>{_CHART_NOTE}</figcaption></figure>" if chart else "",
        '<details class="log"><summary>Every roll of the dice</summary>',
        *map(_log, story.chapters),
        "</details>",
    ]
    body = "\n".join(filter(None, sections))
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(view.headline)}</title>
<style>
{files("ui.recap").joinpath("recap.css").read_text(encoding="utf-8")}</style>
</head>
<body>
{body}
<footer>Refereed by Clay Master</footer>
</body>
</html>
"""


_CHART_NOTE = "As the whole table could reckon it. Whatever a secret added or took away is not shown."


def _seat(seat: Seat, portrait: bytes, won: bool) -> str:
    maker = f"<p>by <bdi>{escape(seat.player)}</bdi></p>" if seat.player else ""
    return (
        f'<li class="{"winner" if won else ""}" style="--seat: {css_colour(seat)}">'
        f'<img alt="" src="data:image/png;base64,{b64encode(portrait).decode()}"><b class="badge">{seat.number}</b>'
        f"<h3><bdi>{escape(seat.name)}</bdi></h3>{maker}<p>{'<b>Winner!</b><br>' * won}{escape(seat.status)}</p></li>"
    )


def _title(chapter: Chapter) -> str:
    return escape(chapter.entries[0].events[0].text.rstrip(".")) if chapter.number else "Getting ready"


def _prose(chapter: Chapter) -> str:
    paragraphs = (
        " ".join(f'<span class="{sentence.tone}">{escape(sentence.text)}</span>' for sentence in paragraph)
        for paragraph in chapter.paragraphs
    )
    told = "\n".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f"<h3>{_title(chapter)}</h3>\n{told}" if told else ""


def _log(chapter: Chapter) -> str:
    return "\n".join([f"<h3>{_title(chapter)}</h3>", *map(_entry, chapter.entries)])


def _entry(entry: Entry) -> str:
    dice = "".join(f"<kbd>{face}</kbd>" for face in shown_faces(entry))
    lines = [
        f'<p class="{event.kind if event.kind in _STYLED_EVENTS else ""}">{escape(event.text)}</p>'
        for event in entry.events
        if event.kind != "round"
    ]
    if dice:
        told = "".join(lines) or f"<p>{escape(entry.label)}</p>"
        return f'<div class="roll"><span title="{escape(roll_line(entry))}">{dice}</span><div>{told}</div></div>'
    return "".join(lines)
