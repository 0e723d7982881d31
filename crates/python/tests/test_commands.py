"""Every command gives Python the rows of its JSON."""

import itertools
import random
import re
import subprocess
from pathlib import Path

import moore_nim as mn
import pytest

GAME = mn.Game(k=2, m=3)
RULE = "all(h % 3 == x[0] % 3 for h in x)"
CASES = {
    "solve -k 2 -m 3 4 1 2 1": lambda: GAME.solve([4, 1, 2, 1]),
    "solve -k 2 -m 3 4 1 2 1 --threads 1": lambda: GAME.solve([4, 1, 2, 1], threads=1),
    "solve -k 2 -m 3 5^3 8": lambda: GAME.solve("5^3 8"),
    "solve -k 2 -m 3 3 4 5 --line --value remoteness": lambda: GAME.solve(
        (3, 4, 5), line=True, value="remoteness"
    ),
    "solve -k 2 --take 1,3,4 --plus 0 5 8 2": lambda: mn.Game(k=2, take=[1, 3, 4]).solve(
        [5, 8, 2], plus=0
    ),
    "solve -k 2 -m 2 1 5 1000000000000 1000000000007": lambda: mn.Game(k=2, m=2).solve(
        [1, 5, 10**12, 10**12 + 7]
    ),
    "solve --touch 1,all -m 1 --misere 2 3 3": lambda: mn.Game(
        touch=[1, "all"], m=1, misere=True
    ).solve([2, 3, 3]),
    "count -k 2 -m 3 -n 5 --max 9 --tuples": lambda: GAME.count(n=5, max=9, tuples=True),
    "count -k 1..2 -m 1,none -n 4 --max 3..5": lambda: mn.Game(k=range(1, 3), m=[1, None]).count(
        n=4, max=range(3, 6)
    ),
    "count -k n-2 -m 2 -n 4,5 --max 6 --by 'max(x)' --where '-x[0] < 0'": lambda: mn.Game(
        k="n-2", m=2
    ).count(n=[4, 5], max=6, by="max(x)", where="-x[0] < 0"),
    "list -k 2 -m 3 -n 3 --max 5 --only loss --column g --column 'sum(x)'": lambda: GAME.list(
        n=3, max=5, only="loss", column=["g", "sum(x)"]
    ),
    "list -k 2 -m 3 -n 3 --max 3 --value grundy,remoteness": lambda: GAME.list(
        n=3, max=3, value=["grundy", "remoteness"]
    ),
    "check -k 2 -m 3 -n 4 --max 9 --examples 3 '-g[0] % 4 == 0'": lambda: GAME.check(
        "-g[0] % 4 == 0", n=4, max=9, examples=3
    ),
    "separate -k 2 -m 3 -n 4 --max 9 --classes '[h % 4 for h in x]'": lambda: GAME.separate(
        "[h % 4 for h in x]", n=4, max=9, classes=True
    ),
    f"prove -k 3 -m 2 -n 4 '{RULE}'": lambda: mn.Game(k=3, m=2).prove(RULE, n=4),
    f"prove -k 2 -m 2 -n 4 '{RULE}'": lambda: mn.Game(k=2, m=2).prove(RULE, n=4),
    "prove -k 1 -n 2 --lemma 'loss(x + x)'": lambda: mn.Game(k=1).prove(lemma="loss(x + x)", n=2),
    f"prove -k 2 -n 3 '{RULE}'": lambda: mn.Game(k=2).prove(RULE, n=3),
    "discover -k 2 -m 3 -n 3": lambda: GAME.discover(n=3),
    "discover -k n-2 -m 1 -n 4..": lambda: mn.Game(k="n-2", m=1).discover(n="4.."),
    "discover --touch 2 -n 5": lambda: mn.Game(touch=2).discover(n=5),
    "discover -k 2 -m 1 -n 5 --misere": lambda: mn.Game(k=2, m=1, misere=True).discover(n=5),
    "count --touch 2 -n 5 --max 10**6 --engine boxes": lambda: mn.Game(touch=2).count(
        n=5, max=10**6, engine="boxes"
    ),
    "solve --circle 2 9 7 5 9": lambda: mn.Game(circle=2).solve([9, 7, 5, 9]),
    "prove --circle 2 -n 4 'x[:2] == x[2:]'": lambda: mn.Game(circle=2).prove(
        "x[:2] == x[2:]", n=4
    ),
    "list --moves '1..,0 1,1..2' --max 3": lambda: mn.Game(moves=["1..,0", "1,1..2"]).list(max=3),
    "discover --moves '1..,0 0,1..'": lambda: mn.Game(moves="1..,0 0,1..").discover(),
    "list -k 2 -m 3 -n 2 --max 3 --value grundy --column 'x[0] > 1' --column 'x[0] or x[1] > 1' "
    "--column '2**(30 * x[0])'": lambda: GAME.list(
        n=2, max=3, value="grundy", column=["x[0] > 1", "x[0] or x[1] > 1", "2**(30 * x[0])"]
    ),
    "census": mn.census,
    "census -n 4 --max 6 -k 2 -m 1..2": lambda: mn.census(n=4, max=6, k=2, m="1..2"),
    "atlas -o atlas -n 4 -m 1": lambda: mn.atlas("atlas", n=4, m=1),
    "atlas -o atlas -n 5 --touch 2 -m none": lambda: mn.atlas("atlas", n=5, touch=2, m="none"),
    "save -k 2 -m 3 -n 4 --max 9 -o t": lambda: GAME.save("t", n=4, max=9),
    "plot -k 2 -m 3 -n 4 --size 9x7 --fix g2=1 --origin 2,3 -o p.png": lambda: GAME.plot(
        n=4, size=(9, 7), fix={"g2": 1}, origin=(2, 3), output="p.png"
    ),
}


