"""Makes the benchmark's files from a fixed seed. Each name ends in its scale, as `text10` does."""

import gzip
import itertools
import json
import shutil
import zipfile
from collections import Counter
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parent.parent
WORD_LIST = PROJECT / "data/words.txt"

TILE_COUNTS = [9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1, 2]
BAG = "".join(tile * count for tile, count in zip(ascii_lowercase + "?", TILE_COUNTS, strict=True))
CYRILLIC = "абцдефгхийклмнопярстувшжыз"
CHINESE = "我们 今天 政府 学校 的 了 在 研究 问题 发展 经济 可以 没有 历史 语言 城市 和 是"
WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"

# Each of these decks has about as many deals as its scale asks for.
DECKS = {1: "9x1", 10: "10x1"}


class Record(NamedTuple):
    id: int
    year: int
    stars: int
    body: str


def prose(random: Random) -> str:
    """1 MB of 15,000 words that follow Zipf's law, the short ones the most frequent."""
    words = ["the", "of", *sorted(random.sample(WORD_LIST.read_text().split(), 15_000), key=len)]
    words.insert(1000, "son")
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    lines = (random.choices(words, cum_weights=weights, k=14) for _ in range(14_000))
    return "".join(" ".join(line).capitalize() + ".\n" for line in lines)


def repeated(text: str, megabytes: int) -> str:
    return text * round(megabytes * 1e6 / len(text.encode()))


def in_cyrillic(text: str) -> str:
    latin = ascii_lowercase + ascii_lowercase.upper()
    return text.translate(str.maketrans(latin, CYRILLIC + CYRILLIC.upper()))


def chinese(random: Random, lines: int) -> str:
    words = CHINESE.split()
    return "".join("".join(random.choices(words, k=12)) + "。\n" for _ in range(lines))


def treebank(text: str) -> str:
    """CoNLL-U with a sentence for each line. Lemmas and tags are made up from the words."""
    tags = ["NOUN", "VERB", "ADJ", "ADP", "DET"]
    lines = []
    for number, line in enumerate(text.splitlines()):
        lines += [f"# sent_id = {number}", f"# text = {line}"]
        for index, word in enumerate(line.replace(".", " .").split(), 1):
            tag = tags[len(word) % len(tags)]
            lines.append(
                f"{index}\t{word}\t{word[:5]}\t{tag}\t{tag[:2]}\tNumber=Sing\t0\tdep\t_\t_"
            )
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def racks(random: Random, count: int) -> str:
    return "".join("".join(random.sample(BAG, 7)) + "\n" for _ in range(count))


def card_games(random: Random, count: int) -> str:
    decks = (random.sample("23456789TJQKA" * 4, 52) for _ in range(count))
    games = (f"26\n{' '.join(deck[:26])}\n{' '.join(deck[26:])}\n" for deck in decks)
    return f"{count}\n" + "".join(games)


def write(name: str, content: str) -> None:
    Path(name).write_bytes(content.encode())


def write_records(text: str, scale: int) -> None:
    """Writes the text as CSV, JSON lines and XML, with a record for each line."""
    lines = enumerate(text.splitlines())
    records = [Record(number, 2000 + number % 25, 1 + number % 5, line) for number, line in lines]
    copies = round(11e6 * scale / len(text))

    rows = "".join(f'{it.id},{it.year},{it.stars},"{it.body}"\r\n' for it in records)
    write(f"table{scale}.csv", "id,year,stars,body\r\n" + rows * copies)
    objects = "".join(json.dumps(record._asdict()) + "\n" for record in records)
    write(f"table{scale}.jsonl", objects * copies)
    paragraphs = "".join(f'<p year="{it.year}">{it.body}</p>\n' for it in records)
    write(f"edition{scale}.xml", f"<text>{paragraphs * copies}</text>")


def write_groups(text: str, scale: int) -> None:
    """Writes a table of 100,000 threads, whose rows stand together, and as many authors."""
    groups = 100_000
    random = Random(scale)
    lines = text.splitlines() * round(11e6 * scale / len(text))
    rows = (
        f"{number * groups // len(lines)},{random.randrange(groups)},{line}\n"
        for number, line in enumerate(lines)
    )
    write(f"groups{scale}.csv", "thread,author,body\n" + "".join(rows))


def write_novel(text: str, scale: int) -> None:
    """Writes the text as it is, and as a Word file."""
    write(f"novel{scale}", text)
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in text.splitlines())
    document = f'<w:document xmlns:w="{WORD_NAMESPACE}"><w:body>{body}</w:body></w:document>'
    with zipfile.ZipFile(f"novel{scale}.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr("word/document.xml", document)


def write_reference(text: str, scale: int) -> None:
    """Writes copies of the text in gzip, and the list of their counts."""
    copies = 11 * scale
    Path(f"reference{scale}.gz").write_bytes(gzip.compress(text.encode()) * copies)
    counts = Counter(text.lower().replace(".", "").split())
    write(f"counts{scale}", "".join(f"{word}\t{n * copies}\n" for word, n in counts.items()))


def write_folder_of_games(scale: int) -> None:
    folder = Path(f"folder{scale}")
    folder.mkdir(exist_ok=True)
    for number in range(10 * scale):
        shutil.copy(PROJECT / "data/examples/game.gcg", folder / f"{number}.gcg")


def write_all(scale: int) -> None:
    """Writes every file of that `scale` in the current folder."""
    random = Random(1)
    text = prose(random)
    for name, content in {
        "text": repeated(text, 11 * scale),
        "cyrillic": repeated(in_cyrillic(text), 11 * scale),
        "chinese": chinese(random, 15_000 * scale),
        "distinct": racks(random, 100_000 * scale).replace("?", "e").replace("\n", " "),
        "games": card_games(random, 20_000 * scale),
        "deck": DECKS[scale],
        "racks": racks(random, 50_000 * scale),
        "few-racks": racks(random, 20 * scale),
        "positions": (PROJECT / "benches/positions.cgp").read_text() * scale,
    }.items():
        write(f"{name}{scale}", content)
    write(f"treebank{scale}.conllu", repeated(treebank(text), 10 * scale))
    write_records(text, scale)
    write_groups(text, scale)
    write_novel(repeated(text, 4 * scale), scale)
    write_reference(prose(random), scale)
    write_folder_of_games(scale)
