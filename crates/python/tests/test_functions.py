"""Functions where formulas stand, and theorems as functions."""

import pickle

import moore_nim as mn
import numpy as np
import pytest

GAME = mn.Game(k=2, m=2)
BOARD = {"n": 4, "max": 9}


def figures(result):
    texts = {"rule", "statistic", "where"}
    return [{key: value for key, value in row.items() if key not in texts} for row in result]


@pytest.mark.parametrize(
    ("call", "formula"),
    [
        (lambda it: GAME.check(it, examples=3, **BOARD), "sum(x) % 3 == 0"),
        (lambda it: GAME.check(it, value="grundy", threads=2, **BOARD), "x[1] % 3"),
        (lambda it: GAME.check("True", where=it, **BOARD), "x[0] < 2"),
        (lambda it: GAME.count(where=it, n=4, max="7..9"), "x[0] == x[1]"),
        (lambda it: GAME.count(where=it, engine="boxes", **BOARD), "x[0] < 2"),
        (lambda it: GAME.count(by=it, **BOARD), "(x[0] % 2, [x[3] > 4])"),
        (lambda it: GAME.separate(it, classes=True, **BOARD), "sorted(h % 3 for h in x)"),
        (lambda it: mn.Game(circle=2).check(it, n=4, max=4), "x[:2] == x[2:]"),
        (lambda it: GAME.plot(rule=it, n=4, size=(9, 5)), "x[0] % 3 == 0"),
    ],
)
def test_a_function_does_what_its_formula_does(call, formula):
    assert figures(call(eval(f"lambda x: {formula}"))) == figures(call(formula))


def test_functions_make_columns_under_their_names():
    table = GAME.table(column=[sum, "sum(x)", np.sum], **BOARD)
    assert (table[:, 5:] == table[:, :4].sum(axis=1, keepdims=True)).all()
    assert GAME.list(column=max, **BOARD)[-1]["max(x)"] == 9
    assert (
        GAME.check(lambda x: np.sum(x) > 3, **BOARD).agree
        == GAME.check("sum(x) > 3", **BOARD).agree
    )


def test_a_functions_exception_is_raised_with_its_position():
    with pytest.raises(ZeroDivisionError) as caught:
        GAME.check(lambda x: 1 // (x[3] - 5) > 0, **BOARD)
    assert caught.value.__notes__ == ["at the position 0 0 0 5"]


def test_a_function_is_not_blamed_for_positions_that_are_left_out():
    assert GAME.check(lambda x: 9 // x[0] > 0, where="x[0] > 0", **BOARD).positions == 495
    with pytest.raises(ValueError, match="division by zero"):
        GAME.check(lambda x: 9 // x[0] > 0, where="9 // (x[0] - x[0]) > 0", **BOARD)


def looped(x):
    loop = []
    loop.append(loop)
    return loop


@pytest.mark.parametrize("function", [lambda x: None, lambda x: 0.5, lambda x: "loss", looped])
def test_a_function_gives_integers(function):
    with pytest.raises(TypeError, match="a function must give"):
        GAME.separate(function, **BOARD)


@pytest.mark.parametrize(
    ("game", "keywords"),
    [
        (mn.Game(k=2, m=1), {"n": 4}),
        (mn.Game(k=2, m=1, misere=True), {"n": 5}),
        (mn.Game(touch=2), {"n": 5}),
        (mn.Game(k=1, take=[1, 3, 4]), {"n": 2, "value": "grundy"}),
        (mn.Game(circle=2), {"n": 4}),
    ],
    ids=repr,
)
def test_a_theorem_is_a_function_that_search_agrees_with(game, keywords):
    theorem = pickle.loads(pickle.dumps(game.discover(**keywords)))
    assert game.check(theorem, max=8, **keywords).holds


def test_a_theorem_takes_heaps_of_any_size_in_any_order():
    game = mn.Game(touch=2)
    theorem = game.discover(n=5, output="theorem.json")
    start = [3, 10**15, 10**15 + 5, 13, 10**14]
    assert theorem(start) is False
    assert mn.verify("theorem.json")(game.solve(start).moves[0][::-1]) is True


def test_a_theorem_answers_only_where_it_was_proved():
    family = mn.Game(k="n-2", m=1).discover(n="4..")
    assert mn.Game(k="n-2", m=1).check(family, n="4..7", max=5).holds
    several = mn.Game(k=1).prove("xor(x) == 0", n=[2, 3])
    assert several([5, 5]) and several([1, 2, 3])
    region = GAME.discover(n=4, where="x[0] <= 1")
    for theorem, heaps, cause in [
        (family, [1, 2, 3], "of 3 heaps"),
        (several, [1], "of 1 heaps"),
        (region, [5, 6, 7, 8], "5 6 7 8"),
        (several, [-1, 1], "-1"),
        (GAME.prove("x[0] == 0", n=3), [1, 2, 3], "no theorem"),
    ]:
        with pytest.raises(ValueError, match=cause):
            theorem(heaps)


def test_each_rule_of_a_portrait_is_right_in_its_cone():
    game = mn.Game(k=2, m=1, misere=True)
    cones = game.discover(n=5).cones
    assert cones and all(game.check(it.rule, where=it.where, n=5, max=20).holds for it in cones)


def test_an_undecided_search_leaves_leads_that_can_be_followed(command):
    verdict = GAME.discover(n=4, time_limit=5)
    assert verdict.holds is None and len(verdict.leads.boxes) > 1
    assert GAME.discover(n=4, where=verdict.leads.region).holds
    assert command(verdict.leads.plot.removeprefix("moore-nim ")).returncode == 0


def test_a_lemma_is_proved_or_gets_a_counterexample():
    game = mn.Game(k=1, m=2)
    assert game.prove(lemma="loss(x) == loss([h + 3 for h in x])", n=2).holds
    assert game.prove(lemma="loss(x) == loss([h + 1 for h in x[1:]])", n=2).counterexample == (0, 0)
