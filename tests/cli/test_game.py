"""`rulesdsl game`: the telling of a game, and its box score."""


def test_the_first_inning_and_the_visitors_box_score(transcript, snapshot):
    parts = transcript("game statis-pro SLN KCA --seed 1").split("\n\n")
    # The last five parts are the line score, and the batting and pitching of each team.
    snapshot("\n\n".join([*parts[:3], "...", *parts[-5:-2]]) + "\n", "snapshots/game.txt")
