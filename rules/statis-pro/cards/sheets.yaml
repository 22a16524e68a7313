# How players' own sheets of cards and decks are read. docs/cards.md describes each part.

# Other headings for a rating, a column such as `position`, a card's result, or a deck's dice.
# A cell such as 20-9 fills two columns whose names are joined by a dash.
headings:
  position: [Field, Pos]
  type: [CHT, Chart]
  pb: [PBR, PB rating]
  hand: [Throw, Throws]
  starts-relieves: [S-R, S/R]
  e: [Error, Errors, Err]
  HBP: [HPB]
  K: [SO]
  W: [BB]
  pb_draw: [PB, PB number]
  d88: [Random, Random number, RN]
  cd_fielder: [CD]

# Other ways to write a value. One that stands for "" is a blank.
values:
  sr: {"0": ""}
  rr: {"0": ""}
  e: {E0: 0, E1: 1, E2: 2, E3: 3, E4: 4, E5: 5, E6: 6, E7: 7, E8: 8, E9: 9, E10: 10}
  hand: {Left: L, Right: R}
  bats: {Left: L, Right: R, Switch: S, Both: S, B: S}
  position: {SP: P, RP: P, OF: LF/CF/RF}

# For a rating that a sheet has no column for, and for a fielder out of his position. These are
# ordinary figures for 1985; the batting card is the one that most of its pitchers have.
stand_ins:
  everyone: {e: 3, cd: 0, arm: TB, throw: T3}
  pitchers:
    type: P
    obr: E
    sp: E
    sac: DD
    hit_run: 0
    bd: 0
    batting: 1B7 11-12, 1B8 13, 1B9 14, 2B7 15, 2B9 16, HR 17, K 18-56, Out 57-88

# A rating that a sheet has no column for, told from the first of these others that gives it.
follows:
  bats:
    type: {LN: L, LP: L, SN: S, SP: S, RN: R, RP: R}
    hand: {L: L, R: R}

# The rating without which a pitcher is not picked to start, or to relieve.
needed: {starts: sr, relieves: rr}

# The ratings that a managed game shows beside each man.
shown:
  batter: [type, obr, sp, sac, hit_run]
  runners: [obr, sp]
  P: [hand, pb, sr, rr]
  C: [arm]
  fielders: [e, cd, arm, throw]
