import re
from pathlib import Path

import outflank

PACKAGE = Path(__file__).parents[1]
DOCS = PACKAGE.parents[1] / "docs"


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.M | re.S)


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games.pgn").write_text('[Black "Ada"]\n[Date "2024.03.09"]\n1. f5 d6 2. c3\n')
    names = {}
    exec("\n".join(examples("python.md")), names)
    assert names["inputs"].shape == (len(names["labels"]), 2, 8, 8)
    assert names["table"]["moves"].tolist() == ["f5d6c3"]


def test_the_manual_shows_a_rating_that_every_release_repeats():
    names = {}
    exec(examples("rating.md")[0].replace("seed=1", "seed=1, loss_level=None"), names)
    assert str(names["result"]) in (DOCS / "rating.md").read_text("utf-8")


def test_the_table_for_a_paper_has_a_row_for_each_level(capsys):
    table = next(it for it in examples("rating.md") if "range(1, 6)" in it)
    exec(table.replace("games=100", "games=4"), {"outflank": outflank})
    rows = capsys.readouterr().out.splitlines()
    assert [row.split()[1] for row in rows] == list("12345")
    assert all("as Black" in row and "Elo" in row for row in rows)


def test_the_manual_shows_the_training_example():
    assert (PACKAGE / "examples" / "train.py").read_text() in examples("rating.md")
