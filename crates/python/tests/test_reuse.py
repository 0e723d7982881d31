"""What is kept between calls, and what is not."""

import pickle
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
