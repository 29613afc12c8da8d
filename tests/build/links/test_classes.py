import numpy as np
import pyarrow as pa

import xgrasp
from xgrasp.build.links.words import LinkWords


def test_rare_words_go_by_their_tag_or_else_by_their_shape_or_ending(write, tmp_path):
    stems = [f"{first}{second}" for first in "bcdfg" for second in "klmnprstvxzq"]
    lines = [f"a {it}ban {it}nak {it.title()}ban\tthe {it} house" for it in stems]
    text, links = write("text.tsv", *lines), write("links", *["0-0"] * len(lines))
    built = xgrasp.align(text, tmp_path / "model", src_lang="hu", pretokenized=True, links=links)
    store = built.model._snapshot.bitext.source
    classes = LinkWords(store).classes
    stored = classes.stored[store.sentences(0, len(lines)).values].reshape(-1, 4)
    assert (stored == stored[0]).all()
    assert len({0, 1, *stored[0].tolist()}) == 6

    forms = pa.array(["házban", "háznak", "Pécs", "ház", "házban"])
    found = classes.of(forms, np.array([0, 0, 0, 0, 7], np.uint8), np.zeros(5, np.int32))
    assert found.tolist() == [*stored[0, 1:], 1, 1]
