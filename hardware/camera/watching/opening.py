"""From the text after `--camera` to something that watches the table."""

from collections.abc import Callable

from hardware.camera.reader import Camera, Source
from hardware.camera.sources.image_folder import ImageFolder
from hardware.camera.sources.kinds import is_image_folder, path_of
from hardware.camera.sources.opening import source_for
from hardware.camera.watching.image_folder import ImageFolderWatcher
from hardware.camera.watching.live import LiveWatcher
from hardware.camera.watching.watcher import Outlets, Watcher
from hardware.sensors.clock import Clock


def watcher_for(
    camera: str | Source, size: tuple[int, int], outlets: Outlets, cued: Callable[[], bool], clock: Clock
) -> Watcher:
    if isinstance(camera, str) and is_image_folder(camera):
        return ImageFolderWatcher(ImageFolder(path_of(camera)), outlets, cued, clock)
    return LiveWatcher(Camera(source_for(camera, size) if isinstance(camera, str) else camera, clock), outlets)
