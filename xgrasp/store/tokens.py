"""The token store: each side of a bitext and the general corpus have this one layout."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from xgrasp.languages import Language, get_language, without_tags
from xgrasp.store import format1
from xgrasp.store.folder import Folder
from xgrasp.store.sentence_finder import SentenceFinder
from xgrasp.store.strings import Strings, Vocabulary

BOUNDARY = 0
"""The word, and its form, spelling, lemma and tag, before and after each sentence."""

SIDES = ("source", "target")
"""The folders of a bitext's two stores."""

COLUMNS = {"chunks": np.uint8, "starts": np.uint16, "arcs": np.uint16}
"""The arrays of `Tokens` that have a value for each token, and are stored by position."""

_SENTENCES_FOR_SCRIPT = 40


class TokenStore:
    """Annotated sentences, laid end to end with one boundary between them and at both ends.

    A *position* indexes `words`, `chunks` and `starts`. A *word* is a (form, lemma, tag) triple
    and indexes the `word_...` arrays. Words are ordered by spelling, the lower-cased form.
    """

    def __init__(self, folder: Folder, language: str, renamed: Mapping[str, str] = {}) -> None:
        self.folder = folder
        self.sentence_of = SentenceFinder(folder)
        """Returns the sentence that holds each position."""
        self._renamed = renamed
        self._language = get_language(language)
        self.script: str | None = None
        """The script in which its words are to be shown, if a reader has chosen one."""

    def __reduce__(self) -> tuple[type, tuple[Folder, str]]:
        return TokenStore, (self.folder, self._language.code)

    @cached_property
    def language(self) -> Language:
        """The language of the text, with no tags if the text has none."""
        return without_tags(self._language) if self.lacks_tags else self._language

    @cached_property
    def lacks_tags(self) -> bool:
        """Whether it was built before its language had tags, so that `upgrade` would add them."""
        return self._language.is_analysed and len(self.word_tags) > 1 and not self.word_tags.any()

    @cached_property
    def usual_script(self) -> str | None:
        """The script that most of the text is in, if its language has several."""
        if not self._language.spelling.scripts:
            return None
        sample = np.arange(0, len(self.texts), 1 + len(self.texts) // _SENTENCES_FOR_SCRIPT)
        return self._language.spelling.script_of("".join(self.texts.take(sample)))

    @property
    def words(self) -> Array:
        """The int32 word at each position."""
        return self.folder["words"]

    @property
    def chunks(self) -> Array:
        """The index in `tagset.CHUNKS` at each position."""
        return self.folder["chunks"]

    @property
    def starts(self) -> Array:
        """The offset in its sentence's text, in code points, of the token at each position."""
        return self.folder["starts"]

    @property
    def arcs(self) -> Array | None:
        """Each position's head and relation (`languages.arcs`), or None if none are stored."""
        return self._optional("arcs")

    @property
    def inner_starts(self) -> Array | None:
        """The positions at which a later sentence starts inside a bitext's segment, ascending.

        None in a general corpus, which has none, and in a bitext of format 1.
        """
        return self._optional("inner_starts")

    @property
    def sentence_offsets(self) -> Array:
        """The position of each sentence's first token, then the number of positions."""
        return self.folder["sentence_offsets"]

    @property
    def document_offsets(self) -> Array:
        """The number of each document's first sentence, then the number of sentences."""
        return self.folder["document_offsets"]

    @property
    def word_forms(self) -> Array:
        """Each word's id in `forms`."""
        return self.folder["word_forms"]

    @property
    def word_spellings(self) -> Array:
        """Each word's id in `spellings`."""
        return self.folder["word_spellings"]

    @property
    def word_lemmas(self) -> Array:
        """Each word's id in `lemmas`."""
        return self.folder["word_lemmas"]

    @property
    def word_tags(self) -> Array:
        """Each word's index in `tagset.TAGS`."""
        return self.folder["word_tags"]

    @property
    def word_counts(self) -> Array:
        """How often each word occurs; 0 for the boundary."""
        return self.folder["word_counts"]

    @cached_property
    def forms(self) -> Vocabulary:
        """The tokens' texts, with their case."""
        return Vocabulary(self.folder.ragged("forms"))

    @cached_property
    def spellings(self) -> Vocabulary:
        """The lower-cased forms."""
        return Vocabulary(self.folder.ragged("spellings"))

    @cached_property
    def lemmas(self) -> Vocabulary:
        """The lower-cased lemmas."""
        return Vocabulary(self.folder.ragged("lemmas"))

    @cached_property
    def postings(self) -> Ragged:
        """Each lemma's positions, ascending and usually unsigned; see `positions`."""
        return self.folder.ragged("postings")

    @cached_property
    def lemma_words(self) -> Ragged:
        """Each lemma's words, commonest first."""
        return self.folder.ragged("lemma_words")

    @cached_property
    def texts(self) -> Strings:
        """Each sentence as it was written."""
        return Strings(self.folder.ragged("texts"))

    @cached_property
    def document_names(self) -> Strings:
        """Each document's name. A bitext has none: there, every sentence is a document."""
        return Strings(self.folder.ragged("document_names"))

    @property
    def sentence_count(self) -> int:
        """The number of sentences."""
        return len(self.sentence_offsets) - 1

    @property
    def document_count(self) -> int:
        """The number of documents."""
        return len(self.document_offsets) - 1

    @property
    def token_count(self) -> int:
        """The number of tokens, without boundaries."""
        return len(self.words) - len(self.sentence_offsets)

    def lemma_id(self, lemma: str) -> int:
        """Return a lemma's id; for an unknown one, the boundary's, which has no positions."""
        return self.lemmas.find(lemma) or BOUNDARY

    def lemma_ids(self, lemmas: Iterable[str]) -> Array:
        """Return the `lemma_id` of each lemma, as int64."""
        return np.fromiter(map(self.lemma_id, lemmas), np.int64)

    def lemma_count(self, lemma: str) -> int:
        """Return how often a lemma occurs."""
        return len(self.postings[self.lemma_id(lemma)])

    def positions(self, lemma: int) -> Array:
        """Return a lemma's positions as int64, ascending."""
        return self.postings[lemma].astype(np.int64)

    def words_spelled(self, text: str) -> Array:
        """Return the words that are written `text`, in any case."""
        spelling = self.spellings.find(text.lower())
        if not spelling:
            return np.arange(0)
        bounds = np.array([spelling, spelling + 1], self.word_spellings.dtype)
        return np.arange(*self.word_spellings.searchsorted(bounds).tolist())

    def document_name(self, document: int) -> str:
        """Return a document's name, which is empty in a bitext."""
        names = self.document_names
        name = names[document] if len(names) else ""
        return format1.renamed(name, self._renamed) if self._renamed else name

    def sentences(self, start: int = 0, stop: int | None = None) -> Ragged:
        """Return the words of a run of sentences, without boundaries."""
        offsets = self.sentence_offsets[start : None if stop is None else stop + 1]
        words = self.words[offsets[0] : offsets[-1]]
        return Ragged(words[words != BOUNDARY], offsets - offsets[0] - np.arange(len(offsets)))

    def spans(self, sentence: int) -> list[tuple[int, int]]:
        """Return the (start, end) of each of a sentence's tokens in its text, in code points."""
        text = self.texts[sentence]
        first, following = self.sentence_offsets[sentence : sentence + 2].tolist()
        starts = self.starts[first : following - 1].tolist()
        return [
            (start, start + len(text[start:end].rstrip()))
            for start, end in zip(starts, [*starts[1:], len(text)], strict=False)
        ]

    def _optional(self, name: str) -> Array | None:
        return self.folder[name] if name in self.folder else None  # noqa: SIM401
