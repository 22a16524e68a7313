"""The page's questions, asked with no browser."""

import ast
import re

import pytest
from bench import OPTION, asking, upload
from scenes import ROOT

import rulesdsl


@pytest.fixture
def ask(folder):
    return asking(folder)


def test_messages_for_the_page_name_no_option(ask, folder):
    (folder / "dry.rules").write_text(
        "layer dry for replay\n  when season is 1955\namend column_6\n  4  walk\n"
    )
    (folder / "bad.rules").write_text(
        "layer bad for statis-pro\namend steal_second\n  11  out(third)\n"
    )
    replies = [
        ask("diff", "replay", name="dry.rules", game="replay", fresh=[], whole=False),
        ask("proof", name="bad.rules"),
        ask("printed", chart="plate_appearance", name=""),
        ask("players", "replay"),
        ask("reading", read={}, **upload("a.csv", "Name,Town\nAl,Ayr\nBo,Bude\n")),
        ask("reading", read={}, **upload("a.csv", "2d6,Sky\n1-3,Rain\n4-6,Sun\n")),
        ask("resume", **upload("a.json", "[]")),
    ]
    assert [each for each in replies if OPTION.search(str(each))] == []
    wanted = ["choose 1955", "rolling 11", "tick full-game", "under `cards`", "layout: deck"]
    assert [w for w, reply in zip(wanted, replies, strict=False) if w not in str(reply)] == []


def test_every_option_in_a_message_has_words_for_the_page_or_is_out_of_its_reach():
    """A new one has to be worded with `advised`, or else listed here."""
    out_of_reach = {
        "checker/check.py": 1,
        "checker/targets.py": 2,
        "checker/witness.py": 2,
        "engine/feeds.py": 1,
        "analysis/pairs.py": 2,
        "game/replaying.py": 3,
        "game/saving.py": 1,
        "loading/choice.py": 2,
        "loading/library.py": 1,
        "loading/states.py": 1,
        "workspace/diff_report.py": 3,
        "workspace/publishing.py": 2,
    }
    found = {}
    for path in (ROOT / "rulesdsl").rglob("*.py"):
        name = path.relative_to(ROOT / "rulesdsl").as_posix()
        if name.startswith(("cli/", "lsp/", "workbench/", "checker/codes")):
            continue
        nodes = list(ast.walk(ast.parse(path.read_text())))
        calls = (e for e in nodes if isinstance(e, ast.Call) and ast.unparse(e.func) == "advised")
        worded = {id(part) for call in calls for part in ast.walk(call.args[0])}
        worded |= {id(each.value) for each in nodes if isinstance(each, ast.Expr)}
        texts = (e.value for e in nodes if isinstance(e, ast.Constant) and id(e) not in worded)
        if count := sum(1 for each in texts if isinstance(each, str) and OPTION.search(each)):
            found[name] = count
    assert found == out_of_reach


def test_no_shipped_rule_names_an_option():
    paths = [*(ROOT / "rules").rglob("*.rules"), *(ROOT / "examples").rglob("*.rules")]
    said = (text for path in paths for text in re.findall('"(.*?)"', path.read_text()))
    assert list(filter(OPTION.search, said)) == []


def test_imported_charts_can_be_ticked_and_a_rule_given_a_title(ask, folder):
    (folder / "rain.rules").write_text('chart rain\n  "Wet"\n')
    assert "rain.rules" in [each["key"] for each in ask("overview")["layers"]]
    assert ask("overview", layers=["rain.rules"])["charts"][-1]["name"] == "rain"
    for old in ("layer a for replay", 'layer a "Old \\" one" for replay'):
        made = ask("retitled", text=f"# layer x\n{old}\n", title='Say "hi"')
        assert made["text"] == '# layer x\nlayer a "Say \\"hi\\"" for replay\n'


@pytest.mark.parametrize(
    "sheet",
    [
        "d6,Delay\n1-2,Short\n3-6,Long\n",
        "d6,April,May\n1-2,Cold,Mild\n3-6,Wet,Dry\n",
        "A,B,Result\n1-4,1-2,Safe\n5-6,3-6,Out\n",
        "d6,T1,T2\nA,1-5,1-4\nB,1-3,1-2\n",
    ],
)
def test_a_league_s_spreadsheet_is_printed(ask, folder, sheet):
    (folder / "sky.csv").write_text(sheet)
    (folder / "league.yaml").write_text("game: sky.csv\n")
    found = ask("printed", "league.yaml", chart="sky", name="")
    assert any(line["grid"] for each in found["sections"] for line in each["lines"])


def test_a_correction_that_a_message_names_is_offered_and_works(ask):
    sheet = upload("a.csv", "Name,Town\nAl,Ayr\nBo,Bude\n")
    (offer,) = ask("reading", read={}, **sheet)["faults"][0]["corrections"]
    found = ask("reading", read={"a": {offer["part"]: offer["value"]}}, **sheet)
    assert found["faults"] == [] and "Bude" in found["text"]
    wrong = ask("reading", read={"a": {"rolls": "Q"}}, **sheet)
    assert "no column" in wrong["faults"][0]["message"] and wrong["tables"][0]["rows"]


