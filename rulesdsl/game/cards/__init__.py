"""Cards made from a real season. `make_cards` is the way in.

`lahman` reads the season, and `depth` picks each team's players. `batters`, `pitchers` and
`fielders` fill in the `card_set`, rounding rates to `faces`. `fitting` then corrects them by a
trial season.
"""
