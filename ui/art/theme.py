"""Named colours and sizes. Sizes are in units: 800 of them span the screen's shorter side, 6 to a mm at 10 inches."""

from rules.views import COLOURS, Seat

Colour = tuple[int, int, int]

CREAM: Colour = (0xFF, 0xF6, 0xE5)
INK: Colour = (0x2B, 0x21, 0x18)
SOFT_INK: Colour = (0x74, 0x5E, 0x49)
WHITE: Colour = (0xFF, 0xFF, 0xFC)
DOUGH: Colour = (0xF3, 0xDF, 0xBC)
GREEN: Colour = (0x7F, 0xD6, 0x7A)
YELLOW: Colour = (0xFF, 0xD2, 0x4A)
ORANGE: Colour = (0xFF, 0xA6, 0x4D)
RED: Colour = (0xFF, 0x7F, 0x6E)
PINK: Colour = (0xFF, 0xAE, 0xCE)
PURPLE: Colour = (0xC5, 0xA3, 0xFF)
BLUE: Colour = (0x7C, 0xCB, 0xFA)
TEAL: Colour = (0x6C, 0xDE, 0xCE)
GREY: Colour = (0xCF, 0xC6, 0xB8)
ALARM: Colour = (0xC2, 0x35, 0x22)
_PLAYFUL = (YELLOW, BLUE, PINK, GREEN, ORANGE, PURPLE, TEAL, RED)

# The first seven are Okabe and Ito's colour-blind-safe set. A seat's number and shape tell it apart without them.
SEAT_COLOURS: tuple[Colour, ...] = (
    (0xE6, 0x9F, 0x00),
    (0x56, 0xB4, 0xE9),
    (0x00, 0x9E, 0x73),
    (0xCC, 0x79, 0xA7),
    (0xF0, 0xE4, 0x42),
    (0x00, 0x72, 0xB2),
    (0xD5, 0x5E, 0x00),
    (0x8E, 0x6F, 0xD8),
    (0xA8, 0x7B, 0x51),
    (0x9F, 0xB1, 0xBA),
)

NAMED_COLOURS = dict(zip(COLOURS, SEAT_COLOURS, strict=True))

SHORT_SIDE = 800
LONG_SIDE = 1280
TARGET = 88
GAP = 18
KEY_GAP = 8
"""Between the keys of a keyboard or of the grid for two dice, which have no room for more."""

HUGE = 96
PROMPT = 64
HEADING = 48
BUTTON = 38
BODY = 30
SMALL = 23
SMALLEST = 17


def seat_colour(seat: Seat | int) -> Colour:
    """The colour that a player picked, or else that of the seat's number."""
    if not isinstance(seat, int) and seat.colour in COLOURS:
        return NAMED_COLOURS[seat.colour]
    return SEAT_COLOURS[((seat if isinstance(seat, int) else seat.number) - 1) % len(SEAT_COLOURS)]


def blend(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with `share` of `other` kneaded in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def pale(colour: Colour) -> Colour:
    """A tint that dark text reads well on."""
    return blend(colour, WHITE, 0.62)


def playful(index: int) -> Colour:
    """A different colour for each button in a row."""
    return _PLAYFUL[index % len(_PLAYFUL)]
