"""Games as values."""

import itertools
import pickle
from pathlib import Path

import moore_nim as mn
import numpy as np
import pytest

NAMES = ["k", "m", "touch", "take", "moves", "circle", "misere"]


@pytest.mark.parametrize(
    ("given", "attributes"),
    [
        ({"k": "2", "m": np.int8(3)}, {"k": 2, "m": 3}),
        ({"k": 2, "m": "none", "misere": True}, {"k": 2, "misere": True}),
        ({"k": "1..3", "m": [1, None]}, {"k": (1, 2, 3), "m": (1, None)}),
        ({"k": " n-2", "take": [4, 1, 3]}, {"k": "n-2", "take": (1, 3, 4)}),
        ({"touch": ["all", 3, 1]}, {"touch": (1, 3, "all")}),
        ({"k": 1, "take": "2..10**9"}, {"k": 1, "take": ("2..1000000000",)}),
        ({"moves": "1..,0 0,1..2"}, {"moves": ("0,1..2", "1..,0")}),
        ({"circle": 2, "m": 1}, {"circle": 2, "m": 1}),
    ],
)
def test_a_game_has_its_rules_as_attributes(given, attributes):
    game = mn.Game(**given)
    assert {name: getattr(game, name) for name in NAMES if getattr(game, name)} == attributes
    copies = [
        mn.Game(**attributes),
        pickle.loads(pickle.dumps(game)),
        eval(repr(game), {**vars(mn), "np": np}),
    ]
    assert {game, *copies} == {game}
    with pytest.raises(AttributeError):
        game.k = 5


def test_different_games_differ():
    games = [mn.Game(k=2), mn.Game(k=2, m=1), mn.Game(k=2, misere=True), mn.Game(touch=2)]
    games += [mn.Game(circle=2), mn.Game(k="n-2"), mn.Game(table="t"), mn.Game(certificate="t")]
    assert all(one != other for one, other in itertools.combinations([*games, 2], 2))


def test_a_game_of_a_file_has_the_files_rules():
    mn.Game(k=2, m=3, misere=True).save("t", n=3, max=3)
    game = mn.Game(table="t")
    assert (game.k, game.m, game.misere) == (2, 3, True)
    assert game == mn.Game(table=Path("t"))
    assert game.options([0, 0, 1]) == [(0, 0, 0)]


def test_a_game_does_not_change_with_its_arguments():
    amounts = [1, 3]
    games = mn.Game(k=1, take=amounts), mn.Game(k=1, take=iter(amounts))
    amounts.append(4)
    assert {pickle.loads(pickle.dumps(game)).take for game in games} == {(1, 3)}


@pytest.mark.parametrize(("k", "m"), [(1, 2), (2, 1), (2, None), (3, 2)])
def test_options_are_those_of_the_definition(k, m):
    for heaps in itertools.product(range(4), repeat=3):
        takes = itertools.product(*(range(min(heap, m or heap) + 1) for heap in heaps))
        moves = (take for take in takes if 1 <= np.count_nonzero(take) <= k)
        expected = {tuple(sorted(np.subtract(heaps, take).tolist())) for take in moves}
        options = mn.Game(k=k, m=m).options(heaps)
        assert set(options) == expected and len(options) == len(expected)


def test_options_keep_labels_and_take_many_equal_heaps():
    assert sorted(mn.Game(moves="1,0 1,2").options([3, 2])) == [(2, 0), (2, 2)]
    assert len(mn.Game(k=50, m=1).options([1] * 100)) == 50
