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
