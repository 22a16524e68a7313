"""The one evaluator. `charts.CompiledChart` is the way in.

A program is compiled once to closures (`compiler`, `steps`, `expressions`). Each takes the play in
progress, a `run.Run`, and a frame of locals. Whatever the rules do not settle comes from the run's
`feeds.Feed`. A feed of random dice plays, and one of the player's own dice referees. The `explorer`
is a feed that replays the closures once for each way that they can go, which gives exact `odds` and
proofs. `plays` has what the caller gets back.

In analysis a value may be one of the `unknowns`, not decided until it is tested. `repeats` is `roll
again`, and `cards` reads a player's card.
"""
