"""The one evaluator. `charts.CompiledChart` is the way in.

A program is compiled once to closures (`compiler`, `steps`, `expressions`). Each takes the play in
progress, a `run.Run`, and a frame of locals. Whatever the rules do not settle comes from the run's
`feeds.Feed`. A feed of random dice plays, and one of the player's own dice referees. `plays` has
what the caller gets back. `repeats` is `roll again`, `cards` reads a player's card, and `recall`
keeps an argument for later rules.

The rest is analysis, which docs/analysis.md describes. A value may be one of the `unknowns`, not
decided until it is tested, and the `explorer` tries one step in every way. `stretches` cuts the
closures into stages by their `footprints`. The `walk` takes a play through a stretch by one of its
`summaries`, which a `survey` makes by merging `arrivals` and adding their `weights`. `passages` are
what is kept of merged traces, and `widths` words a refusal. `odds` is the first use of it all. In
proofs and diffs, weights are `diagrams` of the inputs.
"""
