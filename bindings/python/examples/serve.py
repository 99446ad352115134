"""A GTP engine that leaves its opponent as few moves as it can."""

import outflank


def agent(position: outflank.Position) -> str:
    return min(position.legal_moves(), key=lambda move: len(position.play(move).legal_moves()))


if __name__ == "__main__":
    outflank.serve(agent, name="Mobility")
