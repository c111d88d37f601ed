"""Numbers what a tap would mean, so that one made on an old picture of the kiosk cannot answer a newer question."""

from dataclasses import dataclass

from ui.touch.widgets.layout import Box

MOST_REMEMBERED = 16


@dataclass(frozen=True)
class Scene:
    """The top screen, what it asks, and the key and place of each thing to tap, from front to back."""

    screen: object
    subject: object
    size: tuple[int, int]
    targets: tuple[tuple[str | None, Box], ...]

    def key_at(self, x: float, y: float) -> str | None:
        return next((key for key, box in self.targets if box.holds(x, y)), None)


class Scenes:
    def __init__(self) -> None:
        self.number = 0
        self._seen: dict[int, Scene] = {}

    def see(self, scene: Scene) -> int:
        """The number for pictures of this scene, which is the last one's if nothing has changed."""
        if self._seen.get(self.number) != scene:
            self.number += 1
            self._seen[self.number] = scene
            self._seen.pop(self.number - MOST_REMEMBERED, None)
        return self.number

    def subject(self, number: int) -> object:
        return self._seen[number].subject if number in self._seen else None

    def still_means(self, number: int, now: Scene, point: tuple[float, float] | None) -> bool:
        """Whether a tap at `point`, or with None a key, would do now what it would have in scene `number`."""
        then = self._seen.get(number)
        if then is None or (then.screen, then.subject, then.size) != (now.screen, now.subject, now.size):
            return False
        return point is None or then.key_at(*point) == now.key_at(*point)
