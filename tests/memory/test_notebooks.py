import pandas as pd
import pytest
from lxml import html

QUERIES = {
    "translations": lambda model: model.translate_query("扮演角色"),
    "between": lambda model: model.patterns("play role"),
    "collocations": lambda model: model.collocations("role"),
    "phrases": lambda model: model.search("play a adj. role"),
    "lines": lambda model: model.concordance("角色", lines=0),
    "matches": lambda model: model.match("He plays an important role."),
    "terms": lambda model: model.terms(top=5),
}


@pytest.mark.parametrize("name", QUERIES)
def test_a_result_is_brief_has_tables_and_goes_into_pandas(sample_model, name):
    result = QUERIES[name](sample_model)
    rows = getattr(result, name)
    assert len(repr(result)) < 400
    assert len(repr(rows[0])) < 400
    assert html.fromstring(result._repr_html_()).xpath("//table//td")
    table = pd.DataFrame(rows)
    assert (len(table), set(table) >= set(vars(rows[0]))) == (len(rows), True)


def test_text_stays_text_and_a_pair_draws_its_links(memory):
    shown = html.fromstring(memory.concordance("tea", where="law=Daily")._repr_html_())
    assert "=1 <b> & 茶" in shown.text_content()
    pair = memory.link("<b> 茶", "<b> tea")
    drawn = html.fromstring(pair._repr_html_())
    assert [each.text for each in drawn.iter("text")] == ["<b>", "茶", "<b>", "tea"]
    assert len(drawn.xpath("//line")) == len(pair.links) == 2
