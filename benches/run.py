#!/usr/bin/env python3
"""Times the release build with hyperfine, on seeded inputs made under target/bench.

    benches/run.py            every job
    benches/run.py scrabble   the jobs whose commands hold that text
"""
import itertools
import json
import os
import pathlib
import random
import re
import subprocess
import sys

PROJECT = pathlib.Path(__file__).resolve().parent.parent
TARGET = pathlib.Path(os.environ.get("CARGO_TARGET_DIR", PROJECT / "target")).resolve()
WORDS = (PROJECT / "data/words.txt").read_text().split()
LETTERS = "abcdefghijklmnopqrstuvwxyz"
TILE_COUNTS = [9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1, 2]
BAG = "".join(tile * count for tile, count in zip(LETTERS + "?", TILE_COUNTS))
PIPELINE = "tr -cs A-Za-z '\\n' < {} | tr A-Z a-z | sort -u"

JOBS = [
    ("110 MB of text", "wordgames concordance text"),
    ("the same, with `tr` and `sort -u`", PIPELINE.format("text")),
    ("the same, counted", "wordgames concordance text --counts"),
    ("the same, a phrase in context", "wordgames concordance text --kwic 'son of'"),
    ("the same, its most frequent word in context", "wordgames concordance text --kwic the"),
    ("the same, collocates", "wordgames concordance text --collocates son"),
    ("110 MB of Cyrillic text", "wordgames concordance cyrillic"),
    ("a million nearly all distinct words", "wordgames concordance distinct"),
    ("the same, with `tr` and `sort -u`", PIPELINE.format("distinct")),
    ("200,000 full-deck games", "wordgames compete games"),
    ("as many, simulated", "wordgames compete --simulate 200000 --seed 1"),
    ("500,000 racks", "wordgames scrabble racks"),
    ("200 racks", "wordgames scrabble few-racks"),
    ("the same, exhaustively", "wordgames scrabble few-racks --exhaustive"),
    ("one rack", "wordgames scrabble --rack 'abc?def'"),
    ("one rack, words of up to 15", "wordgames scrabble --rack a --rack-size 15"),
    ("15 tiles, two blank", "wordgames scrabble --rack 'abcdefghilnor??' --rack-size 15"),
    ("the best play in 3,000 positions", "wordgames scrabble --positions positions"),
    ("one board", "wordgames scrabble --board board --rack 'aeglmr?'"),
]


def prose(rng):
    """4 MB of 15,000 words that follow Zipf's law, the short ones the most frequent."""
    words = ["the", "of"] + sorted(rng.sample(WORDS, 15_000), key=len)
    words.insert(100, "son")
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    lines = (rng.choices(words, cum_weights=weights, k=14) for _ in range(55_000))
    return "".join(" ".join(line).capitalize() + ".\n" for line in lines)


def repeated(text):
    return text * round(110e6 / len(text.encode()))


def cyrillic(text):
    alphabet = "абцдефгхийклмнопярстувшжыз"
    return text.translate(str.maketrans(LETTERS + LETTERS.upper(), alphabet + alphabet.upper()))


def racks(rng, count):
    return "".join("".join(rng.sample(BAG, 7)) + "\n" for _ in range(count))


def games(rng):
    decks = (rng.sample("23456789TJQKA" * 4, 52) for _ in range(200_000))
    return "200000\n" + "".join(f"26\n{' '.join(d[:26])}\n{' '.join(d[26:])}\n" for d in decks)


def positions(rng):
    """Twenty turns each of 150 games, in which a fresh rack always makes its best play."""
    boards, turns = [[["."] * 15 for _ in range(15)] for _ in range(150)], []
    for _ in range(20):
        turns.append("".join(cgp(board, rng) for board in boards))
        command = "wordgames scrabble --positions - --format json".split()
        answers = subprocess.check_output(command, input=turns[-1], text=True).splitlines()
        for board, answer in zip(boards, answers):
            for play in json.loads(answer)["plays"]:
                lay(board, play["square"], play["word"])
    return "".join(turns)


def cgp(board, rng):
    rows = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(map("".join, board)))
    bag = BAG.replace("?", "", sum(map(str.islower, rows)))
    return f"{rows} {''.join(rng.sample(bag, 7)).upper()}/ 0/0 0\n"


def lay(board, square, word):
    row, column = int(re.sub(r"\D", "", square)) - 1, ord(re.sub(r"\d", "", square)) - ord("A")
    down = square[0].isalpha()
    for at, tile in enumerate(word):
        board[row + at * down][column + at * (not down)] = tile


INPUTS = {
    "text": lambda rng: repeated(prose(rng)),
    "cyrillic": lambda rng: repeated(cyrillic(prose(rng))),
    "distinct": lambda rng: racks(rng, 1_000_000).replace("?", "e").replace("\n", " "),
    "games": games,
    "racks": lambda rng: racks(rng, 500_000),
    "few-racks": lambda rng: racks(rng, 200),
    "positions": positions,
    "board": lambda _: (PROJECT / "data/examples/board.txt").read_text(),
}


def main(wanted=""):
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=PROJECT, check=True)
    os.environ.update(PATH=f"{TARGET / 'release'}{os.pathsep}{os.environ['PATH']}", LC_ALL="C")
    (TARGET / "bench").mkdir(exist_ok=True)
    os.chdir(TARGET / "bench")
    for name, make in INPUTS.items():
        pathlib.Path(name).write_text(make(random.Random(1)), encoding="utf-8")

    print("| Job | Best | Median |\n|---|--:|--:|")
    for job, command in JOBS:
        if wanted in command:
            timer = "hyperfine --style none -w 2 -m 7 --output pipe --export-json times.json"
            subprocess.run([*timer.split(), command], check=True)
            (times,) = json.loads(pathlib.Path("times.json").read_text())["results"]
            best, median = (f"{times[figure] * 1000:,.0f} ms" for figure in ["min", "median"])
            print(f"| {job} | {best} | {median} |", flush=True)


main(*sys.argv[1:2])
