"""CREDITS.md keeps up with what is shipped."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
CREDITS = (ROOT / "CREDITS.md").read_text("utf-8")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def test_every_library_is_credited():
    extras = [each for name, each in PROJECT["optional-dependencies"].items() if name != "dev"]
    required = [each for listed in (PROJECT["dependencies"], *extras) for each in listed]
    names = {re.match(r"[\w-]+", each)[0] for each in required}
    assert names - set(re.findall(r"[\w-]+", CREDITS.lower())) == set()


def test_every_file_of_weights_is_credited_with_its_folder():
    packages = ROOT / "xgrasp", ROOT / "alignment"
    files = [
        file for each in packages for end in ("npz", "json") for file in each.rglob(f"*.{end}")
    ]
    rows = CREDITS.splitlines()
    for file in files:
        folder = "/".join(file.parent.parts[-2:])
        assert any(folder in row and file.name in row for row in rows), file
