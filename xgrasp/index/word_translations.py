"""A model's lexicon, in the form that the sentence aligner takes."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from xgrasp.errors import UsageError
from xgrasp.index.equivalents import Lexicon
from xgrasp.store.snapshot import Bitext

_MOST_TRANSLATIONS = 60


def word_translations(
    bitext: Bitext, src_lang: str, tgt_lang: str
) -> Callable[[str], Iterable[tuple[str, float]]]:
    """Return what gives a lemma's translations, each with its strength from 0 to 1."""
    own = bitext.source.language.code, bitext.target.language.code
    if own not in ((src_lang, tgt_lang), (tgt_lang, src_lang)):
        raise UsageError(
            "model-of-other-languages",
            "the model translates between {model_source} and {model_target}, "
            "not {source} and {target}",
            model_source=own[0],
            model_target=own[1],
            source=src_lang,
            target=tgt_lang,
        )
    lexicon = Lexicon(bitext, bitext.source if own[0] == src_lang else bitext.target)
    spelled = cache(lexicon.other.lemmas.__getitem__)

    def translations(lemma: str) -> Iterable[tuple[str, float]]:
        if not (known := lexicon.side.lemmas.find(lemma)):
            return ()
        found = lexicon.equivalents(known, _MOST_TRANSLATIONS)
        # A single link may be a mistake, however rare its words are.
        strengths = np.maximum(found.forward, found.backward) * found.counts / (found.counts + 1)
        return zip(map(spelled, found.lemmas.tolist()), strengths.tolist(), strict=True)

    return translations