@pytest.mark.parametrize("line", CASES)
def test_a_call_gives_the_rows_of_its_command(line, same):
    same(CASES[line](), line)


def test_no_command_is_left_out(command):
    listed = re.search(r"Commands:\n(.*?)\n\n", command("--help").stdout, re.DOTALL)[1]
    commands = set(re.findall(r"^  (\w+)", listed, re.MULTILINE))
    below = {"verify", "play"}
    for_shells = {"completions", "man", "help"}
    assert commands == {line.split()[0] for line in CASES} | below | for_shells


def test_an_answer_is_the_same_on_the_calling_thread():
    rng = random.Random(16)
    for _ in range(200):
        game = mn.Game(
            k=rng.randint(1, 3), m=rng.choice([1, 2, 3, None]), misere=rng.random() < 0.3
        )
        heaps = [rng.randint(0, 12) for _ in range(rng.randint(1, 5))]
        value = rng.choice([None, "grundy", "remoteness"])
        assert game.solve(heaps, value=value) == game.solve(heaps, value=value, threads=2)


def test_a_certificate_is_saved_verified_exported_and_used(same):
    mn.Game(k=3, m=2).prove(RULE, n=4, output=Path("-rule.json"))
    assert mn.verify("-rule.json").valid
    Path("-rule.json").rename("rule.json")
    same(mn.verify("rule.json", lean="proof", smt="claim.smt2"), "verify rule.json")
    assert list(Path("proof").glob("lakefile.*"))
    assert "(check-sat)" in Path("claim.smt2").read_text()
    answer = mn.Game(certificate="rule.json").solve([10**18, 1, 4, 7])
    same(answer, f"solve --certificate rule.json {10**18} 1 4 7")


def test_a_saved_table_is_read(same):
    GAME.save("board.table", n=4, max=9)
    saved = mn.Game(table="board.table")
    assert saved.count().losses == GAME.count(n=4, max=9).losses
    same(saved.solve([1, 1, 2, 4]), "solve --table board.table 1 1 2 4")
    same(mn.verify("board.table"), "verify board.table")


def test_files_of_positions_and_formulas_are_read(same):
    Path("positions.csv").write_text("1,1,2,4\r\n3,4,5\r\n", encoding="utf-8-sig")
    same(GAME.solve_from("positions.csv"), "solve -k 2 -m 3 --from positions.csv")
    Path("rule.txt").write_text(RULE)
    same(GAME.check(Path("rule.txt"), n=3, max=9), "check -k 2 -m 3 -n 3 --max 9 @rule.txt")


def test_a_match_is_the_commands_game(program):
    match = GAME.play([7, 3, 5, 4])
    with pytest.raises(ValueError, match="3"):
        match.move("take 4 from 7")
    after = match.move("take 1 from 7")
    line = [program, "play", "-k", "2", "-m", "3", "7", "3", "5", "4"]
    dialogue = subprocess.run(line, input="take 1 from 7\n", capture_output=True, text=True).stdout
    assert re.search(rf"^I take .* leaving {' '.join(map(str, after))}\.$", dialogue, re.MULTILINE)
    assert match.undo()
    assert match.heaps == (7, 3, 5, 4)
    outcome = GAME.solve(match.heaps).outcome
    assert match.hint()[0] == outcome
    for _ in itertools.takewhile(lambda _: not match.is_over, range(19)):
        match.move(match.hint()[1])
    assert match.heaps == (0, 0, 0, 0)
