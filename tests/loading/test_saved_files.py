"""Files as people save them read like clean ones."""

import codecs
import json
import unicodedata

import pytest

import rulesdsl


def test_yaml_merges_a_list_of_mappings(cli, write):
    text = (
        "first: &a {sp: A, name: Al}\nthird: &b {sp: E, obr: B}\nbatter: {<<: [*a, *b], name: Bo}\n"
    )
    play = cli(
        "roll",
        "statis-pro",
        "bunt_for_hit",
        "third=no",
        "--state",
        write("s.yaml", text),
        "--dice",
        88,
        "--json",
    )
    batter = json.loads(play.stdout)["state"]["batter"]
    assert batter == {"name": "Bo", "sp": "A", "obr": "B", "bunted": True}
    write("league.yaml", "game: replay\n<<: [{season: 1955}]\n")
    assert rulesdsl.load("league.yaml").season == "1955"
    write("league.yaml", "game: replay\n<<: 1955\n")
    assert "only mappings" in cli("list", "league.yaml", status=2).stderr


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_odd_words_are_never_taken_for_another_encoding(write, encoding):
    odd = "é ÉÉ São ½ © ™§¶ € ° † … → ≤5 ★★★ ├──┼──┤ Ł 日本語 Привет שלום 😀".split()
    for words in [*odd, " ".join(odd)]:
        text = f'chart c\n  "{words}"\n'
        if text.encode(encoding, "replace").decode(encoding) == text:
            assert rulesdsl.load(write("a.rules", text.encode(encoding))).roll().text == words


@pytest.mark.parametrize("ending", ["\x1a", "\x1a" * 100, "# \x1b[0m"], ids=len)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_ctrl_z_and_colour_codes_cost_no_accents(write, encoding, ending):
    text = f'chart c\r\n  roll d2\r\n    1–2  "José"\r\n{ending}'
    rules = rulesdsl.load(write("a.rules", text.encode(encoding)))
    assert (rules.roll().text, rules.warnings) == ("José", ())
