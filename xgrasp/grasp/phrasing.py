"""How a collocation's two words are shown: as lemmas, unless a lemma would mislead."""

from xgrasp.index.matcher import phrase_starts
from xgrasp.index.slots import lemma_slot, spelling_slot
from xgrasp.index.words import shown_form
from xgrasp.languages.english.tagset import TAG_IDS
from xgrasp.store.tokens import TokenStore

_GRADED = frozenset(TAG_IDS[tag] for tag in ("JJR", "JJS", "RBR", "RBS"))


def shown_pair(store: TokenStore, example: tuple[int, int], count: int) -> list[str]:
    """Return the words of a pair that was seen `count` times, given their positions in an example.

    They keep their usual capitals, and their degree if most of the pair's uses have it:
    "watch TV", "far better".
    """
    return [_shown(store, own, other, count) for own, other in (example, example[::-1])]


def _shown(store: TokenStore, own: int, other: int, count: int) -> str:
    word = store.words.item(own)
    lemma, form = store.lemmas[store.word_lemmas.item(word)], shown_form(store, word)
    if form.lower() == lemma:
        return form
    if store.word_tags.item(word) not in _GRADED:
        return lemma
    partner = store.word_lemmas.item(store.words.item(other))
    slots = [spelling_slot(store, form), lemma_slot(store, [partner])]
    graded = len(phrase_starts(store, slots if own < other else slots[::-1]))
    return form if 2 * graded > count else lemma
