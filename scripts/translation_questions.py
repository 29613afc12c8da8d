"""The questions that the translation model is fitted on, and their candidates' features."""

import hashlib
import pickle
import random
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "benchmarks"))

from dictionary_phrases import inverted, is_unseen, read_phrases  # noqa: E402

from xgrasp.store.snapshot import Snapshot  # noqa: E402
from xgrasp.translate.direction import Direction  # noqa: E402
from xgrasp.translate.lookup import Lookup  # noqa: E402
from xgrasp.translate.project.dictionaries import GLOSSARY, Listed  # noqa: E402
from xgrasp.translate.rank.model import overlaps  # noqa: E402
from xgrasp.translate.roles import OTHER  # noqa: E402

DATA = ROOT / "benchmarks" / "data"
DIGEST = re.compile("#[0-9a-f]{10}")
PROXIMITY = 4
TINY = 10_000
GAP_QUESTIONS = 1200
WORDS_PER_BAND = {(100, 10**9): 350, (15, 99): 350, (2, 14): 300}


class Question(NamedTuple):
    """A query and some right answers. `kind` says where they come from."""

    kind: str
    query: str
    answers: list[str]
    is_reversed: bool = False
    context: str | None = None
    wrong: Sequence[str] = ()

    @property
    def key(self) -> tuple[str, bool, str | None]:
        """What its candidates depend on."""
        return self.query, self.is_reversed, self.context


class Described(NamedTuple):
    """A question's candidates."""

    question: Question
    texts: list[str]
    lemmas: list[str]
    features: dict[str, np.ndarray]
    shared: np.ndarray


def questions(kind: str, snapshot: Snapshot, large: Snapshot, phrases_file: Path) -> list[Question]:
    """Return the questions of one kind, in a fixed shuffled order."""
    phrases = read_phrases(phrases_file)
    fitted = {chinese: english for chinese, english in phrases.items() if not is_unseen(chinese)}
    unseen = phrases.keys() - fitted.keys()
    unseen |= {each for chinese in unseen for each in phrases[chinese]}
    if kind in ("phrases", "glossary"):
        found = [Question(kind, *each) for each in fitted.items()]
    elif kind == "phrases-reversed":
        glosses = inverted(fitted).items()
        found = [Question(kind, *each, True) for each in glosses if each[0] not in unseen]
    elif kind == "collocations":
        found = [
            Question(kind, *each) for each in read_phrases(DATA / "translation-dev.tsv").items()
        ]
    elif kind.startswith("judged"):
        judged = _judged(snapshot, phrases_file.parent)
        found = [each for each in judged if each.query not in unseen]
    elif kind == "context":
        found = list(_gaps(large, len(snapshot.require_bitext())))
    else:
        found = [each for each in _words(kind, snapshot) if not is_unseen(each.query)]
    found.sort(key=lambda each: zlib.crc32(f"{kind} {each.query}".encode()))
    fresh = read_phrases(DATA / "student-queries.tsv")
    return [each for each in found if each.query not in fresh]


def digest(text: str) -> str:
    """Return what stands in the judgments for a text that is not ours to pass on."""
    return "#" + hashlib.sha256(text.encode()).hexdigest()[:10]


def _judged(snapshot: Snapshot, folder: Path) -> Iterator[Question]:
    """Yield the judged queries in a model's languages, with their right and wrong candidates.

    Digests are looked up in the folder's lists. A query that none of them has is left out.
    """
    lists = "\n".join(each.read_text(encoding="utf-8") for each in folder.glob("*.zh-en.tsv"))
    texts = {digest(text): text for text in re.split(r"[\t\n|]", lists)}
    codes = [side.tokens.language.code for side in snapshot.require_bitext().sides]
    for line in (DATA / "translation-judgments.tsv").read_text(encoding="utf-8").splitlines():
        line = DIGEST.sub(lambda found: texts.get(found[0], found[0]), line)
        source, target, query, right, wrong = line.split("\t")
        if {source, target} == set(codes) and not DIGEST.match(query):
            is_reversed = source == codes[1]
            yield Question("judged", query, right.split("|"), is_reversed, None, wrong.split("|"))


