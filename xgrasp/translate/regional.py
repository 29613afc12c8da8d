"""Taiwan and mainland words for one thing: 軟體 and 软件.

OpenCC's profiles from Simplified load 50,000 other phrases, which takes as long as a whole cold
query. So the script is changed by its short lists alone.
"""

from xgrasp.languages.chinese.folding import converter, fold, list_converter

_TRADITIONAL = ("STPhrases_GeneratedFromRegionalPhrases", "STCharacters")
_TAIWAN_CHARACTERS = ("TWVariantsPhrases", "TWVariants")
# The short lists give a character its usual Traditional form, but 泡面 is 泡麵.
_RARER_FORMS = str.maketrans("面復制回髒系注遊裏", "麵複製迴臟繫註游里")


def regional_wordings(query: str) -> list[str]:
    """Return a query in mainland and in Taiwan vocabulary, where that changes more than script."""
    usual = list_converter(_TRADITIONAL).convert(query)
    wordings: dict[str, str] = {}
    for text in (usual, usual.translate(_RARER_FORMS)):
        mainland = converter("tw2sp").convert(list_converter(_TAIWAN_CHARACTERS).convert(text))
        taiwan = list_converter(("TWPhrases", *_TAIWAN_CHARACTERS)).convert(text)
        for wording in (mainland, taiwan):
            wordings.setdefault(fold(wording), wording)
    return [wording for key, wording in wordings.items() if key != fold(query)]
