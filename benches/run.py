#!/usr/bin/env python3
"""Times the release build and its peers, at a usual size and at ten times it.

    benches/run.py            every job
    benches/run.py scrabble   the jobs whose commands hold that text

Needs GNU time. A peer that is not installed is left out.
"""
import gzip
import itertools
import json
import os
import pathlib
import random
import shutil
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator

PROJECT = pathlib.Path(__file__).resolve().parent.parent
TARGET = pathlib.Path(os.environ.get("CARGO_TARGET_DIR", PROJECT / "target")).resolve()
WORDS = (PROJECT / "data/words.txt").read_text().split()
LETTERS = "abcdefghijklmnopqrstuvwxyz"
TILE_COUNTS = [9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1, 2]
BAG = "".join(tile * count for tile, count in zip(LETTERS + "?", TILE_COUNTS))
CHINESE = "我们 今天 政府 学校 的 了 在 研究 问题 发展 经济 可以 没有 历史 语言 城市 和 是".split()
SCALES = [1, 10]

# In a command, {0} is the scale and {1} a deck with about as many deals. A job without them has one size.
TEXT = "wordgames concordance text{0}"
TABLE = "wordgames concordance table{0}.csv --text body"
JOBS = [
    ("11 MB of text", TEXT),
    ("peer: `tr` and `sort -u`", "tr -cs A-Za-z '\\n' < text{0} | tr A-Z a-z | sort -u"),
    *((f"`{view}`", f"{TEXT} {view}".replace("REF", "text{0}.gz")) for view in [
        "--counts", "--places", "--ngrams 3 --counts", "--summary", "--against REF", "--dispersion son",
        "--collocates son", "--kwic son", "--kwic the", "--kwic the --sort left --top 9",
        "--kwic the --sample 9 --seed 1", "--kwic 's.n' --regex --counts", "--counts --format xlsx",
        "--language sv", "--clean", "--counts --files", "--ngrams 3 --counts --files", "--ignore-accents",
        "--kwic son --within sentence", "--kwic the --within sentence", "--ngrams 3 --counts --within sentence",
        "--kwic 'son the' --gap 3", "--kwic son --near the", "--full", "--full --kwic son"]),
    ("`--format html`, of 4 MB", "head -c $((4000000 * {0})) text10 | wordgames concordance - --format html"),
    ("peer: `rg -iwn son`", "rg -iwn son text{0}"),
    ("peer: `rg -iwno the`", "rg -iwno the text{0}"),
    ("the same text in CSV, with three more columns", TABLE),
    ("with `--where` and `--by`", f"{TABLE} --where 'stars!=3' --by year --summary"),
    ("with `--kwic son`", f"{TABLE} --kwic son"),
    ("the same in JSON lines", "wordgames concordance table{0}.jsonl --text body"),
    ("10 MB of CoNLL-U, by lemma", "wordgames concordance treebank{0}.conllu --as lemma --counts"),
    ("with `--kwic '*_ADJ *_NOUN'`", "wordgames concordance treebank{0}.conllu --kwic '*_ADJ *_NOUN'"),
    ("11 MB of Cyrillic text", "wordgames concordance cyrillic{0}"),
    ("1 MB of Chinese, segmented", "wordgames concordance chinese{0} --language zh"),
    ("a Word file of 4 MB of text", "wordgames concordance word{0}.docx"),
    ("100,000 nearly all distinct words", "wordgames concordance distinct{0}"),
    ("20,000 full-deck games", "wordgames compete games{0}"),
    ("as many, simulated", "wordgames compete --simulate $((20000 * {0})) --seed 1"),
    ("every deal of 9x1, and of 10x1", "wordgames compete --every-deal --deck {1}"),
    ("50,000 racks", "wordgames scrabble racks{0}"),
    ("20 racks, exhaustively", "wordgames scrabble few-racks{0} --exhaustive"),
    ("297 positions, by score", "wordgames scrabble --positions positions{0}"),
    ("the same, by equity", "wordgames scrabble --positions positions{0} --rank equity --seconds 0"),
    ("2,000 continuations", "wordgames scrabble --board board.txt --rack aeglmrt --rank win --scores 0,0 --iterations $((2000 * {0}))"),
    ("learning from 200 games", "wordgames scrabble --learn $((200 * {0})) --seed 1"),
    ("one rack", "wordgames scrabble --rack 'abc?def'"),
    ("peer: `an`, for a rack without a blank", "an -w -d list.txt abcedef"),
    ("15 tiles, two blank", "wordgames scrabble --rack 'abcdefghilnor??' --rack-size 15"),
    ("one word looked up", "wordgames scrabble --lookup care"),
    ("peer: `grep`, for the word and its hooks", "grep -xE '.?care|care.' list.txt"),
    ("one board", "wordgames scrabble --board board.txt --rack 'aeglmr?'"),
    ("one endgame, proved", "wordgames scrabble --positions endgame.cgp --rank equity"),
    ("the review of a game", "wordgames scrabble --game game.gcg"),
]


