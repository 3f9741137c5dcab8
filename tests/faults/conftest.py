import os
import subprocess
from contextlib import contextmanager, suppress

import pytest


class SmallDisk:
    def __init__(self, folder):
        self._folder = folder

    @contextmanager
    def failing(self, fault):
        filler = self._folder / "filler"
        if fault == "full":
            # A game's last block would still have room, unless it is filled too.
            for save in self._folder.glob("games/*.jsonl"):
                with save.open("ab") as file:
                    file.write(b"\n" * (-file.tell() % os.statvfs(save).f_bsize))
            with suppress(OSError):
                filler.write_bytes(bytes(2**20))
        else:
            subprocess.run(["mount", "--bind", "-o", "ro", self._folder, self._folder], check=True)
        try:
            yield
        finally:
            filler.unlink() if fault == "full" else subprocess.run(["umount", "--lazy", self._folder], check=True)


@pytest.fixture
def small_disk(home):
    """gofish's own folder, on a real file system of its own."""
    home.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", home], capture_output=True).returncode:
        pytest.skip("Only root can mount a small disk.")
    yield SmallDisk(home)
    subprocess.run(["umount", "--lazy", home], check=True)
