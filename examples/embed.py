"""Play two charts in a row from Python, after looking at the odds."""

import rulesdsl

rules = rulesdsl.load("statis-pro")
state = {
    "batter": {"name": "Ward", "sac": "BB"},
    "first": {"name": "Cole", "sp": "A"},
    "C": {"arm": "TB"},
}

outcomes = rules.odds("steal_second", state)
print("Chance of an out:", sum(each.probability for each in outcomes if each.state["outs"]))

for chart, roll in (("steal_second", 24), ("sacrifice", 41)):
    play = rules.roll(chart, state, dice=[roll])
    print(play.text, play.picture)
    state = play.state
