"""The sports that `uses` can name. This is the one place where the core meets them."""

from __future__ import annotations

from rulesdsl.baseball.vocabulary import BASEBALL
from rulesdsl.engine.run import Run
from rulesdsl.vocabulary import Hints, Vocabulary

VOCABULARIES = {BASEBALL.name: BASEBALL}

# For rules with no `uses`. In format 1 those too may name baseball's idle results, and an imported
# grid of safe rolls has the result `out`.
NO_SPORT = Vocabulary(
    "",
    Run,
    idle_results=BASEBALL.idle_results,
    hints=Hints(
        offers=BASEBALL.name, headline=BASEBALL.hints.headline, implied=BASEBALL.hints.implied
    ),
)
