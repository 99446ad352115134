#!/usr/bin/env python3
"""Compares Outflank's imitation of Edax's output with Edax's own, at each verbosity.

    scripts/check/edax-layouts.py OUTFLANK "EDAX -eval-file EVAL" [FILE.obf]

Times, node counts and expected moves are masked, but must lie in the same columns. With FILE.obf,
the first 15 columns of `-solve FILE.obf -l 60` (number, depth and score) must be equal too.
"""

import difflib
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

# One move is best in each of these, so both programs must choose it.
ENDGAME = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X"
PASS = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXXXXXXXXXXXXXXXXXXXXXXOOXXXXXXO- O"
PROBLEMS = f"""% a comment
{ENDGAME}; G8:+18; H1:+12;

{ENDGAME}; H1:+24; G8:+18;
not a board
{ENDGAME}; H1:+24;
{PASS};
"""
DIALOGUES = [
    f"setboard {ENDGAME}\ngo\nundo\nredo\nnew\nh1\n",
    f"setboard {ENDGAME}\nhint 1\nfrob\n\na1\n",
    f"setboard {PASS}\nhint 1\ngo\ngo\ngo\nhint 1\nundo\nundo\nps\n",
    "go\nd6\nplay c3d3\nset level = 4\ninit\nplay d3c3b3e3f5f4f3d2d1\n",
]
ROW = re.compile(
    r"(?P<head>(?: *\d+\|)?[ \d@%]{6} [ <>][+-]\d\d) [ \d:.]{15} [ \d]{13} [ \d]{10} "
    r"(?P<first>\w\w)(?P<rest>(?: \w\w\b)* *)"
)


def run(command: list[str], folder: str, text: str = "") -> list[str]:
    done = subprocess.run(
        command, cwd=folder, input=text, capture_output=True, text=True, check=True
    )
    return done.stdout.split("\n")


def masked(lines: list[str], keeps_every_row: bool) -> list[str]:
    """The layout. The programs make different iterations, so only a search's last row counts."""
    result: list[str] = []
    follows_row = False
    for line in lines:
        row = ROW.match(line)
        if row:
            line = f"{row['head']} ... {row['first']}{'.' * len(row['rest'])}{line[row.end() :]}"
            if follows_row and not keeps_every_row:
                result.pop()
        follows_row = row is not None
        line = re.sub(r"\d+ nodes in (.{9})( \(.{8,} nodes/s\)\.)?$", r"N nodes in \1", line)
        result.append(re.sub(r"\d:\d\d\.\d{3}", "m:ss.mmm", line))
    return result


def agree(what: str, theirs: list[str], ours: list[str]) -> bool:
    print("ok:" if theirs == ours else "DIFFERENT:", what)
    for line in difflib.unified_diff(theirs, ours, "Edax", "Outflank", lineterm=""):
        print(line)
    return theirs == ours


def main(outflank: str, edax: str, positions: str | None = None) -> bool:
    results = []
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "lEdax")
        link.symlink_to(Path(outflank).resolve())
        flags = ["-n", "1", "-l", "60", "-book-usage", "off", "-book-file", "book.dat"]
        programs = [shlex.split(edax) + flags, [str(link), *flags]]
        Path(folder, "problems.obf").write_text(PROBLEMS)
        # Edax makes a book if it has none, and prints while it does.
        run([*programs[0], "-l", "1"], folder)

        for verbosity in range(4):
            runs = [(["-solve", "problems.obf", "-width", width], "") for width in ("70", "80")]
            for arguments, text in runs + [([], dialogue) for dialogue in DIALOGUES]:
                arguments = [*arguments, "-verbose", str(verbosity)]
                theirs, ours = (
                    masked(run(program + arguments, folder, text), verbosity < 2)
                    for program in programs
                )
                results.append(agree(f"{' '.join(arguments)} {text[-24:]!r}", theirs, ours))

        if positions:
            arguments = ["-solve", str(Path(positions).resolve())]
            theirs, ours = (
                [line[:15] for line in run(program + arguments, folder) if ROW.match(line)]
                for program in programs
            )
            results.append(agree(f"{len(ours)} rows of {positions}", theirs, ours) and bool(ours))
    return all(results)


if __name__ == "__main__":
    sys.exit(__doc__ if len(sys.argv) not in (3, 4) else 0 if main(*sys.argv[1:]) else 1)
