#!/bin/bash
# Checks that NBoard's readers and Edax load the games that Outflank writes, to the last move,
# and that sgfmill finds the same trees in annotated SGF.
#
# Usage: scripts/check/other-readers.sh OUTFLANK EDAX EVAL NBOARD
# EDAX is Edax's program and EVAL its eval.dat. NBOARD is a Java class path that holds NBoard's
# com.welty.othello.gdk classes, such as its jar. It needs a JDK, and a python3 with sgfmill.
set -euo pipefail

if [ $# -ne 4 ]; then
    echo "usage: $0 OUTFLANK EDAX EVAL NBOARD" >&2
    exit 2
fi
outflank=$(realpath "$1") edax=$(realpath "$2") eval=$(realpath "$3") nboard=$(realpath "$4")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# convert ARGUMENT...: without the warnings of what a format cannot hold.
convert() {
    "$outflank" convert "$@" 2> >(grep -v 'cannot hold them' >&2)
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Prints the squares of each game, as NBoard reads them from a GGF file or from pasted PGN.
cat >Read.java <<'JAVA'
import com.welty.othello.c.CReader;
import com.welty.othello.gdk.COsGame;
import java.nio.file.*;

public class Read {
    public static void main(String[] files) throws Exception {
        Path path = Path.of(files[0]);
        if (files[0].endsWith(".pgn")) {
            for (String game : Files.readString(path).split("\n\n(?=\\[)")) print(COsGame.ofPgn(game));
        } else {
            for (CReader in = new CReader(path.toFile()); !in.wsEof();) print(new COsGame(in));
        }
    }

    static void print(COsGame game) {
        StringBuilder squares = new StringBuilder();
        for (var item : game.getMoveList()) if (!item.isPass()) squares.append(item.move);
        System.out.println(squares.toString().toLowerCase());
    }
}
JAVA

# A match on a clock with fractions of a second, and games with every field and ending.
engine="$outflank gtp --level 1"
"$outflank" match "$engine" "$engine --no-book" --games 4 --tc 20.5+0.1 --out match >/dev/null 2>&1
cp match/games.ggf match.ggf
cat >sample.csv <<'CSV'
black,white,event,date,black_discs,white_discs,ending,variant,moves
Zoë [2],名前 ;),Club night,2024-03-09,33,31,agreement,xot,d3c3b3b2f5a3a1c1e3
Ada,Bo,,,0,64,time,,d3c3b3b2f5a3a1c1e3
Ada,Bo,,,64,0,forfeit,,f5d6
Ada,Bo,,,20,30,disconnection,,f5d6
Ada,Bo,,,1,0,,,f5d6
,,,,,,,,d3c3b3d2e1d6d7e3f4
CSV
for format in ggf sgf pgn; do
    convert sample.csv match.ggf --to $format >"all.$format"
done

for file in match.ggf all.ggf all.pgn; do
    java -cp "$nboard" Read.java "$file" >moves.txt || fail "NBoard refuses $file"
    convert "$file" --to transcript | cmp -s - moves.txt || fail "NBoard misreads $file"
    echo "NBoard reads the $(wc -l <moves.txt) games of $file"
done

# Edax loads one game of a file, and saves it again as a move list.
games=$(convert all.ggf --to transcript | wc -l)
for number in $(seq "$games"); do
    sed -n "${number}p" all.ggf >source.txt
    for format in ggf sgf pgn; do
        convert source.txt --to $format >"one.$format"
        rm -f saved.txt
        printf 'load one.%s\nsave saved.txt\n' $format |
            "$edax" -q -eval-file "$eval" -book-file book.dat -book-usage off -level 1 -hash-table-size 10 -n-tasks 1 >/dev/null 2>&1
        cmp -s <(convert saved.txt --to transcript) \
            <(convert source.txt --to transcript) || fail "Edax misreads game $number as $format"
    done
done
echo "Edax loads each of the $games games whole, as GGF, SGF and PGN"

# Prints each line of each tree. sgfmill's grammar serves any game, though the rest is for Go.
cat >lines.py <<'PYTHON'
import sys
from sgfmill import sgf_grammar

def walk(tree, line):
    moves = [move for node in tree.sequence for move in node.get("B", []) + node.get("W", [])]
    line += b"".join(move for move in moves if move != b"PA").decode()
    for child in tree.children:
        walk(child, line)
    if moves and not tree.children:
        print(line)

for game in sgf_grammar.parse_sgf_collection(sys.stdin.buffer.read()):
    walk(game, "")
PYTHON
cat >notes.pgn <<'PGN'
[Black "A]b\\"]
[Own_tag "x: (;y)"]

{[root] \ note} 1. f5!? $14 {two
lines ;)} d6 (1... f6 {名前} 2. e6 (2. d3??)) 2. c3 (2. c3 d3) 20-30
PGN
"$outflank" analyze notes.pgn match.ggf --level 2 --to sgf >notes.sgf
python3 lines.py <notes.sgf >lines.txt || fail "sgfmill refuses annotated SGF"
convert notes.sgf --all-lines --to transcript | cmp -s - lines.txt || fail "sgfmill finds other lines"
echo "sgfmill finds the same $(wc -l <lines.txt) lines in annotated SGF"
