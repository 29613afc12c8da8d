"""Taiwan and mainland words for one thing: 軟體 and 软件."""

from functools import cache
from pathlib import Path
from typing import Any

from xgrasp.text.folding import fold


def regional_wordings(folded: str) -> list[str]:
    """Return a query in mainland and in Taiwan vocabulary, where that changes more than script."""
    mainland = _converter("tw2sp").convert(_converter("s2tw").convert(folded))
    taiwan = _converter("s2twp").convert(folded)
    return [wording for wording in (mainland, taiwan) if fold(wording) != folded]


@cache
def _converter(profile: str) -> Any:
    import opencc

    return opencc.OpenCC(
        str(Path(opencc.__file__).parent / "clib/share/opencc" / f"{profile}.json")
    )
