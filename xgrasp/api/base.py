"""What each group of a model's methods stands on."""

from xgrasp.errors import ModelError
from xgrasp.languages.codes import language_code
from xgrasp.results import check_choice
from xgrasp.settings import Settings
from xgrasp.store.origins import Where, conditions
from xgrasp.store.snapshot import DEFAULT_LANGUAGE, Corpus, Snapshot

CORPORA = ("general", "bitext")

_KEPT_PARTS = 8


class ModelBase:
    """An opened model and the settings of its queries."""

    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        self._snapshot = snapshot
        self.settings = settings
        self._parts: dict[object, Corpus] = {}
        self._snapshots: dict[Corpus, Snapshot] = {}

    def language_of(self, query: str) -> str:
        """Return the code of the language that a query is read in, unless `lang` names another."""
        return self._snapshot.language_of(query)

    def _with(self, section: str, **options: object) -> Settings:
        """Return the settings with a query's own options, where given, laid over them."""
        if all(value is None for value in options.values()):
            return self.settings
        return self.settings.changed(**{section: options})

    def _corpus(
        self,
        label: str | None = None,
        lang: str | None = None,
        where: Where | None = None,
        query: str = "",
    ) -> Corpus:
        """Return the text that a query reads: by default, all of its language's general corpus.

        Unless `lang` names them, as zh-TW does, the language and the script are the query's.
        """
        check_choice("corpus", label, CORPORA)
        language = language_code(lang) if lang else self._snapshot.language_of(query)
        if language == DEFAULT_LANGUAGE:
            self._snapshot.require_english()
        if not (corpora := self._snapshot.corpora_in(language)):
            raise ModelError(
                "no-text-in-language",
                "the model has no text in the language `{language}`",
                language=language,
            )
        corpus = next((each for each in corpora if label in (None, each.label)), None)
        if corpus is None:
            raise ModelError(
                "only-other-corpus",
                "the model's only text in the language `{language}` is the {corpus} corpus",
                language=language,
                corpus=corpora[0].label,
            )
        spelling = corpus.tokens.language.spelling
        corpus = corpus.in_script(spelling.script_named(lang or "") or spelling.script_of(query))
        return self._part(corpus, where) if where else corpus

    def _snapshot_of(
        self, where: Where | None, lang: str | None = None, query: str = ""
    ) -> Snapshot:
        """Return the model with the text that `_corpus` gives in place of the whole."""
        if not where:
            return self._snapshot
        from xgrasp.index.restricted import with_part

        part, known = self._corpus(None, lang, where, query), self._snapshots
        if part not in known:
            live = {each: known[each] for each in self._parts.values() if each in known}
            self._snapshots = known = live | {part: with_part(self._snapshot, part)}
        return known[part]

    def _part(self, corpus: Corpus, where: Where) -> Corpus:
        """Restrict a corpus, and keep the last few parts, as their words are counted only once."""
        from xgrasp.index.restricted import restrict

        key, parts = (corpus, *conditions(where)), self._parts
        if key not in parts:
            recent = list(parts.items())[1 - _KEPT_PARTS :]
            self._parts = parts = dict([*recent, (key, restrict(corpus, where))])
        return parts[key]
