"""What a site's web worker calls, once it has unpacked the league."""

from __future__ import annotations

import json
from collections.abc import Callable

from rulesdsl.workspace.folder import site_folder
from rulesdsl.workspace.screens.bench import Progress, Workbench


def answering(folder: str) -> Callable[[str, str, Progress], str]:
    bench = Workbench(site_folder(folder))
    return lambda question, body, progress: json.dumps(
        bench.reply(question, json.loads(body), progress)
    )
