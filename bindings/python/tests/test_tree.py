import pickle

import pytest

import outflank
from outflank import Game, Tree

PGN = '[Black "Zoë"]\n[Round "4"]\n\n1. f5 {my note} d6 (1... f6 2. e6) 2. c3! 20-30\n'


def test_a_tree_is_read_and_edited():
    tree = Tree(PGN)
    assert (tree.moves("f5"), tree.comment("f5"), tree.marks("f5 d6 c3")) == (
        ["d6", "f6"],
        "my note",
        ["!"],
    )
    assert (tree.tags, tree.game.black_discs, tree.game.white_discs) == ({"Round": "4"}, 20, 30)
    tree.add(["f5", "f4"], comment="rare", marks="?!")
    tree.promote("f5f4")
    tree.delete("f5f6e6")
    tree.merge("c4c3")
    assert [it.moves for it in tree.lines()] == ["f5d6c3", "f5f4", "f5f6", "c4c3"]
    tree.make_main_line("f5f4")
    assert (tree.game.moves, tree.game.winner) == ("f5f4", None)
    assert "f4?! {rare}" in tree.text("pgn")
    assert pickle.loads(pickle.dumps(tree)).text() == tree.text()


def test_a_bad_edit_names_its_cause_and_changes_nothing():
    tree = Tree(PGN)
    with pytest.raises(outflank.IllegalMoveError, match="a1"):
        tree.add("f5f4a1")
    with pytest.raises(KeyError, match="f5f4"):
        tree.delete("f5f4")
    with pytest.raises(ValueError, match="not one of"):
        tree.add("f5f4", marks="good")
    with pytest.raises(ValueError, match="field"):
        tree.set_tag("Black", "Bo")
    assert tree.text() == Tree(PGN).text()


def test_files_keep_trees_or_warn(tmp_path):
    game = Game("c4", black="Ada", event="Cup", date="2024", winner="X", score=1, ending="normal")
    outflank.write_games(tmp_path / "a.sgf", [Tree(PGN), game])
    first, second = outflank.read_trees(tmp_path / "a.sgf")
    assert first.text("pgn") == Tree(PGN).text("pgn")
    assert (second.game.event, second.game.score, second.game.black_discs) == ("Cup", 1, None)
    with pytest.warns(UserWarning, match="1 variation") as warned:
        outflank.write_games(tmp_path / "a.ggf", [first])
    assert [it.filename for it in warned] == [__file__]


def test_reading_takes_an_encoding_and_warns_of_what_it_leaves_out(tmp_path):
    path = tmp_path / "games.csv"
    path.write_bytes(
        "black,black_elo,date,moves\nZoë,high,2024,f5\nBo,,3/5/24,c4\n".encode("latin-1")
    )
    with pytest.raises(ValueError, match='encoding="latin1"'):
        outflank.read_games(path)
    with pytest.warns(UserWarning) as warned:
        games = outflank.read_games(path, encoding="latin-1", year=2024)
    assert [it.black for it in games] == ["Zoë"]
    assert "1 rating" in str(warned[0].message) and "1 unreadable date" in str(warned[1].message)
    assert warned[0].filename == __file__
