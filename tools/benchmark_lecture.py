"""Time the lecture command, and weigh its folder: `python -m tools.benchmark_lecture`."""

import sys
import tempfile
import time
from pathlib import Path

import c45teach as c45
from tests.website.lecturing import OPTIONS, TABLES, built

MOST_SECONDS = 30
MOST_MEGABYTES = 5


def measured(table: Path, options: list[str]) -> tuple[float, float]:
    """The seconds that the whole command takes, and the megabytes that it writes."""
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        built(Path(scratch), table, *options)
        seconds = time.perf_counter() - start
        megabytes = sum(file.stat().st_size for file in Path(scratch).iterdir()) / 1e6
    print(f"{table.name:16} {seconds:5.1f} s {megabytes:5.1f} MB", flush=True)
    return seconds, megabytes


if __name__ == "__main__":
    results = [measured(TABLES / f"{name}.csv", OPTIONS[name]) for name in OPTIONS]
    with tempfile.TemporaryDirectory() as folder:
        longest = Path(folder, "penguins.csv")
        c45.datasets.penguins().sample(200, random_state=1).to_csv(longest, index=False)
        measured(longest, ["--target", "species"])
    if any(seconds > MOST_SECONDS or size > MOST_MEGABYTES for seconds, size in results):
        sys.exit(f"A small table took over {MOST_SECONDS} s, or {MOST_MEGABYTES} MB.")
