"""What is kept between calls, and what is not."""

import pickle
import random
import sys
import threading
from pathlib import Path

import moore_nim as mn
import pytest


def test_a_certificate_is_proved_once_for_each_game():
    mn.Game(k=1, m=1).prove("sum(x) % 2 == 0", n=2, output="rule.json")
    game = mn.Game(certificate="rule.json")
    assert game.solve([0, 2]).outcome == "loss"

    # Any further proof would have to read the file.
    Path("rule.json").unlink()
    Path("rows").write_text("0 3\n")
    assert game.solve([0, 3], threads=1).outcome == game.solve_from("rows").outcome == "win"
    assert list(game.solve_many([[0, 2], [0, 3]])) == [0, 1]
    assert game.play([0, 3]).hint() == ("win", (0, 2))

    mn.Game(k=1, m=2).prove("x[0] % 3 == x[1] % 3", n=2, output="rule.json")
    assert mn.Game(certificate="rule.json").solve([0, 3]).outcome == "loss"
    assert pickle.loads(pickle.dumps(game)).solve([0, 3]).outcome == "loss"
    assert game.solve([0, 3]).outcome == "win"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_threads_that_solve_leave_nothing_behind():
    game = mn.Game(k=2, m=3)
    outcomes = set()

    def pages_after(threads):
        for _ in range(threads):
            thread = threading.Thread(target=lambda: outcomes.add(game.solve([1, 2, 4]).outcome))
            thread.start()
            thread.join()
        return int(Path("/proc/self/statm").read_text().split()[1])

    before = pages_after(200)
    assert pages_after(2000) - before < 500
    assert outcomes == {game.solve([1, 2, 4]).outcome}


def plans(capsys, game, heaps, **keywords):
    """The answer, and whether any work was planned for it."""
    answer = game.solve(heaps, verbose=True, **keywords)
    return (answer.outcome, answer.moves), "plan:" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("rules", "first", "second"),
    [
        ({"k": 2, "m": 5}, [30, 41, 52, 63], [20, 40, 51, 63]),
        (
            {"touch": 3, "misere": True},
            [2**40 + heap for heap in range(5)],
            [3, 5, 8, 2**39, 2**40],
        ),
        ({"circle": 3, "m": 2}, [11, 12, 13, 14, 15], [11, 9, 13, 14, 8]),
    ],
)
def test_long_work_serves_later_positions(rules, first, second, capsys):
    # Work is kept for the whole process, so no other test may solve these games.
    assert plans(capsys, mn.Game(**rules), first)[1]
    answer, is_planned = plans(capsys, mn.Game(**rules), second)
    assert not is_planned
    assert plans(capsys, mn.Game(**rules), second, memory_limit="1GiB") == (answer, True)


def test_kept_work_changes_no_answer():
    rng = random.Random(27)
    games = [mn.Game(k=2, m=6), mn.Game(k=2, m=6, misere=True), mn.Game(k=1, take=[1, 4, 9])]
    games += [mn.Game(k="n-2", m=7), mn.Game(circle=2, m=2)]
    for _ in range(300):
        game = rng.choice(games)
        heaps = [rng.choice([0, rng.randint(15, 30), 33]) for _ in range(rng.randint(3, 4))]
        asked = rng.choice([{}, {"value": "grundy"}, {"value": "remoteness"}])
        kept, alone = (game.solve(heaps, **asked, **it)[0] for it in [{}, {"memory_limit": "1GiB"}])
        for key in "outcome", "value", "moves":
            assert kept.get(key) == alone.get(key), (game, heaps, asked)
