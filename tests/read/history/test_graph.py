"""Ancestry and dates in seeded graphs, compared with plain sets."""

import random
from datetime import date

import pytest

from mkdocs_rebasely._model.history import Commit
from mkdocs_rebasely._read.history.graph import Graph, newest_first


@pytest.mark.parametrize("seed", range(30))
def test_agrees_with_plain_sets(seed):
    chance, parents, ancestors = random.Random(seed), [], []
    reach = chance.choice([2, 6, 200])
    for number in range(200):
        earlier = range(max(number - reach, 0), number)
        parents.append(chance.sample(earlier, min(chance.choice([0, *[1] * 12, 2, 2, 2, 3]), len(earlier))))
        ancestors.append({number}.union(*(ancestors[each] for each in parents[-1])))
    days = [date(2026, 1, chance.randint(2, 27)) for _ in parents]
    graph = Graph([Commit("", day, "") for day in days], parents, [])
    for one in range(200):
        other = chance.randrange(200)
        assert set(newest_first(graph.ancestry([one, other]))) == ancestors[one] | ancestors[other]
        assert graph.reaches(one, other) == (other in ancestors[one])
    for day in (date(2026, 1, each) for each in range(1, 29)):
        assert set(newest_first(graph.since(day))) == {n for n, each in enumerate(days) if each >= day}
