"""What the machine has for xgrasp: the shipped files, and the user's cache."""

import os
from pathlib import Path


def shipped(name: str) -> Path:
    """Return `configs` or `corpora`, which lie in the package when installed, else beside it."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def cache_folder() -> Path:
    """Return `$XGRASP_CACHE`, or the platform's cache folder for xgrasp."""
    import platformdirs

    return Path(os.environ.get("XGRASP_CACHE") or platformdirs.user_cache_dir("xgrasp"))
