"""Each of baseball's words as the chart book says it. The arguments arrive already in words."""

from __future__ import annotations

from collections.abc import Callable

from rulesdsl.baseball.telling import POSITIONS

Words = str | None


def _player(name: str) -> str:
    plain = f"the {name.replace('_', ' ')}"
    return POSITIONS.get(name, plain if "batter" in name else f"the runner on {name}")


def _bases(count: Words) -> str:
    return {"1": "one base", "2": "two bases", "3": "three bases"}.get(count or "", f"by {count}")


def _by(route: Words) -> str:
    if not route or route == "none":
        return ""
    if route.isdigit():
        return f", {route} unassisted"
    return f"{',' * (route[0] != '(')} {route}" if "-" in route[:3] else f", by {route}"


def _hit(kind: str, fielder: Words, runners: Words) -> str:
    field = {
        "the left fielder": "left",
        "the center fielder": "center",
        "the right fielder": "right",
    }
    where = (
        f" to {field.get(fielder or '', fielder)}"
        if fielder not in (None, "", "the fielder")
        else ""
    )
    moves = {None: "", "0": "; runners hold", "3": "; runners score"}
    return f"{'the batter gets his hit' if kind.startswith('the ') else kind}{where}" + moves.get(
        runners, f"; runners advance {_bases(runners)}"
    )


def _state(adjective: str) -> Callable[[str, bool], str]:
    return lambda who, negated: f"{who} is {'not ' * negated}{adjective}"


def _occupied(who: str, negated: bool) -> str:
    base = who.removeprefix("the runner on ")
    return (
        f"{base} is {'open' if negated else 'occupied'}"
        if base != who
        else f"there is {'no' if negated else 'a'} runner at {who}"
    )


def _fixed(text: str) -> Callable[[], str]:
    return lambda: text


_OUTS = {"0": "nobody is out", "1": "there is one out", "below 2": "there are fewer than two out"}
_RUNNERS = {
    "0": "the bases are empty",
    "1": "there is one runner on",
    "above 0": "there is a runner on base",
}
_FIXED = {
    "hold": "runners hold",
    "strikeout": "strikeout",
    "walk": "walk",
    "hit_by_pitch": "hit by the pitch",
    "balk": "balk; runners advance",
    "wild_pitch": "wild pitch",
    "passed_ball": "passed ball",
    "even_with_three_out": "this applies with three out too",
    "outs": "the number of outs",
    "side_retired": "the side is out",
    "runners_on": "the number of runners",
    "lead": "the lead runner",
    "lead_on_base": "the lead runner still on base",
    "everyone": "everyone, batter included,",
    "runners": "each runner",
    "others": "each other runner",
    "forced": "each forced runner",
    "on_base": "each man on base",
}

PHRASES: dict[str, Callable[..., str]] = {
    **{name: _fixed(text) for name, text in _FIXED.items()},
    "player": _player,
    "advance": lambda who, bases: f"{who} advances" + f" {_bases(bases)}" * (bases != "1"),
    "push": lambda who, bases: f"{who} advances {_bases(bases)}",
    "score": lambda who: f"{who} scores",
    "out": lambda who, by: f"{who} is out{_by(by)}",
    "stolen": lambda who: f"{who} steals",
    "caught": lambda who, by: f"{who} is caught stealing{_by(by)}",
    "picked_off": lambda who, by: f"{who} is picked off{_by(by)}",
    "hit": _hit,
    "error": lambda who: f"error on {who}",
    "credit": lambda mark: mark.replace("fielders", "fielder’s"),
    "place": lambda who, base: f"{who} is put on {base.removeprefix('the runner on ')}",
    "next_behind": lambda who: f"the man next behind {who}",
    "base_of": lambda who: f"the base that {who} has reached",
    "bases_gained": lambda who: f"the bases that {who} has gained",
    "behind": lambda who: f"each man behind {who}",
    "outs is": lambda number: _OUTS.get(number, f"there are {number} out"),
    "runners_on is": lambda number: _RUNNERS.get(number, f"there are {number} runners on"),
    "is occupied": _occupied,
    "is open": lambda who, negated: _occupied(who, not negated),
    "is blocked": _state("blocked by the man ahead"),
    "is out": _state("out"),
}
