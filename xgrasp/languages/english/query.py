"""Cuts an English query."""

from xgrasp.languages.english.abbreviations import ABBREVIATIONS
from xgrasp.languages.generic import query

# Treebanks cut these too, where they are typed without a space or an apostrophe.
_FUSED = (
    "can|not gon|na wan|na got|ta out|ta lem|me gim|me ai|nt are|nt ca|nt could|nt did|nt does|nt "
    "do|nt had|nt has|nt have|nt is|nt should|nt was|nt were|nt wo|nt would|nt i|m i|ve that|s"
)
_ALSO_WORDS = ("mar", "rep", "reps", "rev")
_SHORTENED = frozenset(map(str.lower, ABBREVIATIONS.any)).difference(_ALSO_WORDS)


class Query(query.Query):
    """Knows English clitics and abbreviations."""

    _fused = {word.replace("|", ""): word.index("|") for word in _FUSED.split()}  # noqa: RUF012

    def placed_tokens(self, text: str) -> dict[int, str]:
        """Return a text's tokens by where each starts.

        >>> from xgrasp.languages import get_language
        >>> get_language("en").query.tokens("don’t tell Mr. O'Brien.")
        ['do', "n't", 'tell', 'Mr.', "O'Brien", '.']
        """
        from xgrasp.languages.english.masking import RULES
        from xgrasp.languages.generic.light_cutting import cut_lightly

        return cut_lightly(text, RULES, _keeps_stop)

    def _is_abbreviation(self, word: str, count: query.Count) -> bool:
        is_initial = len(word) == 1 and word.isupper() and word not in "AI"
        return is_initial or "." in word or word.lower() in _SHORTENED


def _keeps_stop(word: str, following: str) -> bool:
    return (
        word in ABBREVIATIONS.any
        or (len(word) == 1 and "A" <= word <= "Z")
        or (word in ABBREVIATIONS.before_numbers and following[:1].isdigit())
        or query.is_dotted(word, following)
    )
