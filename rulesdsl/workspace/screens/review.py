"""What a file does to the rules that are chosen: to the odds, and to whole games."""

from __future__ import annotations

from rulesdsl import limits
from rulesdsl.analysis.pairs import Pair
from rulesdsl.errors import RulesError
from rulesdsl.files import has_suffix
from rulesdsl.loading.assembly import assemble
from rulesdsl.loading.library import MANIFESTS
from rulesdsl.loading.ruleset import RuleSet, linked
from rulesdsl.wording import series
from rulesdsl.workspace.diff_report import told
from rulesdsl.workspace.screens.request import Json, Request

# The command line's `--seed 1` gives the same figures.
_SEED = 1


def _pair(request: Request) -> Pair:
    """The rules chosen, without the file and with it; or before and after its `fresh` drafts.

    A proposal that changes the league's own files names the choice that comes `before` it.
    """
    name = request["name"]
    path, is_league = request.folder.path(name), has_suffix(name, *MANIFESTS)
    layers = [] if is_league else request.library.document(path).layers
    game = next((each.header.game.text for each in layers if each.header.game), None)
    if before := request.body.get("before"):
        old = request.but(choice=before, drafts={}).rules
        if old.game == request.rules.game:
            return Pair(f"{old.title}, as it is now", old, request.rules)
    if game and game != request["game"]:
        request = request.but(choice={"rules": game})
    request = request.with_file(name) if game else request.but(choice={"rules": name})
    after = request.rules
    if request["fresh"]:
        saved = {key: text for key, text in request.drafts.items() if key not in request["fresh"]}
        return Pair(
            f"{after.title}, since {name} was saved", request.but(drafts=saved).rules, after
        )
    if is_league:
        return request.workspace.without_and_with(name, None)
    if not game:
        message = f"{name} has charts of its own, and changes no others"
        raise RulesError.of("arguments", message, "choose it or tick it under League to play them")
    choice, on = linked(after).assembly.choice, linked(after).assembly.on
    own = [each for each in choice.offered if each.header.span.source.path == path]
    names = {each.name for each in own}
    for other in (each for each in on if each not in own):
        if names & {word.text for word in other.term("needs")}:
            message = f"{other.name} needs this file, so these rules cannot be played without it"
            raise RulesError.of("arguments", message, f"untick {other.name} under League")
    # What the file needs is on for both sides, so that the difference is its own.
    needed = [e for e in on if e not in (*own, *choice.layers) and not e.term("when season is")]
    before = choice._replace(
        layers=tuple(e for e in on if e in needed or (e in choice.layers and e not in own)),
        offered=tuple(each for each in choice.offered if each not in own),
    )
    others = [each.name for each in on if each not in own]
    about = [after.title, after.season, others and f"with {series(others, most=6)}"]
    return Pair(" ".join(str(each) for each in about if each), RuleSet(assemble(before)), after)


def diff(request: Request) -> Json:
    pair = _pair(request)
    found = told(pair, whole=request["whole"])
    return {
        "title": pair.title,
        "edits": [each._asdict() for each in found.edits],
        "charts": [
            each._asdict() | {"title": linked(pair.after).program.bodies[each.chart].title}
            for each in found.charts
        ],
        "notes": found.verdict + found.closing + found.left_out,
    }


def worth(request: Request) -> Json:
    from rulesdsl.strategy import worth as measuring
    from rulesdsl.workspace.strategy_report import worth_method, worth_rows, worth_sentence

    pair = _pair(request)
    found = measuring.worth(pair.before, pair.after, seed=_SEED, progress=request.progress)
    return {
        "verdict": worth_sentence(found),
        "rows": worth_rows(found),
        "note": worth_method(found),
    }


def rates(request: Request) -> Json:
    """The rates that clearly change come first, and are counted."""
    from rulesdsl.game.simulation import compare_games
    from rulesdsl.workspace.games_report import effect_rows, method

    pair, games = _pair(request), min(request["games"], limits.REQUEST_GAMES)
    played = compare_games(pair.before, pair.after, games, seed=_SEED, progress=request.progress)
    heading, *rows = effect_rows(played)
    clear = [row[:-1] for row in rows if not row[-1]]
    rest = [row[:-1] for row in rows if row[-1]]
    return {"heading": heading[:-1], "clear": clear, "rest": rest, "note": method(played)}
