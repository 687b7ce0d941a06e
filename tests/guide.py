#!/usr/bin/python3
"""guide.py MANUAL COMMAND...: follows the manual's first pages in a copy of that folder.

A block whose opening line names a file is saved there, and each mapgen command must succeed.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PAGES = ["README.md", "docs/guide.md", "docs/engines.md"]
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```", flags=re.S | re.M)
# The map of Europe is made from a download.
NEEDS_NETWORK = "europe"


def commands_in(block: str) -> list[list[str]]:
    lines = [shlex.split(line) for line in block.replace("\\\n", "").splitlines()]
    return [
        [word for word in words[1:] if word != "--watch"]
        for words in lines
        if words[:1] == ["mapgen"] and NEEDS_NETWORK not in words
    ]


def run(command: list[str], folder: Path) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if result.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed:\n{result.stdout}{result.stderr}")


def follow(page: Path, mapgen: list[str], folder: Path) -> None:
    count = 0
    for language, name, block in BLOCK.findall(page.read_text("utf-8")):
        if name:
            (folder / name).write_text(block, "utf-8")
        elif language == "sh":
            for arguments in commands_in(block):
                run(mapgen + arguments, folder)
                count += 1
    if count == 0:
        sys.exit(f"{page}: has no commands.")


def main() -> None:
    manual, *mapgen = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        folder = Path(shutil.copytree(manual, Path(scratch) / "tour"))
        for page in PAGES:
            follow(folder / page, mapgen, folder)


if __name__ == "__main__":
    main()