def prose(rng):
    """1 MB of 15,000 words that follow Zipf's law, the short ones the most frequent."""
    words = ["the", "of"] + sorted(rng.sample(WORDS, 15_000), key=len)
    words.insert(1000, "son")
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    lines = (rng.choices(words, cum_weights=weights, k=14) for _ in range(14_000))
    return "".join(" ".join(line).capitalize() + ".\n" for line in lines)


def repeated(text, megabytes):
    return text * round(megabytes * 1e6 / len(text.encode()))


def records(text: str) -> Iterator[dict[str, object]]:
    """A record for each line of the text."""
    for number, line in enumerate(text.splitlines()):
        yield {"id": number, "year": 2000 + number % 25, "stars": 1 + number % 5, "body": line}


def treebank(text: str) -> str:
    """CoNLL-U with a sentence for each line. Lemmas and tags are made up from the words."""
    tags = ["NOUN", "VERB", "ADJ", "ADP", "DET"]
    lines = []
    for number, line in enumerate(text.splitlines()):
        lines += [f"# sent_id = {number}", f"# text = {line}"]
        for index, word in enumerate(line.replace(".", " .").split(), 1):
            tag = tags[len(word) % len(tags)]
            lines.append(f"{index}\t{word}\t{word[:5]}\t{tag}\t{tag[:2]}\tNumber=Sing\t0\tdep\t_\t_")
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def racks(rng, count):
    return "".join("".join(rng.sample(BAG, 7)) + "\n" for _ in range(count))


def games(rng, count):
    decks = (rng.sample("23456789TJQKA" * 4, 52) for _ in range(count))
    return f"{count}\n" + "".join(f"26\n{' '.join(d[:26])}\n{' '.join(d[26:])}\n" for d in decks)


def make_inputs(scale):
    rng, russian = random.Random(1), "абцдефгхийклмнопярстувшжыз"
    text = prose(rng)
    cyrillic = text.translate(str.maketrans(LETTERS + LETTERS.upper(), russian + russian.upper()))
    for name, content in {
        "text": repeated(text, 11 * scale),
        "cyrillic": repeated(cyrillic, 11 * scale),
        "chinese": "".join("".join(rng.choices(CHINESE, k=12)) + "。\n" for _ in range(15_000 * scale)),
        "distinct": racks(rng, 100_000 * scale).replace("?", "e").replace("\n", " "),
        "games": games(rng, 20_000 * scale),
        "racks": racks(rng, 50_000 * scale),
        "few-racks": racks(rng, 20 * scale),
        "positions": (PROJECT / "benches/positions.cgp").read_text() * scale,
    }.items():
        pathlib.Path(f"{name}{scale}").write_text(content, encoding="utf-8")
    copies = round(11e6 * scale / len(text))
    rows = "".join('{id},{year},{stars},"{body}"\r\n'.format(**record) for record in records(text))
    objects = "".join(json.dumps(record) + "\n" for record in records(text))
    pathlib.Path(f"table{scale}.csv").write_bytes(("id,year,stars,body\r\n" + rows * copies).encode())
    pathlib.Path(f"table{scale}.jsonl").write_text(objects * copies)
    pathlib.Path(f"treebank{scale}.conllu").write_text(repeated(treebank(text), 10 * scale))
    pathlib.Path(f"text{scale}.gz").write_bytes(gzip.compress(prose(rng).encode()) * 11 * scale)

    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in repeated(text, 4 * scale).splitlines())
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(f"word{scale}.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as word:
        word.writestr("word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>')


def measure(command):
    """The best time of five runs, or of as many as start within two seconds, and the peak memory."""
    times = []
    while len(times) < 5 and sum(times) < 2:
        start = time.perf_counter()
        piped = f"set -o pipefail; {command} | cat > /dev/null"
        subprocess.run(["time", "-f", "%M", "-o", "peak", "bash", "-c", piped], check=True)
        times.append(time.perf_counter() - start)
    return f"{min(times) * 1000:,.0f} | {int(pathlib.Path('peak').read_text()) / 1024:,.0f}"


def main(wanted=""):
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=PROJECT, check=True)
    os.environ.update(PATH=f"{TARGET / 'release'}{os.pathsep}{os.environ['PATH']}", LC_ALL="C")
    os.environ.pop("WORDGAMES_WORDS", None)
    os.chdir(shutil.copytree(PROJECT / "data/examples", TARGET / "bench", dirs_exist_ok=True))
    shutil.copy(PROJECT / "data/words.txt", "list.txt")
    for scale in SCALES:
        make_inputs(scale)

    print("| Job | ms | MB | Ten times: ms | MB |\n|---|--:|--:|--:|--:|")
    for job, command in JOBS:
        if wanted in command and shutil.which(command.split()[0]):
            sizes = dict.fromkeys(command.format(*size) for size in zip(SCALES, ["9x1", "10x1"]))
            print(f"| {job} | {' | '.join([*map(measure, sizes), '|'][:2])} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:2])