def test_kept_rules_follow_the_disk_and_the_drafts(ask, folder):
    def result(**body):
        situation = {"state": {}, "args": {}, "teams": [], "up": 0}
        return ask("form", "a.rules", chart="c", **situation, **body)["odds"][0]["text"]

    for word in ("one", "two"):
        (folder / "a.rules").write_text(f"chart c\n  result {word}\n")
        assert result() == word
        assert result(drafts={"a.rules": "chart c\n  result draft\n"}) == "draft"
        assert result() == word


def test_a_proposal_is_compared_with_the_league_as_it_is(ask, folder):
    (folder / "house.rules").write_text("layer house for replay\n")
    (folder / "league.yaml").write_text("game: replay\nlayers: [house.rules]\n")
    drafts = {
        "house.rules": "layer house for replay\namend umpire\n  1-6  walk\n",
        "new.rules": "layer new for replay\n  needs house\n",
    }
    asked = {"name": "new.rules", "game": "replay", "fresh": [], "whole": False, "drafts": drafts}
    found = ask("diff", "league.yaml", ["new.rules"], before={"rules": "league.yaml"}, **asked)
    assert [each["chart"] for each in found["charts"]] == ["umpire"]

    # A copy of a league's rule stands in for it.
    asked |= {"name": "copy.rules", "drafts": {"copy.rules": drafts["house.rules"]}}
    assert [each["chart"] for each in ask("diff", "league.yaml", **asked)["charts"]] == ["umpire"]


def test_a_change_to_a_spreadsheet_is_noticed_and_line_ends_are_kept(ask, folder):
    (folder / "a.rules").write_bytes(b"# one\r\n")
    before = ask("stamps")
    (folder / "cards.csv").write_text("name\n")
    assert ask("stamps") != before
    ask("keep", name="a.rules", text="# one\n# two\n", stamp=before["stamps"]["a.rules"])
    assert (folder / "a.rules").read_bytes() == b"# one\r\n# two\r\n"


def test_a_draft_that_cannot_be_here_stops_nothing(ask):
    assert ask("overview", drafts={"../a.rules": "", "b.txt": ""})["faults"] == []


def test_a_game_whose_cards_have_changed_says_so(ask, folder):
    cards = (ROOT / "rules/statis-pro/cards/1985.csv").read_text().splitlines(keepends=True)
    text = "".join([cards[0], *(each for each in cards if ",SLN," in each or ",KCA," in each)])
    (folder / "cards.csv").write_text(text)
    (folder / "league.yaml").write_text("game: statis-pro\ncards: cards.csv\n")
    game = {"setup": {"away": "SLN", "home": "KCA", "seed": 3, "manage": [], "dice": "ask"}}
    seal = ask("game", "league.yaml", **game, answers=[], seal="")["seal"]
    assert "view" in asking(folder)("game", "league.yaml", **game, answers=[], seal=seal)
    (folder / "cards.csv").write_text(text.replace("Vince Coleman", "Al Other"))
    found = asking(folder)("game", "league.yaml", **game, answers=[], seal=seal)
    assert found["faults"][0]["code"] == "changed-game"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "game: replay\nlayers: [relievers, a.rules]  # ours\n\n# The end.\n",
            "game: replay\n# ours\nlayers:\n- a.rules\n- b.rules\n\n# The end.\nname: 'No'\n",
        ),
        (
            "name: x\nlayers:\n    - relievers\n    # Al's\n    - ./a\ngame: replay\n",
            "name: 'No'\nlayers:\n    # Al's\n    - ./a\n    - b.rules\ngame: replay\n",
        ),
        (
            'name: "Club #1"  # Al\'s\ngame: replay\nlayers:\n- a.rules\n',
            "# Al's\nname: 'No'\ngame: replay\nlayers:\n- a.rules\n- b.rules\n",
        ),
        (
            '{"game": "replay", "layers": ["relievers", "a.rules"]}',
            "game: replay\nlayers:\n- a.rules\n- b.rules\nname: 'No'\n",
        ),
    ],
)
def test_a_changed_league_keeps_its_other_lines(ask, folder, old, new):
    for name in "ab":
        (folder / f"{name}.rules").write_text(f"layer {name} for replay\n")
    (folder / "league.yaml").write_text(old)
    choice = {"rules": "league.yaml", "layers": ["b.rules"], "without": ["relievers"]}
    assert ask("league", choice=choice, title="No", new=False)["text"] == new
    assert ask("overview", choice=choice)["order"] == ["a", "b"]


@pytest.mark.parametrize("season", ["1955", "1985"])
def test_a_new_league_keeps_a_rule_that_is_for_one_season(ask, folder, season):
    (folder / "dry.rules").write_text(
        "layer dry for replay\n  when season is 1955\namend column_6\n  4  walk\n"
    )
    choice = {"rules": "replay", "layers": ["dry.rules"], "season": season}
    made = ask("league", choice=choice, title="Ours", new=True)
    rules = rulesdsl.load_text(made["text"], name=folder / made["name"], season=1955)
    assert rules.roll("column_6", args={"number": 4}).result == "walk"
