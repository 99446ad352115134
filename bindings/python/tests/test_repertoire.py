import pytest

import outflank


def test_a_repertoire_is_built_changed_and_checked():
    games = [outflank.Game("f5f4e3", white="Ann Lee")] * 4
    repertoire = outflank.Repertoire("black", games=games, against="lee")
    repertoire.build(5)
    assert (len(repertoire), repertoire.moves("f5f4")) == (5, ["e3"])
    assert repertoire.survey().unsound == []

    repertoire.add("f5f4g3")
    again = outflank.Repertoire(tree=repertoire.tree)
    assert again.survey().unsound[0].line == ["f5", "f4", "g3"]
    departure = again.check("f5f4e3f6")
    assert (departure.left, departure.number, departure.expected) == ("player", 3, ["g3"])
    assert again.check("f5") is None


def test_an_unknown_side_or_opponent_is_refused():
    with pytest.raises(ValueError, match="black"):
        outflank.Repertoire("red")
    with pytest.raises(ValueError, match="Cy"):
        outflank.Repertoire("black", games=["f5d6"], against="Cy")
