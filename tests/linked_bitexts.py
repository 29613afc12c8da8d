"""Small models whose links are given, so that a test knows the right answer exactly."""

import re

import xgrasp

_MARK = re.compile(r"(.+?)((?:/\d)*)")


def linked_model(folder, *pairs, name="pairs", **options):
    """Build from (source, target) pairs in which words with the same /digit are linked."""
    folder.mkdir(parents=True, exist_ok=True)
    lines, links = [], []
    for pair in pairs:
        source, target = (
            [_MARK.fullmatch(word).groups() for word in side.split()] for side in pair
        )
        lines.append("\t".join(" ".join(word for word, _ in side) for side in (source, target)))
        links.append(
            " ".join(
                f"{i}-{j}"
                for i, (_, marks) in enumerate(source)
                for j, (_, others) in enumerate(target)
                if set(marks) & set(others) - {"/"}
            )
        )
    text, given = folder / f"{name}.tsv", folder / f"{name}.links"
    text.write_text("\n".join(lines) + "\n", encoding="utf-8")
    given.write_text("\n".join(links) + "\n")
    options = {"no_dictionary": True, **options}
    return xgrasp.align(
        text, folder / "model", links=given, pretokenized=True, jobs=1, **options
    ).model


def numbered(count, source, target):
    """Return a pair several times, made distinct by a number in a clause of its own."""
    return [(f"{n}/9 ， {source}", f"{n}/9 , {target}") for n in range(count)]


def texts(result):
    return [translation.text for translation in result.translations]


def marked(text, spans):
    return [text[start:end] for start, end in spans]
