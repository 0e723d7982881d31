"""Bad input, limits and interrupts."""

import multiprocessing
import re
import signal
import subprocess
import threading
import time
from pathlib import Path

import moore_nim as mn
import pytest

GAME = mn.Game(k=2, m=2)
#: Far more work than any test would wait for.
ENDLESS = {"n": 4, "max": 1000, "engine": "scalar", "threads": 1}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mn.Game(), "`k` or `touch`"),
        (lambda: mn.Game(k=0), "k"),
        (lambda: mn.Game(k=-1), "-1"),
        (lambda: mn.Game(k=2.0), "k must be a whole number"),
        (lambda: mn.Game(k=2, m=2, take=[1]), "not both"),
        (lambda: mn.Game(k=2, take=[]), "empty"),
        (lambda: mn.Game(k=2, misere="no"), "True or False"),
        (lambda: GAME.solve([1, -2]), "-2"),
        (lambda: GAME.solve([-2, 1]), "-2"),
        (lambda: GAME.solve([2**64]), "18446744073709551616"),
        (lambda: GAME.solve([1.5]), "a heap must be a whole number"),
        (lambda: GAME.solve([]), "at least one heap"),
        (lambda: GAME.solve(5), "list of heaps"),
        (lambda: GAME.solve([1], value="nimber"), "nimber"),
        (lambda: GAME.play([1, -1]), "-1"),
        (lambda: GAME.count(n=3, max=3, threads=0), "`threads`: give a number from 1"),
        (lambda: GAME.count(n=3, max=3, value="remoteness", engine="diagram"), 'engine="sweep"'),
        (lambda: GAME.count(n="3..", max=3), "only the `n` of"),
        (lambda: mn.Game(k=[1, 2]).solve([1]), "this call takes one game"),
        (lambda: mn.Game(table="t").solve([1], engine="memo"), "takes no `engine`"),
        (lambda: mn.Game(table="t").discover(n=3), "no `table`"),
        (lambda: mn.Game(certificate="c").count(n=3, max=3), "not for boards"),
        (lambda: GAME.count(n=3), "`max`"),
        (lambda: GAME.check("x[0] ==", n=3, max=3), "x\\[0\\] =="),
        (lambda: GAME.check("--help", n=3, max=3), "help"),
        (lambda: GAME.check(7, n=3, max=3), "a formula is text"),
        (lambda: GAME.prove(lambda x: True, n=3), "`rule`, so it cannot be a function"),
        (lambda: GAME.discover(n=3, where=any), "`where`, so it cannot be a function"),
        (lambda: GAME.count(n=3, max=3, where=any, checkpoint="c"), "`where` cannot be a function"),
        (lambda: GAME.prove(n=3), "a `rule` or a `lemma`"),
        (lambda: GAME.prove(lemma="loss(x)", n=3, lean="p"), "`lean` is for a rule"),
        (lambda: mn.Game(k=2, circle=2), "give `circle` or `k`"),
        (lambda: mn.Game(moves="1,0", m=2), "give `moves` or `m`"),
        (lambda: mn.Game(moves="1,0").options([1, 2, 3]), "3"),
        (lambda: GAME.options([-1]), "-1"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        call()
    assert not re.search(r"(^|[ `])(--(?!help)[a-z]{2}|-[kmno]\b)", str(caught.value))


def test_no_call_writes_over_its_own_input():
    GAME.save("t.png", n=2, max=9)
    Path("rule").write_text("g[1] % 3 == 0")
    saved = mn.Game(table="t.png")
    for call in [
        lambda: saved.save("t.png", max=3),
        lambda: saved.plot(size=(3, 3), output="t.png"),
        lambda: GAME.prove(Path("rule"), n=2, output="rule"),
    ]:
        with pytest.raises(OSError, match="is the same file as"):
            call()


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="formt"):
        GAME.count(n=3, max=3, formt="csv")


def test_a_missing_file_is_pythons_own_error():
    with pytest.raises(FileNotFoundError, match="absent"):
        mn.verify("absent.json")


@pytest.mark.parametrize(
    "call",
    [
        lambda: GAME.count(n=9, max=10**6),
        lambda: GAME.count(n=5, max=300, memory_limit="1MiB"),
        lambda: GAME.count(**ENDLESS, time_limit=0.05),
        lambda: GAME.table(n=4, max=100, memory_limit="16MiB"),
        lambda: GAME.list(n=4, max=100, memory_limit="16MiB"),
        lambda: mn.Game(touch=[2]).solve([10**9 + heap for heap in range(5)], value="remoteness"),
        lambda: mn.Game(k=2).options([10**9, 10**12]),
        lambda: GAME.check(lambda x: time.sleep(0.01) is None, n=4, max=99, time_limit=0.1),
    ],
)
def test_work_past_a_limit_is_refused(call):
    with pytest.raises(mn.LimitError):
        call()


def test_a_warning_points_at_the_caller():
    with pytest.warns(UserWarning, match="no position") as caught:
        GAME.check("True", n=3, max=3, where="x[0] > 9")
    assert caught[0].filename == __file__


def test_other_threads_run_and_an_interrupt_stops_the_work():
    has_begun = threading.Event()

    def interrupt():
        has_begun.wait()
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        GAME.count(**ENDLESS, progress=lambda done, total: has_begun.set())
    assert GAME.count(n=5, max=9).losses == 219


def test_an_interrupted_count_goes_on_from_its_checkpoint(capsys):
    def interrupt(done, total):
        if 0 < done < total:
            raise KeyboardInterrupt

    board = {"n": 5, "max": 120, "engine": "scalar", "threads": 1, "checkpoint": "kept"}
    with pytest.raises(KeyboardInterrupt):
        GAME.count(**board, progress=interrupt)
    assert GAME.count(**board) == GAME.count(n=5, max=120)
    assert "going on from a checkpoint" in capsys.readouterr().err


def test_progress_is_shown_and_taken_away(capsys):
    with pytest.raises(mn.LimitError, match="time ran out"):
        GAME.count(**ENDLESS, time_limit=2, progress=True)
    shown = capsys.readouterr().err
    assert "s gone" in shown and shown.endswith(" \r")


def losses(top):
    return GAME.solve([3, 9, 20, top]).outcome, GAME.count(n=4, max=top).losses


def test_a_forked_process_can_work():
    expected = [losses(30), losses(31)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(losses, [30, 31]) == expected


def test_ctrl_c_ends_the_installed_command(program):
    line = "count -n 4 --max 1000 -k 2 -m 2 --engine scalar --verbose".split()
    with subprocess.Popen([program, *line], stderr=subprocess.PIPE, text=True) as running:
        assert running.stderr.readline().startswith("plan:")
        running.send_signal(signal.SIGINT)
        assert "Traceback" not in running.stderr.read()
    assert running.returncode == -signal.SIGINT
    assert not list(Path().iterdir())
