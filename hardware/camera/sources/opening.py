"""From the text after `--camera` to a source. Each kind's libraries are loaded only when it is used."""

from hardware.camera.reader import NoPicture, Source
from hardware.camera.sources.address import AddressError, parse_address
from hardware.camera.sources.kinds import exists, is_image_folder, kind_of, path_of, shown
from hardware.camera.sources.permission import ask_for_permission
from hardware.sensors.interface import DeviceError


def source_for(text: str, size: tuple[int, int]) -> Source:
    """The running camera that `text` names, which `check_source` has passed. `size` is what to ask a webcam for."""
    match kind_of(text):
        case "webcam":
            from hardware.camera.sources.webcam import WebcamSource

            return WebcamSource(text, size)
        case "ribbon":
            from hardware.camera.sources.picamera import PicameraSource

            return PicameraSource(text, size)
        case "stream":
            from hardware.camera.sources.stream import StreamSource

            return StreamSource(parse_address(text))
        case _:
            from hardware.camera.sources.video import VideoSource

            return VideoSource(path_of(text))


def check_source(source: str) -> None:
    """Raise DeviceError for what can never work. A camera that is merely unplugged passes.

    Call it from the main thread, since this is also when macOS asks the user whether a webcam may be used.
    """
    match kind_of(source):
        case "webcam":
            ask_for_permission()
        case "stream":
            try:
                parse_address(source)
            except AddressError as error:
                raise DeviceError(str(error)) from None
        case "file" if not exists(source):
            raise DeviceError(
                f"There is no camera, file or folder called {shown(source)!r}; give a camera's number, "
                "an address that starts with http://, or a path."
            )
        case "file":
            _check_contents(source)


def _check_contents(source: str) -> None:
    from hardware.camera.sources.image_folder import ImageFolder
    from hardware.camera.sources.video import VideoSource
    from vision.pictures import PictureError

    video, complaints = VideoSource(path_of(source)), list[str]()
    try:
        if not is_image_folder(source):
            video.open()
        elif ImageFolder(path_of(source)).take(complaints.append) is None:
            raise DeviceError(complaints[0] if complaints else f"{source} has no pictures in it; use JPEG or PNG.")
    except (NoPicture, PictureError) as problem:
        raise DeviceError(str(problem)) from problem
    finally:
        video.close()
