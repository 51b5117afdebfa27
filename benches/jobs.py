"""The commands that are timed. They run in a folder with the files that `inputs` makes."""

from dataclasses import dataclass

SCALES = [1, 10]


@dataclass(frozen=True)
class Job:
    name: str
    # In this line of bash, `{n}` stands for the scale. A job without it has only one size.
    command: str

    def commands(self) -> list[str]:
        scales = SCALES if "{n}" in self.command else SCALES[:1]
        return [self.command.format(n=scale) for scale in scales]

    def program(self) -> str:
        return self.command.split()[0]


TEXT = "wordgames concordance text{n}"
TABLE = "wordgames concordance table{n}.csv --text body"
GROUPS = "wordgames concordance groups{n}.csv --text body"
TREEBANK = "wordgames concordance treebank{n}.conllu"
BOARD = "wordgames scrabble --board board.txt"
POSITIONS = "wordgames scrabble --positions positions{n}"
SIMULATION = "wordgames compete --simulate $((20000 * {n})) --seed 1"


def view(flags: str) -> Job:
    """A job on the plain text, named after its flags."""
    return Job(f"`{flags}`", f"{TEXT} {flags}")


JOBS = {
    "11 MB of text": [
        Job("The plain command", TEXT),
        Job("peer: `tr` and `sort -u`", "tr -cs A-Za-z '\\n' < text{n} | tr A-Z a-z | sort -u"),
        view("--counts"),
        view("--counts --files"),
        view("--counts --format xlsx"),
        view("--places"),
        view("--summary"),
        view("--language sv"),
        view("--ignore-accents"),
        view("--clean"),
        view("--sections '^Ab' --by section --counts"),
        view("--ngrams 3 --counts"),
        view("--ngrams 3 --counts --files"),
        view("--ngrams 3 --counts --within sentence"),
        Job("`--against` as much again, in gzip", f"{TEXT} --against reference{{n}}.gz"),
        Job("`--against-counts` of that reference", f"{TEXT} --against-counts counts{{n}}"),
        view("--full"),
        view("--full --kwic son"),
    ],
    "Searching it": [
        view("--kwic son"),
        Job("peer: `rg -iwn son`", "rg -iwn son text{n}"),
        view("--kwic 'the * son'"),
        Job("peer: `rg -iwn 'the \\w+ son'`", "rg -iwn 'the \\w+ son' text{n}"),
        view("--kwic the"),
        Job("peer: `rg -iwno the`", "rg -iwno the text{n}"),
        view("--kwic the --sort left --top 9"),
        view("--kwic the --sample 9 --seed 1"),
        view("--kwic 's.n' --regex --counts"),
        view("--kwic son --within sentence"),
        view("--kwic the --within sentence"),
        view("--kwic 'son the' --gap 3"),
        view("--kwic son --near the"),
        view("--kwic son --kwic 'of son'"),
        view("--collocates son"),
        view("--dispersion son"),
    ],
    "Other kinds of text": [
        Job("The 11 MB in CSV, with three more columns", TABLE),
        Job("with `--where` and `--by`", f"{TABLE} --where 'stars!=3' --by year --summary"),
        Job("with `--kwic son`", f"{TABLE} --kwic son"),
        Job("The same in JSON lines", "wordgames concordance table{n}.jsonl --text body"),
        Job("The same in XML, by year", "wordgames concordance edition{n}.xml --by year --summary"),
        Job("10 MB of CoNLL-U, by lemma", f"{TREEBANK} --as lemma --counts"),
        Job("with `--kwic '*_ADJ *_NOUN'`", f"{TREEBANK} --kwic '*_ADJ *_NOUN'"),
        Job("11 MB of Cyrillic text", "wordgames concordance cyrillic{n}"),
        Job("1 MB of Chinese, segmented", "wordgames concordance chinese{n} --language zh"),
        Job("100,000 nearly all distinct words", "wordgames concordance distinct{n}"),
        Job("A novel of 4 MB in a Word file", "wordgames concordance novel{n}.docx"),
        Job("The novel as a page: `--format html`", "wordgames concordance novel{n} --format html"),
        Job("and as a page of hits", "wordgames concordance novel{n} --format html --kwic son"),
        Job("and as a book: `--full` too", "wordgames concordance novel{n} --format html --full"),
    ],
    "11 MB of CSV in 100,000 groups": [
        Job("`--counts`, without groups", f"{GROUPS} --counts"),
        Job("`--by thread --top 3`", f"{GROUPS} --counts --by thread --top 3"),
        Job("`--by author --top 3`", f"{GROUPS} --counts --by author --top 3"),
        Job("`--by thread`, with every row", f"{GROUPS} --counts --by thread"),
        Job(
            "Three keywords of each thread",
            f"{GROUPS} --by thread --against groups{{n}}.csv --top 3",
        ),
    ],
    "compete": [
        Job("The plain command, on 20,000 full-deck games", "wordgames compete games{n}"),
        Job("As many, simulated", SIMULATION),
        Job("with `--face-down 3`", f"{SIMULATION} --face-down 3"),
        Job("with `--pickup reshuffled`", f"{SIMULATION} --pickup reshuffled"),
        Job("Every deal of 9x1, and of 10x1", "wordgames compete --every-deal --deck $(<deck{n})"),
    ],
    "scrabble": [
        Job("The plain command, on 50,000 racks", "wordgames scrabble racks{n}"),
        Job("with `--common`", "wordgames scrabble racks{n} --common"),
        Job("20 racks, exhaustively", "wordgames scrabble few-racks{n} --exhaustive"),
        Job("One rack", "wordgames scrabble --rack 'abc?def'"),
        Job("peer: `an`, for a rack without a blank", "an -w -d list.txt abcedef"),
        Job("15 tiles, two blank", "wordgames scrabble --rack 'abcdefghilnor??' --rack-size 15"),
        Job("One word looked up", "wordgames scrabble --lookup care"),
        Job("peer: `grep`, for the word and its hooks", "grep -xE '.?care|care.' list.txt"),
        Job("A challenge judged", "wordgames scrabble --judge qi za"),
        Job("A quiz of seven letters set", "wordgames scrabble --quiz '???????' < /dev/null"),
        Job("One board", f"{BOARD} --rack 'aeglmr?'"),
        Job("with `--move`", f"{BOARD} --rack aeglmrt --rank equity --move '4H GRAME'"),
        Job("297 positions, by score", POSITIONS),
        Job("by equity", f"{POSITIONS} --rank equity --seconds 0"),
        Job(
            "2,000 continuations of `--rank win`",
            f"{BOARD} --rack aeglmrt --rank win --scores 0,0 --iterations $((2000 * {{n}}))",
        ),
        Job("The last tile, counted", "wordgames scrabble --positions last-tile.cgp --rank win"),
        Job("One endgame, proved", "wordgames scrabble --positions endgame.cgp --rank equity"),
        Job("The review of a game", "wordgames scrabble --game game.gcg"),
        Job("and of a folder of 10 copies", "wordgames scrabble --game folder{n}"),
        Job("Learning from 200 games", "wordgames scrabble --learn $((200 * {n})) --seed 1"),
    ],
}
