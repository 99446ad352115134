import copy
import doctest
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import outflank
from outflank import IllegalMoveError, Position

WIPE_OUT = "e6f4e3f6g5d6e7f5c5"


def test_the_front_page_is_true():
    assert doctest.testmod(outflank) == (0, 4)


@pytest.mark.parametrize("text", ["f5d6c3d3c4", " 1. F5 D6 2. C3 d3, c4\r\n", "Tiger"])
def test_every_spelling_gives_the_same_position(text):
    played = Position().play("f5").play("D6").play(18).play(np.uint8(19)).play("c4")
    assert Position(text) == Position(str(played)) == played
    assert (played.side, played.empties, played.count("X"), played.count("O")) == ("O", 55, 6, 3)


def test_a_position_is_a_value():
    position = Position("f5")
    assert len({position, Position("f5"), Position(), str(position)}) == 3
    assert pickle.loads(pickle.dumps(position)) == copy.deepcopy(position) == position
    assert eval(repr(position)) == position
    assert Position.from_board(position.board, "O") == position
    with pytest.raises(AttributeError):
        position.side = "X"


def test_a_board_may_be_signed():
    position = Position.from_board([2**63, 1])
    assert Position.from_board(position.board.view(np.int64)) == position


def test_the_end_of_a_game():
    end = Position(WIPE_OUT)
    assert (end.is_over(), end.legal_moves(), end.final_score()) == (True, [], -64)
    assert (Position().is_over(), Position().final_score()) == (False, None)


def test_mirror_images_share_a_canonical_form():
    images = {Position("f5d6").transform(symmetry) for symmetry in range(8)}
    assert len(images) == 8 and len({it.canonical() for it in images}) == 1


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: Position("f5f5"), IllegalMoveError, "move 2"),
        (lambda: Position("-" * 63 + " X"), ValueError, "64 squares"),
        (lambda: Position("Tigre"), ValueError, "Tiger"),
        (lambda: Position(5), TypeError, "str"),
        (lambda: Position().play("a1"), IllegalMoveError, "a1 flips no disc"),
        (lambda: Position().play("pass"), IllegalMoveError, "pass"),
        (lambda: Position().play("z9"), IllegalMoveError, "z9"),
        (lambda: Position().play(65), IllegalMoveError, "not 65"),
        (lambda: Position().play(37.0), TypeError, "not float"),
        (lambda: Position(WIPE_OUT).play("pass"), IllegalMoveError, "over"),
        (lambda: Position().transform(8), ValueError, "0 to 7"),
        (lambda: Position.from_board([3, 2]), ValueError, "overlap.*b1"),
        (lambda: Position.from_board([1, 2, 4]), ValueError, "two numbers"),
        (lambda: Position().count("Z"), ValueError, "side"),
    ],
)
def test_bad_input_is_named(call, error, text):
    with pytest.raises(error, match=text):
        call()


def test_a_position_draws_its_discs_and_moves():
    picture = ElementTree.fromstring(Position("f5")._repr_svg_())
    circles = picture.findall(".//{*}circle")
    assert len(circles) == 5 + 3
    assert any((it.get("cx"), it.get("cy")) == ("55", "45") for it in circles)
