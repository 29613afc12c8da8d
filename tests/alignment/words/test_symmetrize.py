import random

import numpy as np
import pytest

from alignment.arrays.ragged import Ragged
from alignment.words.eflomal_files import read_partners
from alignment.words.symmetrize import METHODS, UNLINKED, symmetrize

STEPS = [(0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)]


def by_definition(forward_partners, reverse_partners, method):
    forward = [(s, t) for t, s in enumerate(forward_partners) if s != UNLINKED]
    reverse = [(s, t) for s, t in enumerate(reverse_partners) if t != UNLINKED]
    union, links = {*forward, *reverse}, set(forward) & set(reverse)
    points = [(s, t) for t in range(len(forward_partners)) for s in range(len(reverse_partners))]

    def uncovered(s, t):
        return all(s != other for other, _ in links), all(t != other for _, other in links)

    if method == "union":
        links = union
    size = -1
    while method.startswith("grow") and size != len(links):
        size = len(links)
        for s, t in points:
            for neighbour in [(s + ds, t + dt) for ds, dt in STEPS if (s, t) in links]:
                if neighbour in union and any(uncovered(*neighbour)):
                    links.add(neighbour)
    if "final" in method:
        for link in [point for side in (forward, reverse) for point in points if point in side]:
            if (all if method.endswith("and") else any)(uncovered(*link)):
                links.add(link)
    return [list(point) for point in points if point in links]


@pytest.mark.parametrize("method", METHODS)
def test_random_directions(method):
    generator = random.Random(1)
    forward, reverse = [], []
    for _ in range(600):
        height, width = generator.randint(0, 7), generator.randint(0, 7)
        forward.append([generator.randrange(-1, height) for _ in range(width)])
        reverse.append([generator.randrange(-1, width) for _ in range(height)])
    links = symmetrize(*(Ragged.from_rows(rows, np.int16) for rows in (forward, reverse)), method)
    for row, directions in enumerate(zip(forward, reverse, strict=True)):
        assert links[row].tolist() == by_definition(*directions, method)


@pytest.mark.parametrize("method", ["grow-diag", "grow-diag-final", "grow-diag-final-and"])
def test_links_are_symals(shared_data, method):
    folder = shared_data / "moses"
    pairs = [line.split(b"\t") for line in (folder / "bitext.tsv").read_bytes().splitlines()]
    source, target = (
        Ragged.from_rows([[0] * len(text.split()) for text in side])
        for side in zip(*pairs, strict=True)
    )
    links = symmetrize(
        read_partners(folder / "forward.links", target, source, own_column=1),
        read_partners(folder / "reverse.links", source, target, own_column=0),
        method,
    )
    expected = [set(line.split()) for line in (folder / f"{method}.links").read_text().splitlines()]
    assert [{f"{s}-{t}" for s, t in links[row]} for row in range(len(links))] == expected
