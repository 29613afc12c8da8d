"""Taiwan and mainland words for one thing: 軟體 and 软件."""

from xgrasp.text.folding import converter, fold


def regional_wordings(folded: str) -> list[str]:
    """Return a query in mainland and in Taiwan vocabulary, where that changes more than script."""
    mainland = converter("tw2sp").convert(converter("s2tw").convert(folded))
    taiwan = converter("s2twp").convert(folded)
    return [wording for wording in (mainland, taiwan) if fold(wording) != folded]
