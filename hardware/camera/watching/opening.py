"""From the text after `--camera` to something that watches the table."""

from collections.abc import Callable

from hardware.camera.reader import Camera, Source
from hardware.camera.sources.capture import StreamSource, VideoSource, WebcamSource
from hardware.camera.sources.image_folder import ImageFolder
from hardware.camera.sources.kinds import is_image_folder, kind_of, path_of
from hardware.camera.sources.picamera import PicameraSource
from hardware.camera.watching.image_folder import ImageFolderWatcher
from hardware.camera.watching.live import LiveWatcher
from hardware.camera.watching.watcher import Outlets, Watcher


def source_for(text: str, size: tuple[int, int]) -> Source:
    """The running camera that `text` names. `size` is what to ask a webcam for."""
    match kind_of(text):
        case "webcam":
            return WebcamSource(text, size)
        case "ribbon":
            return PicameraSource(text, size)
        case "stream":
            return StreamSource(text)
        case _:
            return VideoSource(path_of(text))


def watcher_for(camera: str | Source, size: tuple[int, int], outlets: Outlets, cued: Callable[[], bool]) -> Watcher:
    if isinstance(camera, str) and is_image_folder(camera):
        return ImageFolderWatcher(ImageFolder(path_of(camera)), outlets, cued)
    return LiveWatcher(Camera(source_for(camera, size) if isinstance(camera, str) else camera), outlets)
