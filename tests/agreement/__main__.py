"""A long run: `python -m agreement GAMES [FIRST_SEED]`. It prints disagreements and counts."""

import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir

from agreement.verdicts import Disagreement, try_seed


def try_seeds(seeds):
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["RULESDSL_CACHE"] = os.path.join(folder, ".cache")
        for seed in seeds:
            try:
                counts += try_seed(seed)
            except Exception as error:
                kind = error.args[0] if isinstance(error, Disagreement) else "crash"
                counts[f"DISAGREEMENT: {kind}"] += 1
                print(f"seed {seed}: {error!r:.700}", flush=True)
    return counts


if __name__ == "__main__":
    games, first = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    seeds = range(first, first + games)
    with ProcessPoolExecutor() as pool:
        batches = (seeds[start : start + 25] for start in range(0, games, 25))
        total = sum(pool.map(try_seeds, batches), Counter())
    for name, count in sorted(total.items()):
        print(f"{count:>12,}  {name}")
    sys.exit(any(name.startswith("DISAGREEMENT") for name in total))
