import pickle

import moore_nim as mn
import numpy as np
import pytest

GAME = mn.Game(k=2, m=3)


class Integer:
    """As Sage's integers, which are not Python's."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({}, ""),
        ({"value": "grundy", "column": "sum(x)"}, "--value grundy --column 'sum(x)'"),
        ({"where": "x[0] > 99"}, "--where 'x[0] > 99'"),
    ],
)
def test_a_table_is_the_array_of_list(keywords, flags, command):
    assert command(f"list -k 2 -m 3 -n 4 --max 30 {flags} -o board.npy").returncode == 0
    table = GAME.table(n=4, max=30, **keywords)
    np.testing.assert_array_equal(table, np.load("board.npy"), strict=True)
    assert table.flags.writeable


@pytest.mark.parametrize("value", ["outcome", "grundy", "remoteness"])
def test_many_positions_in_any_order_get_the_tables_values(value):
    rng = np.random.default_rng(16)
    table = rng.permutation(GAME.table(n=4, max=14, value=value))
    shuffled = rng.permuted(table[:, :4], axis=1)
    np.testing.assert_array_equal(GAME.solve_many(shuffled, value=value), table[:, 4])
    np.testing.assert_array_equal(
        GAME.solve_many(np.asfortranarray(shuffled), value=value), table[:, 4]
    )


def test_sums_of_entries_do_not_wrap():
    game = mn.Game(k=2, m=2)
    losses = game.table(n=3, max=100, only="loss")
    assert losses.dtype == game.solve_many(losses[:, :3]).dtype == np.int64
    assert np.count_nonzero((losses[:, 0] + losses[:, 1] + losses[:, 2]) % 3 == 0) == 20825


@pytest.mark.parametrize("dtype", ["int8", np.int16, np.dtype("int32")])
def test_a_narrow_type_is_for_those_who_ask(dtype):
    expected = GAME.table(n=2, max=9).astype(dtype)
    np.testing.assert_array_equal(GAME.table(n=2, max=9, dtype=dtype), expected, strict=True)
    with pytest.raises(ValueError, match="does not fit"):
        GAME.table(n=2, max=9, column="2**40", dtype=dtype)


def test_a_power_in_text_is_never_taken_for_equal_heaps():
    assert GAME.solve("10**2 2of3") == GAME.solve([100, 3, 3])
    with pytest.raises(ValueError, match="ambiguous"):
        GAME.solve("10^9 5 7")


def test_a_million_positions_are_one_call():
    table = GAME.table(n=5, max=39)
    assert len(table) > 10**6
    np.testing.assert_array_equal(GAME.solve_many(table[:, :5]), table[:, 5], strict=True)


def test_large_heaps_stay_exact():
    top = 2**64 - 1
    values = mn.Game(k=1).solve_many([[top, 1], [top, top], [top, top - 1]], value="grundy")
    assert values.tolist() == [top - 1, 0, 1]


def test_any_integers_are_heaps_and_sizes():
    expected = GAME.solve([1, 1, 2, 4])
    for heaps in np.array([1, 1, 2, 4], np.uint8), map(Integer, [1, 1, 2, 4]):
        assert mn.Game(k=Integer(2), m=np.int64(3)).solve(heaps) == expected
    assert GAME.solve_many([[Integer(0), Integer(4)], [np.int8(1), 4]]).tolist() == [0, 1]
    assert GAME.count(n=np.array(4), max=np.arange(2, 4)) == GAME.count(n=4, max="2..3")


def test_no_positions_have_no_values():
    assert GAME.solve_many(np.zeros((0, 3), int)).shape == (0,)


@pytest.mark.parametrize(
    "positions",
    [[[1, -1]], np.array([[1, -1]]), [[2**64]], np.array([[1.5]]), [[1], [1, 2]], [1, 2], [[]]],
)
def test_bad_positions_are_refused(positions):
    with pytest.raises(ValueError):
        GAME.solve_many(positions)


@pytest.mark.parametrize(
    ("game", "top", "heaps", "keywords"),
    [
        (mn.Game(k=2, m=2, misere=True), 9, 4, {"value": "remoteness"}),
        (mn.Game(k=2, m=2), 9, 3, {"plus": 2}),
        (mn.Game(k=2, m=2), 9, 3, {"plus": 2, "value": "grundy"}),
        (mn.Game(k=2), 2**62, 4, {}),
        (mn.Game(k=1, misere=True), 2**62, 2, {}),
        (mn.Game(k=1, take=[1, 3, 4]), 2**62, 3, {"value": "grundy"}),
        (mn.Game(k="n-2", m=1), 2**62, 5, {}),
        (mn.Game(k=3, m=2), 2**62, 5, {}),
        (mn.Game(touch=2), 2**40, 5, {}),
        (mn.Game(k=2, m=2), 40, 3, {"engine": "diagram"}),
        (mn.Game(circle=2), 5, 4, {}),
    ],
    ids=repr,
)
def test_many_positions_get_the_values_that_each_gets_alone(game, top, heaps, keywords):
    rng = np.random.default_rng(27)
    # Heaps that are close together are often losses.
    rows = rng.integers(0, top, (60, 1)) + rng.integers(0, 4, (60, heaps))
    rows[::7, 0] = 0
    answers = [game.solve(row, memory_limit="1GiB", **keywords) for row in rows]
    expected = [it.value if "value" in keywords else it.outcome == "win" for it in answers]
    assert game.solve_many(rows, **keywords).tolist() == expected


def test_a_listing_reaches_pandas_with_a_column_for_each_heap():
    listing = GAME.list(n=3, max=9, value="grundy", column=["x[0] > 1", "g"])
    frame = listing.to_pandas()
    assert list(frame) == ["x0", "x1", "x2", *list(listing[0])[1:]]
    assert list(frame[["x0", "x1", "x2"]].itertuples(index=False)) == listing.column("heaps")
    for key in "outcome", "value", "x[0] > 1", "g", "k", "misere", "touch":
        assert frame[key].tolist() == [row[key] for row in listing]
    frame.loc[0, "x0"] = 7
    assert listing[0].heaps == (0, 0, 0) and listing[-1].heaps == (9, 9, 9)
    assert listing[5:1:-2] == [listing[5], listing[3]]
    assert pickle.loads(pickle.dumps(listing)) == listing
    assert len(GAME.list(n=3, max=9, where="False").to_pandas()) == 0


def test_ten_million_rows_reach_pandas():
    frame = GAME.list(n=4, max=122).to_pandas()
    count = GAME.count(n=4, max=122)
    assert len(frame) == count.positions > 10**7
    assert (frame.outcome == "loss").sum() == count.losses
