"""Writes logs as other tools save them into a folder, with their right values in manifest.json."""

import json
import sys
import zlib
from pathlib import Path

import numpy as np
from logs import actions, binary, chats, documents, environments, leaks, roles, text, times

KINDS = [leaks, environments, roles, actions, text, documents, chats, binary, times]


def write_all(folder):
    manifest = {}
    for kind in KINDS:
        for name, write, arguments in kind.case.files:
            # Seeded by name, so that a new case changes no other.
            luck = np.random.default_rng(zlib.crc32(name.encode()))
            manifest[name] = write(folder / name, luck, *arguments)
    (folder / "manifest.json").write_text(json.dumps(manifest, default=lambda it: it.item()))


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    write_all(target)
