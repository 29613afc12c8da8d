"""Small bitexts, and reading them back."""

import io
import zipfile

from xgrasp.readers.bitext.inputs import read_pairs
from xgrasp.readers.bitext.pairs import ReadOptions

PAIRS = [
    ("我喜歡喝茶。", "I like to drink tea."),
    ("他在這件事上扮演了重要的角色，大家都知道。", "He played a key role in this, as we all know."),
    ("謝謝", "Thanks"),
    ("她說「你好」，然後走了。", 'She said "hello", and then she left.'),
]
TSV = "".join(f"{source}\t{target}\n" for source, target in PAIRS)


def records(path, notices=None, src_lang="zh", tgt_lang="en", **options):
    """Return all that the reader yields for a file."""
    notice = [].append if notices is None else notices.append
    return list(read_pairs(path, path.name, ReadOptions(src_lang, tgt_lang, **options), notice))


def read(path, notices=None, **options):
    """Return a file's (source, target) pairs, without untranslated entries."""
    pairs = records(path, notices, **options)
    return [(pair.source, pair.target) for pair in pairs if pair.left_out != "untranslated"]


def save(folder, name, content):
    """Write text as UTF-8, or bytes, exactly as given."""
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def tmx(body, doctype=""):
    return (
        f'<?xml version="1.0"?>\n{doctype}<tmx version="1.4"><header/><body>\n{body}</body></tmx>'
    )


def unit(**segments):
    """Return a TMX unit, as in unit(en="tea", zh_TW="茶")."""
    variants = (f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in segments.items())
    return f"<tu>{''.join(variants)}</tu>\n"


def ods(*rows):
    """Return an OpenDocument spreadsheet of one sheet."""
    spaces = "".join(
        f' xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content{spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Pairs">{"".join(rows)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(
        {"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content}
    )


def ods_row(*cells, repeats=1, gap=0):
    """Return a row whose cells come after `gap` empty ones."""
    margin = f'<table:table-cell table:number-columns-repeated="{gap}"/>' if gap else ""
    filled = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
        if cell
        else "<table:table-cell/>"
        for cell in cells
    )
    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    return f"{start}{margin}{filled}</table:table-row>"
