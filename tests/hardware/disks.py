"""Disks that refuse, made by the operating system rather than by a mock."""

import os
from contextlib import contextmanager

import pytest

NOBODY = 65534


@contextmanager
def full_disk(room_bytes=0):
    """No file can be written past this size."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room_bytes, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so root becomes nobody meanwhile; use the `open_home` fixture."""
    if not hasattr(os, "geteuid"):
        pytest.skip("needs POSIX permissions")
    paths, root = [folder, *folder.rglob("*")], os.geteuid() == 0
    for path in paths:
        path.chmod(0o555)
    if root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)
        for path in filter(os.path.exists, paths):
            path.chmod(0o755)
