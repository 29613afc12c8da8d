"""What a file's name promises of its content. Every export's format is decided here."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath

from xgrasp.errors import UsageError

# Higher levels take many times as long as the export itself.
COMPRESSION_LEVELS = {"gz": 2, "xz": 1, "zst": 3, "bz2": 9}

_OTHER_SPELLINGS = {"tab": "tsv", "ndjson": "jsonl", "pq": "parquet"}
_BINARY_FORMATS = ("parquet", "xlsx")
# Programs open a file with one of these endings as that format. Any other ending, such as a
# language's code, promises nothing.
_FORMAT_ENDINGS = (
    *("moses", "tsv", "csv", "json", "jsonl", "yaml", "yml", "xml", "html", "htm", "rtf", "pdf"),
    *("tbx", "tmx", "xcs", "xlf", "xliff", "sdlxliff", "sdltb", "sdltm", "po"),
    *("doc", "docx", "odt", "ods", "xls", "xlsb", "xlsm", "xlsx"),
    *("parquet", "arrow", "feather", "npy", "npz", "pkl", "db", "sqlite"),
    *("7z", "bzip2", "gzip", "lz4", "lzma", "rar", "tar", "tgz", "zip", "zstd"),
    *COMPRESSION_LEVELS,
)


def endings(name: str) -> tuple[str, str | None]:
    """Return the ending of a name that tells its format, and the compression after it.

    >>> endings("B.TSV.GZ"), endings("table")
    (('tsv', 'gz'), ('', None))
    """
    parts = PurePath(name).name.lower().split(".")[1:]
    compression = parts.pop() if parts and parts[-1] in COMPRESSION_LEVELS else None
    ending = parts[-1] if parts else ""
    return _OTHER_SPELLINGS.get(ending, ending), compression


def choose_format(
    name: str, asked: str | None, formats: Sequence[str], also_valid_as: Mapping[str, str]
) -> str:
    """Return the format asked for, else the one in `name`, else the first of `formats`.

    A name that promises something else is refused. `also_valid_as` has the formats whose content
    is another's too, as Moses's bitext is TSV.
    """
    listed = ", ".join(formats)
    if asked is not None and asked not in formats:
        raise UsageError(
            "unknown-export-format",
            "the format {format} is not one of {formats}",
            format=asked,
            formats=listed,
        )
    ending, _ = endings(name)
    format = asked or (ending if ending in formats else formats[0])
    if ending in (format, also_valid_as.get(format)):
        return format
    if ending in formats or (ending == "txt" and format in _BINARY_FORMATS):
        raise contradiction(name, format)
    if ending in _FORMAT_ENDINGS:
        raise UsageError(
            "unwritable-format",
            "this cannot be written as .{ending}; its formats are {formats}, and a name may then "
            "end in .gz, .xz, .zst or .bz2",
            ending=ending,
            formats=listed,
        )
    return format


def contradiction(name: str, content: str) -> UsageError:
    """Return the error for a name that says otherwise than an option does."""
    return UsageError(
        "misleading-name",
        "{name} would hold {content}, which is not what its name says; change one or the other",
        name=name,
        content=content,
    )
