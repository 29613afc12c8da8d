"""The questions that the translation model is fitted on, and their candidates' features."""

import functools
import hashlib
import pickle
import random
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "benchmarks"))

from dictionary_phrases import inverted, is_unseen, read_phrases  # noqa: E402

import xgrasp  # noqa: E402
from xgrasp.store.snapshot import Snapshot  # noqa: E402
from xgrasp.translate.direction import Direction  # noqa: E402
from xgrasp.translate.lookup import Lookup  # noqa: E402
from xgrasp.translate.project.dictionaries import GLOSSARY, Listed  # noqa: E402
from xgrasp.translate.rank.model import overlaps  # noqa: E402
from xgrasp.translate.roles import OTHER  # noqa: E402

DATA = ROOT / "benchmarks" / "data"
DIGEST = re.compile("#[0-9a-f]{10}")
PROXIMITY = 4
LARGE = 500_000
TINY_SIZES, TINY_USES = (10, 20, 30, 30, 60, 60, 100, 100, 200) * 2, (1, 1, 2, 3, 5, 9)
"""How many queries each tiny model is made for, and how many pairs a query may get."""
QUERIES = "queries.txt"
GAP_QUESTIONS = 1200


class Question(NamedTuple):
    """A query and some right answers. `kind` says where they come from."""

    kind: str
    query: str
    answers: list[str]
    is_reversed: bool = False
    context: str | None = None
    acceptable: Sequence[str] = ()
    """Right, but not what a good dictionary would print."""
    wrong: Sequence[str] = ()

    @property
    def key(self) -> tuple:
        """What its candidates depend on."""
        given = self.kind if self.kind in ("glossary", "judged-bare") else None
        return self.query, self.is_reversed, self.context, given


class Described(NamedTuple):
    """A question's candidates."""

    question: Question
    texts: list[str]
    lemmas: list[str]
    names: tuple[str, ...]
    values: np.ndarray
    shared: np.ndarray

    @property
    def features(self) -> dict[str, np.ndarray]:
        """Each feature's values."""
        return dict(zip(self.names, self.values, strict=True))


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
    elif kind.startswith("judged"):
        codes = tuple(side.tokens.language.code for side in snapshot.require_bitext().sides)
        judged = _judged(codes, phrases_file.parent)
        found = [each._replace(kind=kind) for each in judged if each.query not in unseen]
    else:
        found = list(_gaps(large, len(snapshot.require_bitext())))
    salt = f"{kind} {len(snapshot.require_bitext())}"
    found.sort(key=lambda each: digest(f"{salt} {each.query}"))
    fresh = read_phrases(DATA / "student-queries.tsv")
    return [each for each in found if each.query not in fresh]


def digest(text: str) -> str:
    """Return what stands in the judgments for a text that is not ours to pass on."""
    return "#" + hashlib.sha256(text.encode()).hexdigest()[:10]


@functools.cache
def _judged(codes: tuple[str, ...], folder: Path) -> list[Question]:
    """Return the judged queries in two languages, with their graded candidates.

    Digests are looked up in the folder's lists. A query that none of them has is left out.
    """
    lists = "\n".join(each.read_text(encoding="utf-8") for each in folder.glob("*.zh-en.tsv"))
    texts = {digest(text): text for text in re.split(r"[\t\n|]", lists)}
    found = []
    for line in (DATA / "translation-judgments.tsv").read_text(encoding="utf-8").splitlines():
        line = DIGEST.sub(lambda found: texts.get(found[0], found[0]), line)
        source, target, query, *grades = line.split("\t")
        if {source, target} == set(codes) and not DIGEST.match(query):
            best, *others = (each.split("|") for each in grades)
            found.append(Question("judged", query, best, source == codes[1], None, *others))
    return found


