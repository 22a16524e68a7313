# How `rulesdsl cards` turns a season's statistics into cards. The same numbers serve every year:
# whatever depends on the era is worked out from the season itself. docs/games.md has the method.
leagues: [AL, NL, FL]

# Average play added to each man's record, so that a handful of at bats makes no freak card.
padding: {plate_appearances: 15, batters_faced: 40, games_in_field: 20}

# Players with less than this get no card, unless a position would be left empty.
least: {plate_appearances: 10, outs_pitched: 9}

# Plate appearances a game for the first place in the order, and the drop to each next place.
turns: {first: 4.7, drop: 0.11}
# The place in the order for each regular, from the best hitter down. The fastest man leads off.
order: [3, 4, 5, 2, 6, 7, 8, 9]

# Where hits go, by the side that the batter hits from. Each list is infield, left, center, right.
singles: {R: [12, 38, 28, 22], L: [12, 22, 28, 38], S: [12, 30, 28, 30]}
doubles: {R: [50, 22, 28], L: [28, 22, 50], S: [39, 22, 39]}

# Ratings by a season's count: the first whose number he reaches.
sp: {A: 30, B: 20, C: 10, D: 1, E: 0}
sac: {AA: 8, BB: 5, CC: 2, DD: 0}
bd: {2: 30, 1: 25, 0: 0}
power: 15
# By outfield assists in 162 games.
throw: {T5: 15, T4: 10, T3: 5, T2: 0}
season_games: 162
# By strikeout faces on his card, and by the share of steals that a catcher stops.
hit_run: {0: 3, 1: 1, 2: 0}
arm: {TA: 0.4, TB: 0.3, TC: 0}
# For catchers in seasons with no record of steals against them.
unknown_arm: TB

# Ratings by rank within the season, best first: each has this share of the playing time.
pb: {2-9: 4, 2-8: 14, 2-7: 42, 2-6: 30, 2-5: 10}  # by earned run average
obr: {A: 20, B: 20, C: 20, D: 20, E: 20}  # by runs for each time on base
cd: {2: 10, 1: 20, 0: 70}  # by putouts and assists a game, within the position

# SR is this many times the ERA, plus hits and walks for each start. RR is a share of SR.
# A manager lets a starter use about `used` of it.
stamina: {era: 2, relief: 0.5, innings_in_a_start: 6, used: 0.9}

# The share of plate appearances that have a runner on base, when a wild pitch can happen.
men_on: 0.45
# The share of a position's errors that E ratings account for. The steal and bunt charts make more.
errors: 0.85

# The cards are tried once over this many games. Then hits, walks and errors are leaned on together,
# by at most these shares, toward the real runs a game. `runs_from` is what one more of each is worth.
fit:
  games: 4000
  home_run_doubt: 150
  most: {hits: 0.016, walks: 0.06, errors: 0.25}
  runs_from: {hits: 0.8, walks: 0.6, errors: 0.6, home_run_over_single: 0.95}
