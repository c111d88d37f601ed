"""From the text after `--camera` to something that watches the table."""

from collections.abc import Callable

from hardware.camera import Camera, Source
from hardware.sources.album import Album
from hardware.sources.capture import StreamSource, VideoSource, WebcamSource
from hardware.sources.kinds import is_album, kind_of, path_of
from hardware.sources.ribbon import RibbonSource
from hardware.watching.live import LiveWatcher
from hardware.watching.photographs import AlbumWatcher
from hardware.watching.watcher import Outlets, Watcher


def source_for(text: str, size: tuple[int, int]) -> Source:
    """The running camera that `text` names. `size` is what to ask a webcam for."""
    match kind_of(text):
        case "webcam":
            return WebcamSource(text, size)
        case "ribbon":
            return RibbonSource(text, size)
        case "stream":
            return StreamSource(text)
        case _:
            return VideoSource(path_of(text))


def watcher_for(camera: str | Source, size: tuple[int, int], outlets: Outlets, cued: Callable[[], bool]) -> Watcher:
    if isinstance(camera, str) and is_album(camera):
        return AlbumWatcher(Album(path_of(camera)), outlets, cued)
    return LiveWatcher(Camera(source_for(camera, size) if isinstance(camera, str) else camera), outlets)
