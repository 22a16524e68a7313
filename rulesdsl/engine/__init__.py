"""The one evaluator.

A program is compiled once to closures, which take the play in hand (a Run) and a frame of locals.
Whatever the rules do not settle comes from the run's Feed. A feed of random dice plays; the
player's own dice referee; the Explorer's feed, which replays the closures once for each way that
they can go, gives exact odds and proofs.
"""