def _gaps(large: Snapshot, known_segments: int) -> Iterator[Question]:
    """Yield common words, each with a sentence from which its translation has been cut.

    The small model is made of the large one's first segments, and so has not seen the others.
    """
    bitext = large.require_bitext()
    direction, generator = Direction(large, bitext.source), random.Random(0)
    common = np.flatnonzero(bitext.source.postings.lengths > 1000).tolist()
    for lemma in generator.sample(common, min(len(common), GAP_QUESTIONS)):
        positions = bitext.source.positions(lemma)
        position = generator.choice(positions[len(positions) // 2 :].tolist())
        segment = bitext.source.sentence_of(np.array([position]))
        links = direction.lexicon.links_of(segment)
        linked = links.other[links.own == position]
        if segment[0] > 1.1 * known_segments and len(linked) == 1:
            word = direction.text.word(bitext.target.words[linked[0]])
            token = linked[0] - bitext.target.sentence_offsets[segment[0]]
            start, end = bitext.target.spans(segment[0])[token]
            text, query = bitext.target.texts[segment[0]], bitext.source.lemmas[lemma]
            if word.role > OTHER and len(text) < 300:
                yield Question(
                    "context", query, [word.lemma], False, f"{text[:start]}___{text[end:]}"
                )


def _words(kind: str, snapshot: Snapshot) -> Iterator[Question]:
    """Yield headwords of CC-CEDICT from bands of frequency, or else their first senses."""
    chinese = snapshot.require_bitext().source
    dictionary = chinese.language.dictionary
    counts = dict(zip(chinese.lemmas.tolist(), chinese.postings.lengths.tolist(), strict=True))
    for (least, most), wanted in WORDS_PER_BAND.items():
        words = [word for word, count in counts.items() if least <= count <= most]
        for word in random.Random(0).sample(words, min(len(words), 2 * wanted)):
            senses = [each.spellings[0] for each in dictionary.senses(word)]
            if senses and kind == "words":
                yield Question(kind, word, senses)
            elif senses and re.fullmatch("[a-z ]{3,24}", senses[0]):
                answers = [each.spellings[0] for each in dictionary.headwords(senses[0])]
                yield Question(kind, senses[0], answers, True)


def described(
    model: Path, large: Path, phrases: Path, kind: str, most: int, cache: Path
) -> list[Described]:
    """Return the candidates of the first questions of a kind. Those in the cache are not redone."""
    snapshot, file = Snapshot(model), cache / f"{model.name}-{kind}.pickle"
    bitext = snapshot.require_bitext()
    directions = [Direction(snapshot, side) for side in (bitext.source, bitext.target)]
    known = pickle.loads(file.read_bytes()) if file.exists() else {}
    asked = questions(kind, snapshot, Snapshot(large), phrases)[:most]
    missing = [each for each in asked if each.key not in known]
    for question in missing:
        lookup = Lookup(
            directions[question.is_reversed], question.query, PROXIMITY, question.context
        )
        if kind.startswith("words") or kind == "judged-bare":
            lookup.listings = []
        elif kind == "glossary":
            lookup.listings = [Listed(question.answers[0], GLOSSARY), *lookup.listings]
        # Most phrases are not in a tiny bitext, and would only teach it to compose.
        is_absent = len(bitext) < TINY and kind.startswith("phrases") and not lookup.hits
        citations = [] if is_absent else [each.citation for each in lookup.candidates]
        known[question.key] = (
            [each.text for each in citations],
            [" ".join(each.lemmas) for each in citations],
            lookup.features() if citations else {},
            overlaps(lookup.candidates, len(lookup.found)) if citations else np.zeros(0),
        )
    if missing:
        cache.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(known))
    return [Described(each, *known[each.key]) for each in asked]
