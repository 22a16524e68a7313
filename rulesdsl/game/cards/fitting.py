"""What a trial season shows to be off."""

from __future__ import annotations

from collections import Counter

from rulesdsl.game.cards.card_set import CardSet, Tilt


def tilt_for(card_set: CardSet, played: Counter[str]) -> Tilt:
    """A replayed game has more plate appearances than a real one, and scores in its own way.

    The first is put right, as are the batting average and home runs. For the second, hits, walks
    and errors are leaned on together, within the method's bounds.
    """
    fit, games, real = card_set.method["fit"], played["games"], card_set.batting
    worth = fit["runs_from"]
    turns = (card_set.turns / card_set.games) / ((played["pa"] - played["sacrifices"]) / games)
    # Where home runs are rare the trial's count is mostly luck, so it is blended with `turns`.
    wanted, doubt = real["HR"] / card_set.games * games, fit["home_run_doubt"]
    home_runs = (wanted + doubt * turns) / (played["home_runs"] + doubt)
    average = (real["H"] / real["AB"]) / (played["hits"] / played["ab"])
    gained = (average - 1) * played["hits"] * worth["hits"]
    gained += (turns - 1) * played["walks"] * worth["walks"]
    gained += (home_runs - 1) * played["home_runs"] * worth["home_run_over_single"]
    short = real["R"] / card_set.games - (played["runs"] + gained) / games
    counts = {"hits": played["hits"], "walks": played["walks"], "errors": played["error"]}
    reach = sum(fit["most"][each] * worth[each] * count for each, count in counts.items()) / games
    lean = max(-1, min(1, short / reach))
    hits, walks, errors = (1 + lean * fit["most"][each] for each in counts)
    return Tilt(turns, home_runs, hits * average, walks, errors)
