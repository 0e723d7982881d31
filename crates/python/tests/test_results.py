import doctest
import json
import math
import pickle
import re
from pathlib import Path

import moore_nim as mn
import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[3]
GAME = mn.Game(k=2, m=3)


def test_positions_are_tuples():
    answer = GAME.solve([4, 2, 1, 1])
    assert (answer.heaps, answer.moves, answer.takes) == (
        (1, 1, 2, 4),
        ((0, 1, 1, 1),),
        ((3, 2, 0, 0),),
    )


def test_several_rows_have_no_single_value():
    counts = GAME.count(n=3, max=range(3))
    assert counts.column("positions") == [1, 4, 10]
    with pytest.raises(AttributeError, match="3 rows have 'losses'"):
        _ = counts.losses


def test_a_refuted_rule_cannot_pass_for_true():
    with pytest.raises(TypeError, match="holds"):
        bool(GAME.prove("x[0] == 0", n=3))


def test_boxes_count_and_solve_heaps_of_any_size():
    game = mn.Game(touch=2)
    count = game.count(n=5, max=2**20 - 1, tuples=True, engine="boxes")
    assert count.losing_tuples == 124999817192077996851
    # Four heaps have a published formula, and five have none.
    for engine, method in [({}, "closed form"), ({"engine": "boxes"}, "boxes")]:
        answer = game.solve([5, 5, 5, 2**64 - 1], **engine)
        assert (answer.method, answer.outcome) == (method, "loss")
    assert game.solve([3, 10**9, 10**12, 10**15, 2**64 - 1]).method == "boxes"


def test_integers_of_any_length_are_exact():
    count = mn.Game(k="n", m=1).count(n=300, max=10**18, engine="diagram")
    assert count.positions == math.comb(10**18 + 300, 300) > 10**4400
    assert len(repr(count)) > 4400
    assert count.to_pandas().positions[0] == count.positions


def test_rows_go_into_pandas():
    counts = mn.Game(k=2, m=[1, None]).count(n=5, max=9)
    frame = counts.to_pandas()
    assert frame.losses.tolist() == pd.DataFrame(counts).losses.tolist() == [364, 32]
    assert frame.m.tolist() == [1, pd.NA]


def test_games_and_results_can_go_to_other_processes():
    game, verdict = pickle.loads(pickle.dumps((GAME, GAME.discover(n=3))))
    assert game.discover(n=3) == verdict
    assert "Theorem" in str(verdict)


def test_typed_text_stays_text_in_a_table():
    page = GAME.check("x[0] <x[1] # <b>", n=3, max=3)._repr_html_()
    assert "<table>" in page and "&lt;b&gt;" in page and "<b>" not in page


def test_a_long_table_shows_its_ends():
    rows = GAME.list(n=3, max=20)
    assert rows._repr_html_().count("<tr>") == 22
    assert "1,771 rows" in rows._repr_html_()
    assert "(20, 20, 20)" in repr(rows)


def test_a_theorem_is_shown_as_mathematics():
    verdict = GAME.discover(n=3)
    assert 'class="math' in verdict._repr_html_()
    assert r"\begin{theorem}" in verdict.latex


def test_a_theorem_cites_the_call_that_makes_it_again():
    verdict = mn.Game(k=1, m=1).prove("x[0] % 2 == 0 # né -->", n=1, output="a.json", threads=1)
    call = json.loads(Path("a.json").read_text())["made_by"].split(": ", 1)[1]
    assert call.isascii() and "-->" not in call and "threads" not in call
    assert eval(call, vars(mn)) == verdict


def test_a_picture_is_the_file_that_plot_writes():
    picture = GAME.plot(n=3, size=(9, 5), output="slice.png")
    assert picture._repr_png_() == Path("slice.png").read_bytes()
    assert "<svg" in GAME.plot(n=3, size=(240, 40)).svg


def test_a_theorem_with_no_cap_has_its_table_and_bare_latex():
    theorem = mn.Game(touch=2).discover(n=5, bare=True)
    assert [state["state"] for state in theorem.state_table] == ["A", "B", "C"]
    assert "0 or 3 in the rest" in theorem.latex and "section" not in theorem.latex


def test_a_picture_has_its_array():
    picture = GAME.plot(n=3, size=(9, 5), value="grundy", rule="0", output="slice.pdf")
    assert picture.pdf == Path("slice.pdf").read_bytes()
    assert picture.values.shape == (5, 9)
    for up, across in (0, 0), (1, 7), (4, 2):
        heaps = [across, across + up, across + up]
        assert picture.values[up, across] == GAME.solve(heaps, value="grundy").value
    panels = GAME.plot(n=3, axes=("g0+g1", "g1"), size=(4, 2), fix={"g2": range(3)}).values
    assert panels.shape == (3, 2, 4) and panels[0, 0, 0] == 0 and panels[2, 0, 0] == 1
    assert (panels[:, 1, 0] == -1).all()


def test_the_manual_is_true():
    page = (ROOT / "docs/python.md").read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted > 0 and failed == 0


def test_the_manual_has_no_link_that_a_package_index_would_break():
    assert not re.search(r"\]\((?!https://|#)", (ROOT / "docs/python.md").read_text())


def test_the_notebook_runs_and_its_outputs_are_current():
    def shown(notebook):
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        return [[output.data for output in cell.outputs if "data" in output] for cell in cells]

    notebook = nbformat.read(ROOT / "examples/residue_rule.ipynb", as_version=4)
    committed = shown(notebook)
    NotebookClient(notebook, extra_arguments=["--transport=ipc"]).execute()
    assert all(committed) and any("image/png" in data for cell in committed for data in cell)
    texts = [
        [[data["text/plain"] for data in cell] for cell in run]
        for run in (committed, shown(notebook))
    ]
    assert texts[0] == texts[1], "run `jupyter execute --inplace examples/residue_rule.ipynb`"
