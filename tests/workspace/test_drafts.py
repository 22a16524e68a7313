"""A draft gives the answers that its file would once saved, and is never written by itself."""

import pytest

from rulesdsl import RulesError
from rulesdsl.workspace.folder import ConfinedFolder
from rulesdsl.workspace.workspace import Workspace

GAME = "game hockey\nchart shot\n  roll d4\n    1  result goal\n    2-4  result save\n"
WIDE = "layer wide for hockey\namend shot\n  2  result goal\n"
TEST = 'test "half"\n  play shot\n  expect chance 1/2 that result is goal\n'
# What is on disk, the drafts over it, and the name to ask about.
FOLDERS = {
    "an edited file": ({"a.rules": "nonsense"}, {"a.rules": GAME + TEST}, "a.rules"),
    "a new house rule": ({"game.rules": GAME}, {"wide.rules": WIDE + TEST}, "wide.rules"),
    "a new part of a game": (
        {"game.rules": GAME + "chart rush\n  tip\n"},
        {"tip.rules": "rule tip\n  result tip\n"},
        "game.rules",
    ),
    "a new manifest and layer": (
        {"hockey.rules": GAME},
        {"a.yaml": "game: hockey.rules\nlayers: [wide.rules]\n", "wide.rules": WIDE + TEST},
        "a.yaml",
    ),
    "a fault": ({}, {"a.rules": GAME.replace("2-4", "3-4") + "# “é”\n"}, "a.rules"),
}


def answers(workspace, name):
    try:
        rules = workspace.load(name)
        odds = {chart: rules.odds(chart) for chart in rules.charts}
    except RulesError as error:
        odds = error.diagnostics
    return odds, workspace.check([name]), workspace.run_tests([name]), sorted(workspace.files())


@pytest.mark.parametrize("confined", [False, True])
@pytest.mark.parametrize("case", FOLDERS)
def test_a_draft_answers_as_its_saved_file_does(write, tmp_path, case, confined):
    saved, drafts, name = FOLDERS[case]
    for each in saved.items():
        write(*each)
    workspace = Workspace(ConfinedFolder(str(tmp_path))) if confined else Workspace()
    unsaved = answers(workspace.with_drafts(drafts), name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == saved
    for each in drafts.items():
        write(*each)
    assert unsaved == answers(workspace, name)


def test_no_answer_is_stale(write):
    workspace = Workspace()
    for word in ("one", "two"):
        write("a.rules", f"chart c\n  result {word}\n")
        assert workspace.load("a.rules").roll().result == word


def test_a_save_needs_the_stamp_of_what_is_there(write, tmp_path):
    workspace = Workspace(ConfinedFolder(str(tmp_path)))
    first = workspace.save("a.rules", "# one\n", None)
    assert workspace.open("a.rules") == ("# one\n", first.stamp)
    write("a.rules", "# theirs\n")
    with pytest.raises(RulesError, match="changed on disk"):
        workspace.save("a.rules", "# two\n", first.stamp)
    assert (tmp_path / "a.rules").read_text() == "# theirs\n"


def test_a_league_is_not_saved_while_its_rules_are_drafts(write, tmp_path):
    write("hockey.rules", GAME)
    workspace = Workspace(ConfinedFolder(str(tmp_path))).with_drafts({"wide.rules": WIDE})
    with pytest.raises(RulesError, match=r"wide\.rules has text that is not saved"):
        workspace.save_league(workspace.load("wide.rules"), "Pond")
    assert not (tmp_path / "pond.yaml").exists()
