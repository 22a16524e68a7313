"""Real players for a single play: a team at bat, and one in the field."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rulesdsl.baseball.diamond import FIELDERS, MEN
from rulesdsl.engine.run import State, unshared
from rulesdsl.loading.card_files import own_cards
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.workspace.screens.request import Json, Request

if TYPE_CHECKING:
    from rulesdsl.game.teams import Ratings, Team


def has_cards(rules: RuleSet) -> bool:
    choice = linked(rules).assembly.choice
    return bool(linked(rules).program.people and (choice.cards or own_cards(choice.game)))


def teams_of(request: Request) -> Mapping[str, Team]:
    from rulesdsl.game.teams import read_teams

    return read_teams(request.rules).teams


def players(request: Request) -> Json:
    """Each team's players, as what he is called and where he plays."""
    from rulesdsl.game.teams import LISTED

    return {
        name: [[man[LISTED].called, man[LISTED].position] for man in team.players]
        for name, team in sorted(teams_of(request).items())
    }


class Cast:
    """A state names a player, and holds only the ratings in which he differs from his card. Where
    it names nobody, the regulars play, and the batter is the one who is `up` in their order."""

    def __init__(self, teams: Sequence[Team], up: int) -> None:
        from rulesdsl.game.teams import LISTED

        self.names = [each.name for each in teams]
        self._cards = [
            {
                man[LISTED].called: {k: v for k, v in man.items() if k != LISTED}
                | {"name": man[LISTED].called}
                for man in team.players
            }
            for team in teams
        ]

        def regular(team: Team, at: str) -> Ratings:
            column = "starts" if at == "P" else "plays"
            return max(team.by_position[at], key=lambda man: man[LISTED].numbers.get(column, 0))

        order = [regular(teams[0], at)[LISTED] for at in FIELDERS[1:]]
        order.sort(key=lambda each: each.numbers.get("order", 0))
        self._usual = {who: order[(up - n) % len(order)].called for n, who in enumerate(MEN)}
        self._usual |= {at: regular(teams[1], at)[LISTED].called for at in FIELDERS}

    def _card(self, who: str, name: object) -> Ratings:
        cards = self._cards[who not in MEN]
        return cards.get(str(name)) or cards[self._usual[who]]

    def filled(self, state: State) -> State:
        state = unshared(state)
        for who in self._usual:
            if (given := state.get(who)) is not None or who not in MEN[1:]:
                card = self._card(who, (given or {}).get("name"))
                state[who] = card | (given or {}) | {"name": card["name"]}
        return state

    def thinned(self, state: State) -> State:
        state = unshared(state)
        for who in (each for each in self._usual if state.get(each)):
            card = self._card(who, state[who].get("name"))
            state[who] = {k: v for k, v in state[who].items() if k == "name" or card.get(k) != v}
        return state


def cast_for(request: Request, reads_cards: bool) -> Cast | None:
    """A play that reads cards means nothing without real ones, so it gets the first two teams."""
    chosen = request["teams"]
    if not (has_cards(request.rules) and (chosen or reads_cards)):
        return None
    teams = teams_of(request)
    first = (sorted(teams) * 2)[:2]
    names = [
        own if own in teams else other for own, other in zip(chosen or first, first, strict=True)
    ]
    return Cast([teams[each] for each in names], request["up"])