def _gaps(large: Snapshot, known_segments: int) -> Iterator[Question]:
    """Yield common words, each with a sentence from which its translation has been cut.

    The middling model is made of the large one's first segments, and so has not seen the others.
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


def tiny_models(parent: Path, phrases: Path, cache: Path) -> Iterator[Path]:
    """Yield models as small as a translator's first memory, which have some judged queries.

    Each is made of a few of a larger model's pairs for each query, and lists those queries.
    Most also take its links, which is quicker than aligning them.
    """
    snapshot = Snapshot(parent)
    bitext = snapshot.require_bitext()
    directions = [Direction(snapshot, each.tokens) for each in bitext.sides]
    lookups = (
        Lookup(directions[each.is_reversed], each.query, PROXIMITY)
        for each in questions("judged", snapshot, snapshot, phrases)
    )
    found = (each for each in lookups if each.hits)
    for number, size in enumerate(TINY_SIZES):
        model, draw = cache / f"tiny-{parent.name}-{number}", random.Random(number)
        if not (model / QUERIES).exists():
            if not (own := list(islice(found, size))):
                return
            segments = [at for it in own for at in it.hits.segments[: draw.choice(TINY_USES)]]
            # Every other one has sentences that recur but for a number, as a form's do.
            copies = [
                (at, n)
                for at in dict.fromkeys(segments)
                for n in range(draw.choice(TINY_USES) if number % 2 else 1)
            ]
            pairs = [
                tuple(f"{side.tokens.texts[at]} {n or ''}".strip() for side in bitext.sides)
                for at, n in copies
            ]
            links = cache / "links" if number % 4 else None
            if links:
                rows = (
                    " ".join(f"{i}-{j}" for i, j in bitext.links[at].tolist()) for at, _ in copies
                )
                links.write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
            xgrasp.align(pairs, model, links=links, jobs=1)
            (model / QUERIES).write_text("\n".join(each.query for each in own), encoding="utf-8")
        yield model


class Describer:
    """Looks questions up in one model. Those in the cache are not redone."""

    def __init__(self, model: Path, large: Path, phrases: Path, cache: Path) -> None:
        self._snapshot, self._large, self._phrases = Snapshot(model), Snapshot(large), phrases
        self._bitext, self._file = self._snapshot.require_bitext(), cache / f"{model.name}.pickle"
        self._directions = [
            [Direction(self._snapshot, each.tokens) for each in self._bitext.sides]
            for _ in range(2)
        ]
        for bare in self._directions[1]:
            bare.dictionaries.outward = bare.dictionaries.inward = None
        self._known = pickle.loads(self._file.read_bytes()) if self._file.exists() else {}
        self._queries = model / QUERIES
        # A small memory may well stand beside a large corpus of native text.
        if self._queries.exists() and zlib.crc32(model.name.encode()) % 3 == 0:
            for each in (each for both in self._directions for each in both):
                each.general = self._large.generals.get(each.target.language.code)
        self._names: dict[tuple[str, ...], tuple[str, ...]] = {}

    def described(self, kind: str, most: int) -> list[Described]:
        """Return the first questions of a kind, without those that have no candidate."""
        asked = questions(kind, self._snapshot, self._large, self._phrases)
        if self._queries.exists():
            own = set(self._queries.read_text(encoding="utf-8").splitlines())
            asked = [each for each in asked if each.query in own]
        asked = asked[:most]
        if missing := [each for each in asked if each.key not in self._known]:
            self._known |= {each.key: self._looked_up(each) for each in missing}
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_bytes(pickle.dumps(self._known))
        return [Described(each, *self._known[each.key]) for each in asked if self._known[each.key]]

    def _looked_up(self, question: Question) -> tuple | None:
        direction = self._directions[question.kind == "judged-bare"][question.is_reversed]
        lookup = Lookup(direction, question.query, PROXIMITY, question.context)
        if question.kind == "glossary":
            lookup.listings = [Listed(question.answers[0], GLOSSARY), *lookup.listings]
        # Most phrases are not in a smaller bitext, and would teach it little but to compose.
        is_absent = len(self._bitext) < LARGE and not (lookup.hits or lookup.listings)
        if (is_absent and zlib.crc32(question.query.encode()) % 4) or not lookup.candidates:
            return None
        citations, features = [each.citation for each in lookup.candidates], lookup.features()
        return (
            [each.text for each in citations],
            [" ".join(each.lemmas) for each in citations],
            self._names.setdefault(tuple(features), tuple(features)),
            np.array(list(features.values()), np.float32),
            overlaps(lookup.candidates, len(lookup.found)).astype(np.float32),
        )
