"""Word, PDF, EPUB, HTML and Markdown give the text that a reader reads, and nothing else."""

import io
import re

import pytest
from bitext_files import save, zipped
from corpus_building import indexed
from document_files import docx, epub, page, paragraphs, pdf, random_texts, texts, typeset

from xgrasp.errors import DataError

SYNTAX = ["<b>", "&", "&amp", '"', "*", "_x_", "#", "|", "\\", "[a](b)", "]]>", "é", "😀"]


def markdown(written):
    return "\n\n".join(re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", text) for text in written)


WRITERS = {
    "a.docx": lambda written: docx(*written[:4], [written[4:6], written[6:8]], *written[8:]),
    "a.epub": lambda written: epub(page(*written[:5]), page(*written[5:])),
    "a.html": lambda written: page(*written),
    "a.md": markdown,
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", WRITERS)
def test_any_paragraphs_come_back_equal(tmp_path, name, seed):
    written = random_texts(seed, SYNTAX)
    assert texts(save(tmp_path, name, WRITERS[name](written))) == written


@pytest.mark.parametrize(
    ("seed", "columns", "across"), [(0, 1, False), (1, 2, False), (2, 2, True)]
)
def test_a_pdf_s_sentences_run_on_over_columns_and_pages(tmp_path, seed, columns, across):
    written = random_texts(seed, count=24)
    found = paragraphs(save(tmp_path, "a", typeset(written, columns, across)))
    assert [each.text for each in found] == written
    assert found[0].place == {"page": "1"}
    assert int(found[-1].place["page"]) > 3


def test_a_pdf_loses_hyphens_note_marks_and_contents(tmp_path):
    first = [
        (40, 60, "Findings", 16),
        (40, 80, "Methods . . . . . . . . . . . . . 7"),
        (40, 112, "The committee reported a very signi-"),
        (40, 124, "ficant fall in the price of a well-"),
        (40, 136, "known tea"),
        (94, 132, "1", 6),
        (100, 136, " and asked the members for"),
        (40, 780, "1", 5),
        (44, 783, "A note.", 8),
    ]
    second = [
        (40, 100, "their views."),
        (40, 130, "委员会报告说茶叶的价格大幅度下降并且征求了"),
        (40, 142, "各位成员的意见。"),
    ]
    found = paragraphs(save(tmp_path, "a.pdf", pdf([first, second])))
    assert [(each.text, each.is_heading, each.place["page"]) for each in found] == [
        ("Findings", True, "1"),
        (
            "The committee reported a very significant fall in the price of a well-known tea "
            "and asked the members for their views.",
            False,
            "1",
        ),
        ("A note.", False, "1"),
        ("委员会报告说茶叶的价格大幅度下降并且征求了各位成员的意见。", False, "2"),
    ]


def test_a_scan_is_named_as_one(tmp_path):
    from PIL import Image

    Image.new("L", (50, 50)).save(content := io.BytesIO(), "PDF")
    with pytest.raises(DataError, match=r"is a scan.*OCR"):
        texts(save(tmp_path, "a.pdf", content.getvalue()))


def test_word_is_read_with_its_changes_accepted_and_its_notes(tmp_path):
    def run(text, properties=""):
        return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"

    box = f"<txbxContent><p>{run('In a box.')}</p></txbxContent>"
    body = (
        f'<p><pPr><pStyle val="1"/></pPr>{run("Terms")}</p>'
        f'<p><pPr><pStyle val="TOC1"/></pPr>{run("Terms 3")}</p>'
        f"<p>{run('Pay with')}{run('in ')}<del><r><delText>ten</delText></r></del>"
        f"<ins>{run('thirty')}</ins>{run('secret', '<vanish/>')}<r><instrText>REF a</instrText></r>"
        f"<r><Choice>{box}</Choice><Fallback>{box}</Fallback><tab/></r>{run('days.')}</p>"
        f"<sdt><sdtContent><tbl><tr><tc><tcPr><gridSpan val='2'/></tcPr><p>{run('Wide')}</p></tc>"
        f"<tc><tbl><tr><tc><p>{run('Inner')}</p></tc></tr></tbl></tc></tr></tbl></sdtContent></sdt>"
    )
    note = f"<footnote><p>{run('Net.')}</p></footnote>"
    links = "".join(
        f'<Relationship Type="x/{each}" Target="{each}.xml"/>' for each in ("styles", "footnotes")
    )
    parts = {
        "word/document.xml": f"<document>{body}</document>",
        "word/_rels/document.xml.rels": f"<a>{links}</a>",
        "word/styles.xml": '<a><style styleId="1"><name val="heading 1"/></style></a>',
        "word/footnotes.xml": f'<a><footnote type="separator"/>{note}</a>',
    }
    found = paragraphs(save(tmp_path, "a.docx", zipped(parts)))
    assert [
        (each.text, each.is_heading, each.cell and each.cell[2], each.place) for each in found
    ] == [
        ("Terms", True, None, {}),
        ("Pay within thirty days.", False, None, {}),
        ("In a box.", False, None, {}),
        ("Wide", False, 0, {}),
        ("Inner", False, 2, {}),
        ("Net.", False, None, {"footnote": "1"}),
    ]


@pytest.mark.parametrize("wrapper", ["main", 'div class="with-sidebar"'])
def test_a_page_loses_its_navigation_and_code(tmp_path, wrapper):
    content = f"""<!DOCTYPE html><title>Site</title><script>if (a < b) c()</script>
        <header>Our site</header><nav>Home</nav><div class="cookie-bar">We use cookies.</div>
        <{wrapper}><h1>Tea<a class="headerlink" href="#">¶</a></h1>
        <ul><li><a href="/">Next page</a></ul>
        <p>Green t<b>ea</b><sup>[1]</sup> is
        <a href="/a">steamed</a> by <code>steam()</code>.<pre>x = 1</pre><p hidden>Old.</p>
        <p>It is<br>dried.<br><ruby>茶<rt>chá</rt></ruby>要晒
        干。</p></{wrapper.split()[0]}><footer>Contact us</footer>"""
    assert texts(save(tmp_path, "page", content.encode("gb18030"))) == [
        "Tea",
        "Green tea is steamed by ….",
        "It is dried.",
        "茶要晒干。",
    ]


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_markdown_loses_its_code_and_keeps_its_lines(tmp_path, end):
    content = (
        "---\ntitle: x\n---\n# Tea {#tea}\n\nRun `brew`[^1] and\n[wait](http://a.b).\n\n"
        "```sh\nbrew tea\n```\n\n    indented()\n\n- ![logo](a.png)要**“泡”**茶。\n{{< note >}}\n"
    ).replace("\n", end)
    assert [(each.line, each.text) for each in paragraphs(save(tmp_path, "a.md", content))] == [
        (4, "Tea"),
        (6, "Run … and wait."),
        (15, "要“泡”茶。"),
    ]


def test_a_protected_book_is_named_as_one(tmp_path):
    book = epub("?", encryption='<a><CipherReference URI="b/a%209"/></a>')
    with pytest.raises(DataError, match="DRM"):
        texts(save(tmp_path, "a.epub", book))


def test_a_corpus_has_a_passage_for_each_section_and_counts_the_other_language(tmp_path):
    word = docx("#Tea", "I drink it.", "我喝茶。", "#Rain", "It rains. We stay in.")
    save(tmp_path, "all.zip", zipped({"a.docx": word, "b.epub": epub(page(), page("The end."))}))
    corpus = indexed(tmp_path / "all.zip")
    assert [each for _, each in corpus.documents] == [
        ["Tea", "I drink it."],
        ["Rain", "It rains.", "We stay in."],
        ["The end."],
    ]
    assert corpus.origins[1:] == [
        {"input": "a.docx", "record": 4, "paragraph": "4", "heading": "Rain"},
        {"input": "b.epub", "record": 1, "paragraph": "1", "chapter": "1"},
    ]
    assert corpus.stage.facts["skipped"] == {"other_language": 1}


@pytest.mark.parametrize(
    "content", ["a\n\n" * 600, ("|a" * 20 + "\n" + "|-" * 20 + "\na" * 20 + "\n\n") * 2]
)
def test_markdown_that_would_fill_the_memory_is_refused(tmp_path, monkeypatch, content):
    monkeypatch.setattr("xgrasp.readers.documents.markdown.MAX_MARKS", 1000)
    with pytest.raises(DataError, match="limit of 1,000 lines and tags"):
        texts(save(tmp_path, "a.md", content))
