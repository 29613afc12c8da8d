"""Whether each candidate is a whole and usual phrase, of the kind that the query is."""

import math
from collections.abc import Sequence

from xgrasp.languages.tagset import WordClass
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.cite.citation import head_of, skeleton
from xgrasp.translate.cite.text import GAP, Text, Wording
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.inflected import is_action, is_inflected
from xgrasp.translate.find.occurrences import Occurrences
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.rank.features import Features, as_columns, mean_of
from xgrasp.translate.rank.usage import pair_features, pair_in, remedies_for
from xgrasp.translate.roles import BREAK, JOINER, NOUN, OTHER, PARTICLE, POSSESSIVE, VERB


def form_features(
    direction: Direction, found: Occurrences, candidates: Sequence[Candidate]
) -> Features:
    """Describe each candidate."""
    source, target, general = direction.lexicon.side, direction.lexicon.other, direction.general
    pieces, size = found.pieces or ("",), max(source.language.size_of(found.text), 1)
    roles = direction.source_roles.take(source.words.take(found.tokens[:1]))
    times_as_large = (
        general.tokens.token_count / (direction.target.token_count + 1) if general else 0
    )
    query = {
        "query_uses": math.log1p(found.total),
        "query_size": size,
        "query_words": len(found.pieces),
        "query_characters": sum(len(each) == 1 for each in found.pieces),
        "query_rarest_word": math.log1p(min(map(source.lemma_count, pieces))),
        "query_has_slot": GAP.text in found.text,
        "query_is_cut_for_dictionary": direction.dictionaries.headword(found.text) != found.text,
        "query_has_grammar": bool((roles < PARTICLE).any()),
        "query_senses": sum(bool(each.listings) for each in candidates),
        "query_opens_with_verb": _share_of(source, pieces[0], "verb"),
        "query_opens_with_modifier": _share_of(source, pieces[0], "adjective", "adverb"),
        "query_opens_with_preposition": _share_of(source, pieces[0], "preposition"),
        "query_ends_with_noun": _share_of(source, pieces[-1], "noun", "name"),
        "query_is_action": is_action(direction, found),
        "query_is_inflected": is_inflected(source),
        "answer_is_inflected": is_inflected(target),
        "answer_is_spaced": target.language.is_spaced,
        "has_general": bool(general),
        "bitext_size": math.log1p(target.token_count),
    }

    pairs = (pair_in(each.citation.words) for each in candidates)
    remedies = [each for pair in pairs for each in remedies_for(direction, pair)]

    def describe(candidate: Candidate) -> dict[str, float]:
        citation, row = candidate.citation, candidate.table_row
        words, said, count = citation.words, citation.said, len(candidate.uses.rows) * found.scale
        familiar = [
            math.log((target.lemma_count(word.lemma) + 1) / (target.token_count + 1))
            for word in citation.content
        ]
        in_bitext, seen = max(citation.in_bitext, count), citation.in_bitext + citation.in_general
        chance = sum(familiar) + math.log1p(target.token_count * (1 + times_as_large))
        verbs = [word.role == VERB for word in said]
        if is_inflected(target):
            verbs = [target.language.morphology.is_verb(target, word.lemma) for word in said]
        native = direction.native_text if citation.in_general else None
        return (
            query
            | _neighbours(native or direction.text, words)
            | pair_features(direction, words)
            | {
                "rarest_word": min(familiar),
                "association": math.log(in_bitext + citation.in_general + 0.3) - chance,
                "backward": math.log((count + 0.5) / (in_bitext + 2)),
                "elsewhere_in_bitext": math.log1p(in_bitext - count),
                "in_general": math.log1p(citation.in_general),
                "nativeness": math.log(
                    (citation.in_general + 1) / (in_bitext * times_as_large + 1)
                ),
                "as_cited": math.log1p(sum(citation.as_cited)),
                "as_cited_in_general": math.log1p(citation.as_cited[1]),
                "share_as_cited": sum(citation.as_cited) / (seen + 0.1),
                "participles": citation.participles,
                "length": math.log(target.language.size_of(citation.text) / size),
                "words": len(said),
                "more_words": len(familiar) - len(found.pieces),
                "optional_words": len(words) - len(said),
                "function_words": mean_of([word.role < PARTICLE for word in said]),
                "first_role": said[0].role,
                "last_role": said[-1].role,
                "role_before_last": said[-2].role if len(said) > 1 else -1,
                "has_joiner": any(word.role == JOINER for word in said[1:-1]),
                "verb": head_of(words) is not None,
                "verbs": sum(verbs),
                "has_added_words": len(citation.text) > len(direction.text.written(words)) + 1,
                "opens_with_participle": words[0].is_participle,
                "plurals": sum(
                    1 + (it is not words[-1]) for it in words if it.inflection == "plural"
                ),
                "has_capital": citation.text != citation.text.lower(),
                "slots": words.count(GAP),
                "in_table": math.log1p(row.sentence_counts[0]) if row else 0,
                "table_probability": row.forward if row else 0,
                "composed": candidate.is_composed,
                "share_of_replacements": candidate.replaces[1] if candidate.replaces else 0,
                "mends_a_typical_fault": pair_in(words) in remedies,
                "unattested": candidate.usage == "unattested",
            }
        )

    return as_columns(map(describe, candidates))


def _share_of(store: TokenStore, lemma: str, *classes: WordClass) -> float:
    """Return how often a lemma is tagged as one of some classes."""
    words = store.lemma_words[store.lemma_id(lemma)]
    counts = store.word_counts.take(words)
    is_it = store.language.tagset.mask(*classes).take(store.word_tags.take(words))
    return float(counts @ is_it / max(counts.sum(), 1))


def _neighbours(text: Text, words: Wording) -> dict[str, float]:
    """Describe what stands beside a phrase, whatever it translates. A fragment mostly goes on."""
    found, neighbours = {}, text.sightings(skeleton(words)).neighbours
    for side, row in zip(("before", "after"), neighbours, strict=True):
        roles = list(map(text.roles.item, row))
        said = [word for word, role in zip(row, roles, strict=True) if role > POSSESSIVE]
        again = max(map(said.count, said), default=1) - 1
        found[f"elsewhere_break_{side}"] = mean_of([role == BREAK for role in roles])
        found[f"elsewhere_noun_{side}"] = mean_of([role in (NOUN, OTHER) for role in roles])
        found[f"elsewhere_same_{side}"] = again / (len(row) + 1)
    return found
