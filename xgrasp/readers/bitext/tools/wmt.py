"""The XML of WMT's test sets since 2021: documents with a source and its references."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from xgrasp.languages.codes import language_code
from xgrasp.readers.bitext.pairs import Pair, ReadOptions, untranslated, wrong_languages
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.safe_xml import elements


class Version(NamedTuple):
    """A document's source, or a person's translation of it."""

    language: str
    line: int
    fields: dict[str, str]
    segments: dict[str, tuple[int, str]]
    """Each one's line and text, by its id."""


def wmt_documents(file: InputFile) -> Iterator[list[Version]]:
    """Yield each document's versions, without the output of the competing systems."""
    for document in elements(file, "doc"):
        yield [
            Version(
                language_code(version.get("lang", "")),
                version.sourceline,
                {
                    **document.attrib,
                    **{key: value for key, value in version.items() if key != "lang"},
                },
                {
                    segment.get("id", str(number)): (
                        segment.sourceline,
                        "".join(segment.itertext()),
                    )
                    for number, segment in enumerate(version.iter("seg"), 1)
                },
            )
            for version in document.iterchildren("src", "ref")
        ]


def wmt_pairs(file: InputFile, options: ReadOptions) -> Iterator[Pair]:
    """Yield a pair for each segment of each reference, joined with its source by id."""
    languages = set[str]()
    for versions in wmt_documents(file):
        languages = {version.language for version in versions} | languages
        if set(options.languages) <= {version.language for version in versions}:
            break
    else:
        raise wrong_languages(file.name, options, sorted(languages) or ["no document"])
    for versions in wmt_documents(file):
        sides = ([each for each in versions if each.language == code] for code in options.languages)
        twins = [(source, target) for source, target in product(*sides) if source is not target]
        if versions and not twins:
            yield from (
                untranslated(file.input_name, at) for at, _ in versions[0].segments.values()
            )
        for source, target in twins:
            for key, (line, _) in (target.segments | source.segments).items():
                if key in source.segments and key in target.segments:
                    fields = source.fields | target.fields | {"segment": key}
                    texts = source.segments[key][1], target.segments[key][1]
                    yield Pair(*texts, file.input_name, line, fields)
                else:
                    yield untranslated(file.input_name, line)
