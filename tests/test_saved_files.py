"""Files as people save them read like clean ones, and files past a limit are refused."""

import codecs
import unicodedata

import pytest

import rulesdsl
from rulesdsl import CheckError

RULES = """layer café "Café rules" for statis-pro

amend steal_second
    73-88  caught(first, by 2-6)  "Díaz is ready"  # a comment
"""
MANIFEST = (
    'name: "Liga Española"\ngame: statis-pro\nlayers:\n    - second-edition\n    - mine.rules\n'
)
STATE = 'first:\n    name: "Peña"\nP: {pb: 2-7}\n'


def curly(text):
    parts = text.split('"')
    return "".join(part + "“”"[index % 2] for index, part in enumerate(parts))[:-1]


WAYS = {
    "clean": str.encode,
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: curly(text).encode("cp1252"),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "en dashes": lambda text: text.replace("-", "–").encode(),
    "minus signs": lambda text: text.replace("-", "−").encode(),
    "curly quotes": lambda text: curly(text).encode(),
    "no-break spaces": lambda text: text.replace("  ", "\u00a0 ").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
}


@pytest.mark.parametrize("way", WAYS)
def test_rules_manifests_and_states(cli, write, way):
    for name, text in (("mine.rules", RULES), ("league.yaml", MANIFEST), ("state.yaml", STATE)):
        write(name, WAYS[way](text))
    result = cli("roll", "league.yaml", "steal_second", "--state", "state.yaml", "--dice", "88")
    assert "Díaz is ready. Peña is caught stealing, 2-6." in result.stdout
    assert rulesdsl.load("league.yaml").title == "Liga Española"
    cli("fmt", "mine.rules")
    assert rulesdsl.load("mine.rules").layers["café"].title == "Café rules"


def test_yaml_words_stay_words(cli, write):
    state = write("s.yaml", "first: {name: NO, code: 010, time: 1:30, 7: on}\n")
    result = cli("roll", "statis-pro", "steal_second", "--state", state, "--dice=88", "--json")
    for pair in ('"name": "NO"', '"code": "010"', '"time": "1:30"', '"7": "on"'):
        assert pair in result.stdout


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 28))
CHAIN = (
    "chart c\n  r0\n"
    + "".join(f"rule r{i}\n  r{i + 1}\n" for i in range(400))
    + 'rule r400\n  "x"\n'
)
FAN = (
    "chart c\n  r0\n"
    + "".join(f"rule r{i}\n" + f"  r{i + 1}\n" * 9 for i in range(20))
    + 'rule r20\n  "x"\n'
)


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("bomb.yaml", BOMB, "limit"),
        ("deep.yaml", "game: " + "[" * 5000, "limit"),
        ("loop.yaml", "game: &a [*a]", "syntax"),
        ("twice.yaml", "game: replay\ngame: statis-pro\n", "duplicate"),
        ("big.yaml", "#" * 200_000, "limit"),
        ("big.rules", "#" * 2_000_000, "limit"),
        ("tall.rules", "x\n" * 100_000, "limit"),
        ("brackets.rules", "rule r = " + "(" * 2000 + "1" + ")" * 2000, "limit"),
        ("sum.rules", "rule r = 1" + " + 1" * 2000, "limit"),
        ("nots.rules", "rule r = " + "not " * 2000 + "yes", "limit"),
        (
            "stairs.rules",
            "chart c\n" + "".join(" " * i + "if yes:\n" for i in range(1, 200)),
            "limit",
        ),
        ("elses.rules", 'chart c\n  if no: "a"\n' + '  else if no: "a"\n' * 2000, "limit"),
        ("dice.rules", "dice d = 999d999", "limit"),
        ("kind.rules", "state s: 1-999999999", "limit"),
        ("number.rules", "rule r = " + "9" * 5000, "limit"),
        ("chain.rules", CHAIN, "limit"),
        ("fan.rules", FAN, "limit"),
        ("binary.rules", bytes(range(256)), "unreadable"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_limits(write, name, text, code):
    with pytest.raises(CheckError) as raised:
        rulesdsl.load(write(name, text))
    assert (code, name) in [(each.code, each.file) for each in raised.value.diagnostics]


def test_odds_give_up_on_too_many_paths(rules):
    loaded = rules("chart c\n" + '  if roll d2 is 1: "heads"\n' * 40)
    assert len(loaded.roll().rolls) == 40
    with pytest.raises(CheckError, match="too many"):
        loaded.odds()
