"""Drawing a glossary from the bitext."""

from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase
from xgrasp.languages.codes import language_code
from xgrasp.results import MAX_COUNT, check_choice, check_range
from xgrasp.store.origins import Where

if TYPE_CHECKING:
    from xgrasp.export.output import Output
    from xgrasp.terms.results import Glossary

TERM_FORMATS = ("csv", "xlsx", "tbx", "jsonl")
TOP_TERMS = 2000
MIN_TERM_COUNT = 3


class Terms(ModelBase):
    """The methods behind `xgrasp export terms`."""

    def terms(
        self,
        *,
        top: int = TOP_TERMS,
        min_count: int = MIN_TERM_COUNT,
        lang: str | None = None,
        where: Where | None = None,
        jobs: int | None = None,
    ) -> "Glossary":
        """Return the `top` best terms of the bitext or a part, or all for 0, with translations.

        `lang` is the language of the terms; by default the bitext's source.
        A long glossary is made by `jobs` processes; by default, one for each core.
        """
        from xgrasp.terms.entries import Request
        from xgrasp.terms.glossary import find_terms

        check_range("top", top, 0, MAX_COUNT)
        check_range("min_count", min_count, 1, MAX_COUNT)
        check_range("jobs", jobs, 1, 1024)
        codes = [side.tokens.language.code for side in self._snapshot.require_bitext().sides]
        language = language_code(lang or codes[0])
        check_choice("lang", language, codes)
        request = Request(min_count, self.settings.patterns.proximity, where, language != codes[0])
        return find_terms(self._snapshot, request, top, jobs)

    def export_terms(
        self,
        output: "Output" = None,
        *,
        format: str | None = None,
        top: int = TOP_TERMS,
        min_count: int = MIN_TERM_COUNT,
        lang: str | None = None,
        where: Where | None = None,
        jobs: int | None = None,
    ) -> "Glossary":
        """Write what `terms` gives in one of `TERM_FORMATS`, and return it."""
        from xgrasp.export.output import Destination
        from xgrasp.terms.files import write_glossary

        destination = Destination(output, self._snapshot, format, TERM_FORMATS, {"tbx": "xml"})
        glossary = self.terms(top=top, min_count=min_count, lang=lang, where=where, jobs=jobs)
        write_glossary(glossary, self._snapshot, destination)
        return glossary
