"""The real app in a process of its own, for the benchmark of tablets and phones, which asks it questions on a pipe."""

import json
import os
import sys
import threading
import time
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")

from hardware.camera.sources.phone import PhoneSource
from hardware.rig import Rig
from ui.controller import commands
from ui.controller.app import Controller
from ui.touch.launch import open_hidden_window, open_window
from ui.web.addresses import Listen
from ui.web.sharing import Sharing


class Host:
    """Each method is one question. It is answered on the kiosk's thread, in its next frame."""

    def __init__(self, folder, windowed):
        open_window((1280, 800)) if windowed else open_hidden_window()
        from ui.touch.app import KioskApp

        self.rig = Rig(folder)
        self.controller = Controller(folder, self.rig)
        self.controller.change_settings(caller=False)
        self.sharing = Sharing(self.controller, Listen("127.0.0.1", 0), always=True)
        self.app = KioskApp(self.controller, self.sharing, windowed=windowed)
        self.kiosk = self.app.kiosk
        self.frames, self.keeping, self.ages_s = [], False, []
        put = PhoneSource.put

        def counted(source, jpeg, age_s, timestamp_s):
            self.frames.append((timestamp_s, jpeg if self.keeping else b""))
            self.ages_s.append(age_s)
            del self.frames[:-400], self.ages_s[:-400]
            put(source, jpeg, age_s, timestamp_s)

        PhoneSource.put = counted

    def links(self):
        self.sharing.start()
        return self.sharing.links()

    def new_match(self, game="claydonia"):
        self.kiosk.play(lambda: self.controller.new_match(game, seed=1))

    def answer(self, *values):
        """A value that ends in a slash is the start of an option's id, and None is Undo."""
        match = self.controller.match
        for value in values:
            table = match.view(None)
            if isinstance(value, str) and value.endswith("/"):
                value = next(option.id for option in table.prompt.offered if option.id.startswith(value))
            command = commands.Undo() if value is None else commands.Answer(value)
            assert match.submit(table.private_to, table.serial, command) is None, value

    def purpose(self):
        return self.controller.match.view(None).prompt.purpose

    def first_roll(self):
        """Its faces, or why there are none."""
        match = self.controller.match
        rolls = (sorted(entry.faces) for entry in match.log(None) if entry.faces)
        return next(rolls, "nothing" if match.view(None).doubt is None else "a doubt")

    def use_camera(self, source):
        self.rig.use_camera(source)

    def sees(self):
        return self.controller.devices.reads_dice

    def place_of(self, name):
        """As shares of the screen from its top left corner."""
        x, y = self._target(name).box.centre
        return x / self.kiosk.width, 1 - y / self.kiosk.height

    def scene(self):
        """The number of the pictures that show what the kiosk now asks, once there are any."""
        mirror = self.app.root
        return mirror._scenes.number if mirror._scenes._seen.get(mirror._scenes.number) == mirror._scene() else None

    def tap(self, name, asked_s):
        """Seconds from `asked_s`, when a finger lifted, until the window is painted."""
        from kivy.core.window import Window
        from kivy.graphics import opengl

        from ui.touch.mirror import _Contact

        x, y = self._target(name).box.centre
        touch = _Contact(1, "finger", x, y, (x, y))
        self.kiosk.on_touch_down(touch)
        self.kiosk.on_touch_up(touch)
        Window.dispatch("on_draw")
        opengl.glFinish()
        return time.time() - asked_s

    def keep_frames(self, keeping):
        self.frames, self.keeping = [], keeping

    def frame_times(self):
        return [timestamp_s for timestamp_s, _ in self.frames]

    def frame_ages(self):
        return self.ages_s

    def last_movement(self):
        """When the last frame was captured that differs from the newest, by the phone's clock."""
        frames, self.frames = self.frames, []
        return next(timestamp_s for timestamp_s, jpeg in reversed(frames) if jpeg != frames[-1][1])

    def whole_picture_bytes(self):
        from ui.web.patches import changed_boxes, encode

        picture = self.sharing.screen._newest
        return len(encode(picture, changed_boxes(None, picture)))

    def usage(self):
        """Megabytes resident, and seconds of processor time."""
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6, time.process_time()

    def _target(self, name):
        return next(each for each in self.kiosk.targets() if name in (each.key, getattr(each, "text", None)))


def main():
    host = Host(Path(sys.argv[1]), windowed=sys.argv[2] == "window")
    from kivy.clock import Clock

    def listen():
        for line in sys.stdin:
            name, *arguments = json.loads(line)

            def answer(_, name=name, arguments=arguments):
                print(json.dumps(getattr(host, name)(*arguments)), flush=True)

            Clock.schedule_once(answer)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    host.app.run()


if __name__ == "__main__":
    main()
