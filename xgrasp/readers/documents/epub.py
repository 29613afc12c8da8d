"""E-books: the chapters in reading order, without the table of contents."""

from collections.abc import Iterator

from xgrasp.readers.documents.paragraphs import Paragraph
from xgrasp.readers.documents.web_pages import html_paragraphs
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.other_kinds import UnreadableError
from xgrasp.readers.files.packages import Package, linked_part, opened_package
from xgrasp.readers.files.safe_xml import elements, local_name

_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"


def epub_paragraphs(file: InputFile) -> Iterator[Paragraph]:
    """Yield each paragraph, with the number of its chapter among those that have text."""
    with opened_package(file) as package:
        chapters = _chapters(package)
        if not _encrypted(package).isdisjoint(chapters):
            raise UnreadableError(
                "protected-book",
                "{file} is protected by DRM; give a copy without it",
                file=file.name,
            )
        number = 1
        for chapter in map(package.part, chapters):
            place = {"chapter": str(number)}
            paragraphs = list(html_paragraphs(chapter.name, chapter.text_blocks(), is_page=False))
            number += bool(paragraphs)
            yield from (each._replace(place=place) for each in paragraphs)


def _chapters(package: Package) -> list[str]:
    roots = [root.get("full-path", "") for root in elements(package.part(_CONTAINER), "rootfile")]
    listing = linked_part("", roots[0] if roots else "content.opf")
    parts, order, contents = {}, [], set()
    for entry in elements(package.part(listing), "item", "itemref", "reference"):
        name = linked_part(listing, entry.get("href", ""))
        if local_name(entry) == "itemref":
            order.append(entry.get("idref"))
        elif "html" in entry.get("media-type", ""):
            parts[entry.get("id")] = name
        elif entry.get("type") == "toc" and "#" not in entry.get("href", ""):
            contents.add(name)
    # A chapter that is listed again is read once.
    names = list(dict.fromkeys(parts[each] for each in order if each in parts))
    return [name for name in names if name not in contents] or names


def _encrypted(package: Package) -> set[str]:
    """Free books list their fonts here too."""
    found = elements(package.part(_ENCRYPTION), "CipherReference") if _ENCRYPTION in package else ()
    return {linked_part("", each.get("URI", "")) for each in found}
