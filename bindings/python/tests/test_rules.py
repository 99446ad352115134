import numpy as np
import pytest

import outflank
from outflank import MOVES, IllegalMoveError, Position


def test_batches_agree_with_single_positions(positions, boards):
    mask, bits, over = (
        f(boards) for f in (outflank.legal_mask, outflank.legal_moves, outflank.is_over)
    )
    for row, position in enumerate(positions):
        legal = [MOVES.index(move) for move in position.legal_moves()]
        assert np.flatnonzero(mask[row]).tolist() == legal
        assert bits[row] == sum(1 << action for action in legal if action != outflank.PASS)
        assert over[row] == position.is_over()
    rows, actions = np.nonzero(mask)
    after = [positions[row].play(action) for row, action in zip(rows, actions, strict=True)]
    assert np.array_equal(outflank.play(boards[rows], actions), outflank.to_boards(after))
    scores = outflank.final_scores(boards[over])
    assert scores.tolist() == [it.final_score() for it in positions if it.is_over()]
    assert (bits.dtype, scores.dtype) == (np.uint64, np.int8)


@pytest.mark.parametrize("threads", [1, 3])
def test_perft(threads):
    boards = outflank.start_boards(1)
    for count in [4, 12, 56, 244, 1396, 8200, 55092]:
        rows, actions = np.nonzero(outflank.legal_mask(boards, threads=threads))
        boards = outflank.play(boards[rows], actions, threads=threads)
        assert len(boards) == count


def test_random_actions_are_legal_even_and_repeatable(boards):
    live = boards[~outflank.is_over(boards)]
    actions = outflank.random_actions(live, 1)
    assert outflank.legal_mask(live)[np.arange(len(live)), actions].all()
    many = outflank.start_boards(40_000)
    first = outflank.random_actions(many, 2)
    assert np.array_equal(first, outflank.random_actions(many, 2, threads=2))
    assert not np.array_equal(first, outflank.random_actions(many, 3))
    assert np.unique(first, return_counts=True)[1] == pytest.approx([10_000] * 4, abs=400)


@pytest.mark.parametrize("symmetry", range(8))
def test_a_symmetry_does_what_its_number_says(boards, symmetry):
    planes = outflank.to_planes(boards)
    planes = planes[..., ::-1] if symmetry & 1 else planes
    planes = planes[..., ::-1, :] if symmetry & 2 else planes
    planes = planes.swapaxes(2, 3) if symmetry & 4 else planes
    images = outflank.transform(boards, symmetry)
    assert np.array_equal(images, outflank.from_planes(planes))
    assert np.array_equal(outflank.canonical(images), outflank.canonical(boards))


def test_actions_follow_their_boards(boards):
    live = boards[~outflank.is_over(boards)]
    actions, symmetries = outflank.random_actions(live, 1), np.arange(len(live)) % 8
    images = outflank.transform(live, symmetries)
    after = outflank.play(images, outflank.transform_actions(actions, symmetries))
    assert np.array_equal(after, outflank.transform(outflank.play(live, actions), symmetries))


@pytest.mark.parametrize("dtype", [np.uint8, bool, np.float32, np.int64])
def test_planes_go_by_row_and_column(boards, dtype):
    assert np.argwhere(outflank.to_planes([[2, 256]])).tolist() == [[0, 0, 0, 1], [0, 1, 1, 0]]
    assert np.array_equal(outflank.from_planes(outflank.to_planes(boards).astype(dtype)), boards)


@pytest.mark.parametrize(
    "layout",
    [
        np.asfortranarray,
        lambda it: np.repeat(it, 2, axis=0)[::2],
        lambda it: it[::-1, ::-1].copy()[::-1, ::-1],
        lambda it: it.astype(">u8"),
        lambda it: it.view(np.int64),
        lambda it: np.frombuffer(b"\0" + it.tobytes(), np.uint64, offset=1).reshape(-1, 2),
        lambda it: it.tolist(),
        lambda it: [Position.from_board(row) for row in it],
    ],
)
def test_any_layout_works(boards, layout):
    live = boards[~outflank.is_over(boards)]
    actions = outflank.random_actions(live, 1)
    strided = np.repeat(actions.astype(np.uint8), 2)[::2]
    assert np.array_equal(outflank.play(layout(live), strided), outflank.play(live, actions))


def test_an_empty_batch_is_no_error(engine):
    assert outflank.play([], []).shape == (0, 2)
    assert outflank.from_planes(outflank.to_planes([])).shape == (0, 2)
    assert engine.move_values([]).shape == (0, 65)
    assert engine.solve_many([]).shape == engine.evaluate([]).shape == (0,)


def test_overlapping_discs_name_the_first_bad_row(engine):
    boards = outflank.start_boards(20_000)
    boards[[9000, 19_000]] = 1
    for call in [
        lambda it: outflank.legal_moves(it, threads=4),
        lambda it: outflank.play(it, np.full(len(it), 37)),
        outflank.to_planes,
        outflank.canonical,
        engine.evaluate,
        engine.solve_many,
        engine.move_values,
    ]:
        with pytest.raises(ValueError, match="row 9000: the discs overlap.*a1"):
            call(boards)


@pytest.mark.parametrize(
    ("action", "text"), [(0, "flips no"), (27, "taken"), (64, "pass"), (65, "65"), (-1, "-1")]
)
def test_an_illegal_action_names_its_row(action, text):
    with pytest.raises(IllegalMoveError, match=f"row 1: .*{text}"):
        outflank.play(outflank.start_boards(2), [37, action])


TWO = outflank.start_boards(2)


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: outflank.legal_moves(TWO[0]), ValueError, r"\(N, 2\), not \(2,\)"),
        (lambda: outflank.legal_moves([1, 2]), ValueError, r"\(N, 2\), not \(2,\)"),
        (lambda: outflank.legal_moves(TWO.astype(float)), TypeError, "float64"),
        (lambda: outflank.legal_moves([[1, 2], [1.5, 2]]), TypeError, "row 1"),
        (lambda: outflank.legal_moves([[1, 2], [2**64, 2]]), ValueError, "row 1"),
        (lambda: outflank.legal_moves(TWO, threads=0), ValueError, "threads"),
        (lambda: outflank.play(TWO, [37]), ValueError, r"\(2,\).*not \(1,\)"),
        (lambda: outflank.play(TWO, [37.0, 37.0]), TypeError, "integers"),
        (lambda: outflank.play([[1, 0]], [64]), IllegalMoveError, "row 0.*over"),
        (lambda: outflank.final_scores(TWO), ValueError, "row 0.*not over"),
        (lambda: outflank.transform(TWO, [0, 8]), ValueError, "row 1"),
        (lambda: outflank.transform_actions([0, -1], 1), ValueError, "row 1"),
        (lambda: outflank.from_planes(np.zeros((2, 8, 8))), ValueError, "shape"),
        (lambda: outflank.from_planes(np.full((1, 2, 8, 8), 0.5)), ValueError, "row 0.*0 and 1"),
        (lambda: outflank.from_planes(np.ones((1, 2, 8, 8))), ValueError, "row 0.*overlap"),
    ],
)
def test_bad_arrays_are_named(call, error, text):
    with pytest.raises(error, match=text):
        call()
