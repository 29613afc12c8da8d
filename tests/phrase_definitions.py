"""Phrase tables by brute force, straight from their definitions, and bitexts to try them on.

A bitext here is a list of (source tokens, target tokens, links).
"""

import io
import json
import random
from collections import Counter, defaultdict
from itertools import combinations, product

import numpy as np

import xgrasp


def random_bitext(seed, pairs=40, words="abcde", longest=9):
    """Few words and loose links, so that repeats, ties and unlinked words are all common."""
    draw = random.Random(seed)
    bitext = []
    for _ in range(pairs):
        source = draw.choices(words, k=draw.randint(1, longest))
        target = [word if draw.random() < 0.7 else draw.choice(words) for word in source]
        target += draw.choices(words, k=draw.randint(0, 2))
        links = {
            (index, min(max(index + draw.choice((0, 0, 0, 0, -1, 1, 2)), 0), len(target) - 1))
            for index in range(len(source))
            for _ in range(draw.choice((0, 1, 1, 1, 2)))
        }
        bitext.append((source, target, links if draw.random() < 0.9 else set()))
    return bitext


def build(folder, bitext, tokens="verbatim", languages=("de", "fr"), jobs=1, **phrases):
    """Build a model from given links; by default with no pruning and no skip-phrases."""
    folder.mkdir(exist_ok=True)
    settings = {"prune": "none", "top": 0, "skip_phrases": False} | phrases
    files = {
        "source": [" ".join(source) for source, _, _ in bitext],
        "target": [" ".join(target) for _, target, _ in bitext],
        "links": [" ".join(f"{i}-{j}" for i, j in links) for _, _, links in bitext],
        "config": [
            f'[text]\ntokens = "{tokens}"\n[phrases]',
            *(f"{key} = {json.dumps(value)}" for key, value in settings.items()),
        ],
    }
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return xgrasp.align(
        src=folder / "source",
        tgt=folder / "target",
        links=folder / "links",
        config=folder / "config",
        src_lang=languages[0],
        tgt_lang=languages[1],
        output=folder / "model",
        jobs=jobs,
    ).model


def lines_of(export, **options):
    stream = io.BytesIO()
    export(stream, **options)
    return stream.getvalue().decode().split("\n")[:-1]


def rows_of(export, **options):
    return [json.loads(line) for line in lines_of(export, format="jsonl", **options)]


def spans(tokens, limit):
    ends = combinations(range(len(tokens) + 1), 2)
    return [range(start, stop) for start, stop in ends if stop - start <= limit]


def consistent_spans(source, target, links, limit):
    """Yield the span pairs that hold a link, and have no link with just one end inside."""
    for source_span in spans(source, limit):
        ends = [j for i, j in links if i in source_span]
        for target_span in spans(target, limit) if ends else ():
            if ends[0] in target_span and all(
                (i in source_span) == (j in target_span) for i, j in links
            ):
                yield source_span, target_span


def occurrences(bitext, limit):
    """Map each pair to its occurrences, as (sentence pair, source span, target span)."""
    found = defaultdict(list)
    for pair in bitext:
        for source_span, target_span in consistent_spans(*pair, limit):
            key = tuple(pair[0][i] for i in source_span), tuple(pair[1][j] for j in target_span)
            found[key].append((pair, source_span, target_span))
    return found


def totals(counts, side):
    summed = Counter()
    for key, count in counts.items():
        summed[key[side]] += count
    return summed


def lexicon(bitext):
    """Map (source, target) to w(s|t) and w(t|s), as Moses prints them."""
    counts = Counter()
    for source, target, links in bitext:
        counts.update((source[i], target[j]) for i, j in links)
        linked = [{link[side] for link in links} for side in (0, 1)]
        counts.update((word, "NULL") for i, word in enumerate(source) if i not in linked[0])
        counts.update(("NULL", word) for j, word in enumerate(target) if j not in linked[1])
    sources, targets = totals(counts, 0), totals(counts, 1)
    return {
        (s, t): (f"{count / targets[t]:.7f}", f"{count / sources[s]:.7f}")
        for (s, t), count in counts.items()
    }


