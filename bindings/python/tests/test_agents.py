import io
import pickle
import subprocess
import sys

import pytest

import outflank
from outflank import MOVES, AgentError, Position, Rung


def first_move(position):
    return position.legal_moves()[0]


def test_a_rung_gets_its_own_rating():
    found = outflank.rate(Rung(5), seed=1, loss_level=None)
    assert abs(found.rating - Rung(5).rating) < found.error < 80
    assert (found.off_ladder, found.ladder_version, found.loss) == (None, 1, {})
    assert sum(it.wins + it.draws + it.losses for it in found.rungs) == found.games == 200
    assert len({game.moves for game in found.records}) == 200
    assert pickle.loads(pickle.dumps(found)) == found


def test_ladder_2_goes_on_where_ladder_1_ends():
    assert Rung(15).rating == 2426 < Rung(16).rating < Rung(19).rating
    first, second = (
        outflank.rate(first_move, 8, ladder=it, seed=1, loss_level=None) for it in (1, 2)
    )
    assert (first.ladder_version, second.ladder_version) == (1, 2)
    assert first.rungs[-1].rung <= 15 and second.rungs[-1].rung > first.rungs[-1].rung
    with pytest.raises(ValueError, match="ladder must be from 1 to 2"):
        outflank.rate(first_move, ladder=3)


def test_a_batch_agent_plays_the_same_games_on_any_number_of_threads():
    sizes = []

    def batch_agent(boards):
        sizes.append(len(boards))
        return outflank.legal_mask(boards).argmax(axis=1)

    single = outflank.rate(first_move, 32, seed=3, threads=1, loss_level=1)
    assert outflank.rate(batch_agent, 32, batch=True, seed=3, threads=3, loss_level=1) == single
    assert max(sizes) == 16


def test_losses_are_measured_against_the_search(engine):
    def choosing(pick):
        def agent(position):
            return engine.search(position, level=2, all_moves=True).moves[pick].move

        return outflank.rate(agent, 4, seed=1, loss_level=2).loss

    assert list(choosing(0)) == ["opening", "midgame", "endgame"]
    assert max(choosing(0).values()) < 0.5
    assert choosing(-1)["opening"] > 5


def test_an_agent_that_tries_to_lose_is_off_the_ladder(engine):
    found = outflank.rate(
        lambda it: engine.search(it, level=1, all_moves=True).moves[-1].move,
        40,
        seed=1,
        loss_level=None,
    )
    assert found.off_ladder == "below" and "below random play" in str(found)


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (lambda: "d4", "played 'd4', which is illegal: d4 is already taken"),
        (lambda: "pass", "only when there is no move"),
        (lambda: None, "played None"),
    ],
)
def test_a_failing_agent_is_shown_its_position(answer, text):
    asked = []
    with pytest.raises(AgentError, match=text) as caught:
        outflank.rate(lambda position: asked.append(position) or answer(), seed=1)
    assert caught.value.position == asked[-1] and str(asked[-1]) in str(caught.value)
    assert pickle.loads(pickle.dumps(caught.value)).position == asked[-1]


def test_a_batch_agent_must_answer_every_row():
    with pytest.raises(AgentError, match="one action for each"):
        outflank.rate(lambda boards: [0], batch=True, seed=1)


def converse(agent, requests, **options):
    output = io.StringIO()
    outflank.serve(agent, input=io.StringIO(requests), output=output, **options)
    return output.getvalue().split("\n\n")[:-1]


def test_an_agent_speaks_gtp():
    requests = "1 name\n\nplay b f5\ngenmove w\nplay b a1\n" + "x" * 3_000_000 + "\nquit\nname\n"
    replies = converse(first_move, requests, name="My\nagent")
    assert replies == ["=1 My agent", "= ", "= f4", "? illegal move", "? line too long", "= "]
    assert converse(lambda boards: [MOVES.index("e6")], "genmove b", batch=True) == ["= e6"]


def test_a_served_agent_that_fails_is_reported_to_both_sides():
    output = io.StringIO()
    with pytest.raises(AgentError, match="a1") as caught:
        outflank.serve(lambda it: "a1", input=io.StringIO("genmove b\n"), output=output)
    assert caught.value.position == Position() and output.getvalue().startswith("? ")


def test_what_a_served_agent_prints_is_no_reply():
    program = "import outflank; outflank.serve(lambda it: print('thinking') or 'f5')"
    result = subprocess.run(
        [sys.executable, "-c", program], input=b"\xff\r\ngenmove b\r\n", capture_output=True
    )
    assert result.stdout.splitlines() == [b"? unknown command", b"", b"= f5", b""]
    assert (result.returncode, result.stderr.strip()) == (0, b"thinking")
