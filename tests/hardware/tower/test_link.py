import os
import socket
import subprocess
import sys
import threading
import time

import pytest

from hardware.rig import Rig, open_rig
from hardware.sensors.interface import DeviceError, DiceWanted, Thrown
from hardware.storage.settings import Settings
from hardware.tower import heartbeat, link
from hardware.tower.ports import AnyPort, NamedPort, Port
from hardware.tower.wire import NoTower
from tests.hardware.scenes import Scripted, mat
from tests.hardware.tables import watched
from tests.hardware.tower.wires import Cable
from tests.hardware.waiting import Inbox, faces, until
from vision.pictures import encode_png

pytestmark = pytest.mark.slow

PICO, CLONE = (0x2E8A, 5, "e661"), (0x1A86, 0x7523, None)


@pytest.fixture
def cable(closed_later):
    return closed_later(Cable())


def roll(rig, cable, serial, line):
    rig.want(DiceWanted(serial, 2, 6))
    cable.expect(b"WANT 2d6")
    cable.send(line)
    return Inbox(rig).next(Thrown)


def test_faces_from_the_tower_answer_the_roll_after_any_rubbish(home, cable, closed_later):
    rig = closed_later(open_rig(home, None, cable.device))
    rubbish = bytes(range(128, 256)) * 4000 + b"\nrst:0x1\r\nROLL 1 d6 9 9\nROLL 2 d20 3 4\n7,1\n" + b"x\n" * 5000
    thrown = roll(rig, cable, 3, rubbish + b"roll 3 D6 3 5\r")
    assert (thrown.serial, thrown.source, faces(thrown)) == (3, "tower", [3, 5])
    cable.expect(b"OK 3")
    assert roll(rig, cable, 4, b"COCKED\n") == Thrown(4, "tower", ())
    assert (rig.status.tower, rig.status.reads_dice) == ("ready", True)


def test_a_tower_can_be_plugged_in_late_pulled_out_and_plugged_in_again(home, tmp_path, closed_later):
    rig = closed_later(open_rig(home, None, str(tmp_path / "tower")))
    for serial in (1, 2):
        until(lambda: rig.status.tower == "unplugged")
        assert "cable" in rig.status.tower_error
        cable = closed_later(Cable())
        (tmp_path / "tower").symlink_to(cable.device)
        assert faces(roll(rig, cable, serial, b"HELLO t\nROLL 1 d6 2 2\n")) == [2, 2]
        (tmp_path / "tower").unlink()
        cable.close()


def test_a_named_tower_is_followed_to_a_new_port_and_not_mistaken_for_its_twin(home, closed_later):
    first, second, twin = (closed_later(Cable()) for _ in range(3))
    ports = [Port(twin.device, "3D printer", CLONE), Port(first.device, "Tower", CLONE)]
    rig = closed_later(Rig(home))
    rig.use_tower(NamedPort(first.device, 115200, lambda: list(ports)))
    first.expect(b"HELLO")
    ports.pop()
    first.close()
    until(lambda: rig.status.tower == "unplugged")
    ports.append(Port(second.device, "Tower", CLONE))
    assert faces(roll(rig, second, 1, b"ROLL 1 d6 1 6\n")) == [1, 6]
    assert twin.receive() == b""


def test_auto_adopts_only_the_port_that_answers_and_asks_the_other_once(home, cable, closed_later):
    other, rig = closed_later(Cable()), closed_later(Rig(home))
    ports = [Port(other.device, "Modem", CLONE)]
    finder = AnyPort(115200, lambda: list(ports), patience_s=1.0)
    rig.use_tower(finder)
    other.expect(b"HELLO")
    other.send(b"HELLO\n3,5\nERROR\n")
    until(lambda: rig.status.tower_error)
    assert rig.status.tower == "searching"
    other.receive()
    finder.patience_s = 60
    ports.append(Port(cable.device, "Pico", PICO))
    cable.expect(b"HELLO")
    cable.send(b"HELLO pico\n")
    assert faces(roll(rig, cable, 1, b"4 4\n")) == [4, 4]
    assert other.receive() == b""


def test_a_second_copy_leaves_the_tower_to_the_first(home, cable, closed_later):
    first = closed_later(open_rig(home, None, cable.device))
    cable.expect(b"HELLO")
    second = closed_later(open_rig(home, None, cable.device))
    until(lambda: second.status.tower == "in use")
    assert faces(roll(first, cable, 1, b"ROLL 1 d6 1 2\n")) == [1, 2]


def test_a_tower_that_never_reads_is_still_heard(home, cable, closed_later):
    rig = closed_later(open_rig(home, None, cable.device))
    cable.expect(b"HELLO")
    cable.clog()
    cable.send(b"".join(b"ROLL %d d6 1\n" % number for number in range(10**9, 10**9 + 300)))
    until(lambda: rig.status.tower == "noisy")
    until(lambda: rig.status.tower == "ready")
    rig.want(DiceWanted(1, 2, 6))
    cable.send(b"5,6\n")
    assert faces(Inbox(rig).next(Thrown)) == [5, 6]