def commonest_links(found, side):
    """Return, for each word of one side, the words that it is linked to."""
    variants = Counter()
    for (_, _, links), *both in found:
        own, other = both[side], both[1 - side]
        variants[
            tuple(
                tuple(sorted(link[1 - side] - other.start for link in links if link[side] == word))
                for word in own
            )
        ] += 1
    return max(variants, key=lambda variant: (variants[variant], variant))


def lexical_weight(weights, key, found, side):
    weight = 1.0
    for word, linked in zip(key[side], commonest_links(found, side), strict=True):
        partners = [key[1 - side][index] for index in linked] or ["NULL"]
        total = 0.0
        for partner in partners:
            total += float(weights[(partner, word) if side else (word, partner)][side])
        weight *= total / len(partners)
    return weight


def moses_table(bitext, limit):
    found, weights = occurrences(bitext, limit), lexicon(bitext)
    counts = {key: len(places) for key, places in found.items()}
    sources, targets = totals(counts, 0), totals(counts, 1)
    lines = []
    for key, count in counts.items():
        scores = (
            count / targets[key[1]],
            lexical_weight(weights, key, found[key], 0),
            count / sources[key[0]],
            lexical_weight(weights, key, found[key], 1),
        )
        links = enumerate(commonest_links(found[key], 1))
        fields = (
            *key,
            [f"{float(np.float32(score)):g}" for score in scores],
            [f"{i}-{j}" for j, linked in links for i in linked],
            map(str, (targets[key[1]], sources[key[0]], count)),
        )
        lines.append(" ||| ".join(map(" ".join, fields)) + " ||| |||")
    return sorted(lines, key=str.encode)


def moses_reordering(bitext, limit):
    lines = []
    for key, found in occurrences(bitext, limit).items():
        counts = Counter()
        for (source, target, links), source_span, target_span in found:
            points = {*links, (-1, -1), (len(source), len(target))}
            left, right = source_span.start - 1, source_span.stop
            neighbours = (target_span.start - 1, left, right), (target_span.stop, right, left)
            for neighbour, (row, near, far) in enumerate(neighbours):
                seen = (near, row) in points, (far, row) in points
                counts[neighbour, {(True, False): 0, (False, True): 1}.get(seen, 2)] += 1
        scores = [(counts[cell] + 0.5) / (len(found) + 1.5) for cell in product((0, 1), range(3))]
        lines.append(" ||| ".join(map(" ".join, (*key, [f"{score:g}" for score in scores]))))
    return sorted(lines, key=str.encode)


def skip_counts(bitext, limit, longest_piece):
    """Count each (first piece, second piece, target); the same tokens count once."""
    counts = Counter()
    for source, target, links in bitext:
        places = set()
        for span, target_span in consistent_spans(source, target, links, limit):
            for gap_start, gap_stop in combinations(span[1:], 2):
                pieces = range(span.start, gap_start), range(gap_stop, span.stop)
                outside = {j for i, j in links if not gap_start <= i < gap_stop}
                removed = {j for _, j in links} - outside
                kept = tuple(j for j in target_span if j not in removed and target[j].isalnum())
                if (
                    kept
                    and all(source[i].isalnum() for i in span)
                    and all(len(piece) <= longest_piece for piece in pieces)
                    and all(any(i in piece for i, _ in links) for piece in pieces)
                ):
                    places.add((*pieces, kept))
        for head, tail, kept in places:
            pieces = (tuple(source[i] for i in piece) for piece in (head, tail))
            counts[tuple(pieces), tuple(target[j] for j in kept)] += 1
    return counts


def sentences_with(sentences, pieces, limit):
    """Return the sentences that have the pieces in order within `limit` tokens."""

    def follow(window, pieces):
        return not pieces or any(
            tuple(window[at : at + len(pieces[0])]) == pieces[0]
            and follow(window[at + len(pieces[0]) :], pieces[1:])
            for at in range(len(window))
        )

    return {
        number
        for number, tokens in enumerate(sentences)
        if any(follow(tokens[start : start + limit], pieces) for start in range(len(tokens)))
    }
