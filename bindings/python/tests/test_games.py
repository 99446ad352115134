import pickle

import numpy as np
import pandas as pd
import pytest

import outflank
from outflank import Book, Game, Position

WIPE_OUT = "e6f4e3f6g5d6e7f5c5"
PGN = """[Event "Spring Open"]
[Date "2024.03.09"]
[Black "Zoë Black"]
[White "Ada White"]

1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5 5. c5
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.pgn").write_text(PGN, encoding="utf-8")
    (tmp_path / "b.txt").write_bytes(b"My games\r\nF5 D6 C3 D3 C4\r\n\r\nf5f6\r\n")
    (tmp_path / "README").write_text("These are the games that we played.\n")
    return tmp_path


def test_a_folder_of_games_becomes_a_table(folder):
    games = outflank.read_games(folder)
    table = pd.DataFrame(games)
    assert table["moves"].tolist() == [WIPE_OUT, "f5d6c3d3c4", "f5f6"]
    first = table.iloc[0][["black", "year", "winner", "score", "ending", "start"]]
    assert first.tolist() == ["Zoë Black", 2024, "X", 64, "normal", Position()]
    assert (games[1].opening, games[1].ending) == ("Tiger", None)
    assert pickle.loads(pickle.dumps(games)) == games


@pytest.mark.parametrize(
    "condition",
    [{"player": "black zoe"}, {"event": "spring"}, {"through": "e6f4e3"}],
)
def test_games_can_be_chosen(folder, condition):
    assert [it.moves for it in outflank.read_games(folder, **condition)] == [WIPE_OUT]


def test_choosing_a_year_says_which_games_have_none(folder):
    with pytest.warns(UserWarning, match="year is not known: 2 missing dates"):
        assert [it.moves for it in outflank.read_games(folder, year=2024)] == [WIPE_OUT]


def test_a_bad_record_is_named_or_skipped(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("f5d6\nf5f5\nf5f6\n")
    with pytest.raises(ValueError, match=r"games.txt: line 2: move 2 \(f5\) is illegal"):
        outflank.read_games(path)
    with pytest.warns(UserWarning, match="line 2") as warned:
        assert len(outflank.read_games(path, errors="warn")) == 2
    assert warned[0].filename == __file__
    assert len(outflank.read_games(path, errors="skip")) == 2
    with pytest.raises(FileNotFoundError, match="missing.pgn"):
        outflank.read_games(tmp_path / "missing.pgn")
    with pytest.raises(ValueError, match="no game"):
        outflank.parse_games("")


def test_a_game_gives_arrays_with_its_passes(positions):
    index = next(n for n, it in enumerate(positions) if it.legal_moves() == ["pass"])
    start, after_pass = positions[index : index + 2]
    move = after_pass.legal_moves()[0]
    game = Game(move, start=start)
    assert game.positions() == [start, after_pass, after_pass.play(move)]
    assert np.array_equal(outflank.play(game.boards()[:-1], game.actions()), game.boards()[1:])


def test_a_problem_keeps_its_score():
    (problem,) = outflank.parse_games(f"{Position('f5')}; D6:+0; F4:-6;")
    assert (problem.positions(), problem.expected_score) == ([Position("f5")], 0)


def test_a_review_finds_the_blunder(engine):
    review = engine.review(PGN, level=4)
    table = pd.DataFrame(review.moves)
    assert "".join(table["move"]) == WIPE_OUT
    blunder = review.moves[7]
    assert (blunder.mark, blunder.score, blunder.side) == ("??", -64, "O") and blunder.reasons
    assert review.white_loss == table[table.side == "O"].loss.sum()
    assert engine.review(WIPE_OUT, level=2, from_move=9).white_loss == 0


def test_the_explorer_counts_mirror_images_together(folder):
    found = outflank.explore("f5", outflank.read_games(folder))
    assert (found.games, found.losses) == (3, 1)
    table = pd.DataFrame(found.moves).set_index("move")
    assert table["games"].to_dict() == {"d6": 2, "f6": 1, "f4": 0}
    assert table["score"]["d6"] == next(it.score for it in Book().moves("f5") if it.move == "d6")
    assert outflank.explore("Tiger", book=None).opening == "Tiger"


def test_the_book():
    book = pickle.loads(pickle.dumps(Book()))
    scores = pd.DataFrame(book.moves("f5"))["score"]
    assert len(book) > 1000 and len(scores) > 1 and scores.is_monotonic_decreasing
    assert book.moves(WIPE_OUT) == []
    with pytest.raises(ValueError, match="test_games.py: this is not an Outflank book"):
        Book(__file__)