def test_a_pyserial_url_works(home, closed_later):
    server = closed_later(socket.create_server(("127.0.0.1", 0)))
    server.settimeout(60)
    rig = closed_later(open_rig(home, None, f"socket://127.0.0.1:{server.getsockname()[1]}"))
    rig.want(DiceWanted(1, 1, 20))
    tower = closed_later(server.accept()[0])
    assert tower.recv(5) == b"HELLO"
    tower.sendall(b"ROLL 1 d20 17\n")
    assert faces(Inbox(rig).next(Thrown)) == [17]


def test_drops_that_were_buffered_before_the_port_opened_do_not_count(home, closed_later):
    server = closed_later(socket.create_server(("127.0.0.1", 0)))
    server.settimeout(60)
    reports = []
    tower = closed_later(link.Tower(NamedPort(f"socket://127.0.0.1:{server.getsockname()[1]}", 115200), reports.append))
    tower.want(DiceWanted(1, 2, 6), 0)
    board = closed_later(server.accept()[0])
    time.sleep(0.03)  # Past the flush that opening makes.
    board.sendall(b"HELLO mine\nDROP\nDROP\n")
    until(lambda: tower.status == "ready")
    board.sendall(b"3,5\n")
    assert [report.message.faces for report in until(lambda: reports)] == [(3, 5)]


def test_a_network_tower_that_falls_silent_is_not_ready_and_is_dialled_again(home, closed_later, monkeypatch):
    for module, name, seconds in ((heartbeat, "PING_S", 0.05), (heartbeat, "SILENT_S", 0.3), (link, "SILENT_S", 0.3)):
        monkeypatch.setattr(module, name, seconds)
    server = closed_later(socket.create_server(("127.0.0.1", 0)))
    server.settimeout(60)
    rig = closed_later(open_rig(home, None, f"socket://127.0.0.1:{server.getsockname()[1]}"))
    first = closed_later(server.accept()[0])
    assert first.recv(5) == b"HELLO"
    first.sendall(b"HELLO mine\n")
    second = closed_later(server.accept()[0])
    assert second.recv(5) == b"HELLO"
    assert (rig.status.tower, rig.status.reads_dice) == ("stalled", False)
    monkeypatch.undo()
    second.sendall(b"HELLO mine\n")
    until(lambda: rig.status.tower == "ready")


def test_auto_leaves_alone_a_port_that_another_program_holds_and_a_silent_ones_speed(cable):
    termios = pytest.importorskip("termios")
    finder = AnyPort(115200, lambda: [Port(cable.device, "3D printer", CLONE)], patience_s=0.1)
    before = termios.tcgetattr(cable.tower_end)
    holding = f"import os; os.open({cable.device!r}, os.O_RDWR | os.O_NOCTTY); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", holding], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(NoTower, match="close the program"):
            finder.connect(bool)
        holder.communicate(b"\n")
    assert cable.receive() == b""
    with pytest.raises(NoTower, match="No USB port answers"):
        AnyPort(115200, lambda: [Port(cable.device, "3D printer", CLONE)], patience_s=0.1).connect(bool)
    assert (cable.receive(), termios.tcgetattr(cable.tower_end)) == (b"HELLO\n", before)


def test_the_settings_switch_towers_while_a_roll_is_open(home, cable, closed_later):
    rig = closed_later(Rig(home))
    rig.configure(Settings(tower=cable.device))
    assert faces(roll(rig, cable, 1, b"ROLL 1 d6 1 2\n")) == [1, 2]
    rig.configure(Settings())
    until(lambda: rig.status.tower == "none" and "tower" not in {thread.name for thread in threading.enumerate()})


@pytest.mark.skipif(os.name != "posix", reason="any word may be a port's name on Windows")
@pytest.mark.parametrize("port", ["pigeon://x", "socket://tower", "", "ttyACM0", __file__, os.curdir])
def test_what_can_never_be_a_tower_is_refused_in_a_sentence(home, port):
    with pytest.raises(DeviceError, match="or auto"):
        open_rig(home, None, port)


def test_a_throw_seen_by_tower_and_camera_counts_once(home, cable, closed_later):
    camera, rig = Scripted(mat()), closed_later(open_rig(home, None, cable.device))
    rig.use_camera(camera)
    watched(rig)
    assert roll(rig, cable, 1, b"ROLL 1 d6 2 5\n").source == "tower"
    rig.want(DiceWanted(2, 2, 6))
    camera.picture = mat(2, 5)
    watched(rig)
    assert Inbox(rig).all(Thrown) == []


def test_with_a_tower_a_photograph_is_thrown_when_dice_drop(home, tmp_path, cable, closed_later):
    (tmp_path / "roll.png").write_bytes(encode_png(mat(4, 1)))
    rig = closed_later(open_rig(home, str(tmp_path / "roll.png"), cable.device))
    for serial in (1, 2):
        thrown = roll(rig, cable, serial, b"DROP\n")
        assert (thrown.serial, thrown.source, faces(thrown)) == (serial, "camera", [1, 4])
