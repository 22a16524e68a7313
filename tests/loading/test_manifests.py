"""How a manifest, a folder or a file leads to its rules."""

import rulesdsl


def test_a_manifests_paths_are_relative_to_it(write):
    write("league/house/mine.rules", "layer mine for replay\nreplace relief_limit = 1\n")
    write(
        "league/league.yaml", "game: replay\nseason: 1927\nlayers: [relievers, house\\mine.rules]"
    )
    for target in ("league/league.yaml", "league"):
        rules = rulesdsl.load(target)
        on = [name for name, layer in rules.layers.items() if layer.on]
        assert (rules.season, on) == ("1927(1)", ["old-seasons", "relievers", "mine"])
    assert rulesdsl.load("league", season=1985).season == "1985"


def test_a_game_of_ones_own(write):
    write("hockey/game.rules", "game hockey\ndice puck = d4\n")
    write(
        "hockey/shots.rules", "chart shot\n  roll puck\n    1  result goal\n    2-4  result save\n"
    )
    write("wide.rules", "layer wide for hockey\namend shot\n  2  result goal\n")
    for target, result in (
        ("hockey", "save"),
        ("hockey/shots.rules", "save"),
        ("wide.rules", "goal"),
    ):
        assert rulesdsl.load(target).roll(dice=[2]).result == result
    assert rulesdsl.check(["."]) == []
