# PyInstaller's recipe for the self-contained build. build.py runs it.
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

ROOT = Path(SPECPATH).parents[1]
NAME, ICON = "Clay Master", str(Path(workpath).parent / "icon.png")
PACKAGES = ("calibration", "hardware", "rules", "ui", "vision")

# Commands are imported by name, and importing a screen to find the others would open a window.
ours = [
    path.relative_to(ROOT)
    for package in PACKAGES
    for path in (ROOT / package).rglob("*")
    if path.is_file() and not {"__pycache__", "training"} & set(path.relative_to(ROOT).parts)
]
modules = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in ours if path.suffix == ".py"]
data = [(str(ROOT / path), str(path.parent)) for path in ours if path.suffix != ".py"]
# Fonts are found by their package's name, which no import shows. PyInstaller keeps Kivy's outside its package.
fonts = [package for package in packages_distributions() if "font" in package.lower()]
data += [file for package in fonts for file in collect_data_files(package)]
data += collect_data_files("kivy", includes=["**/Roboto-Bold.ttf", "**/DejaVuSans.ttf"])

libraries = []
if sys.platform == "win32":
    from kivy_deps import glew, sdl2

    libraries = [(str(path), ".") for folder in sdl2.dep_bins + glew.dep_bins for path in Path(folder).glob("*.dll")]

analysis = Analysis(
    [str(Path(SPECPATH) / "start.py")],
    pathex=[str(ROOT)],
    binaries=libraries,
    datas=data,
    hiddenimports=[*modules, *fonts, "serial.urlhandler.protocol_socket", "serial.urlhandler.protocol_rfc2217"],
    excludes=["tkinter", "torch", "pytest", "hypothesis", "mypy", "pygments", "docutils", "rich", "setuptools"],
)
if sys.platform == "linux":
    # The user's graphics driver is built against the user's own copies of these.
    system = ("libstdc++.so", "libgcc_s.so", "libX11.so", "libxcb.so", "libGL", "libEGL")
    analysis.binaries = [each for each in analysis.binaries if not each[0].startswith(system)]

archive = PYZ(analysis.pure)
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON, upx=False)
    for name, console in ((NAME, False), ("claymaster", True))
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name=NAME, upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=ICON,
        bundle_identifier="claymaster.kiosk",
        info_plist={
            "CFBundleExecutable": NAME,
            "LSBackgroundOnly": False,  # PyInstaller would take this from the last program, which is the console's.
            "NSHighResolutionCapable": True,
            # macOS ends a program that uses a camera without the first.
            "NSCameraUsageDescription": "Clay Master reads dice and measures clay with the camera.",
            "NSCameraUseContinuityCameraDeviceType": True,
            "NSLocalNetworkUsageDescription": "Tablets and phones at the table join Clay Master over Wi-Fi.",
        },
    )
