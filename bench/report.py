#!/usr/bin/env python3
"""Writes one Markdown page of tables and charts from the results of limbwise_bench."""

import argparse
import hashlib
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from results import BadResults, Run, read

try:
    from charts import charts
except ModuleNotFoundError as missing:
    sys.exit(f"limbwise: {missing.name} is missing. Install bench/requirements.txt with pip")

MOST_RUNS = 10


def plain(text: str) -> str:
    """Markdown that shows the text as it is, on one line."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    # An underscore within a word, and a colon in a time or before a space, mean nothing there.
    special = r"[\\`*\[\]<>|&~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?![\d ])|(?<=www)\."
    return re.sub(special, lambda found: f"&#{ord(found[0])};", printable)


def table(head: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(map(plain, cells))} |" for cells in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def outcome(run: Run, row: str) -> str:
    if row in run.failures:
        return f"FAILED: {run.failures[row]}"
    if row not in run.timings:
        return "ran (emulated)" if row in run.measures else ""
    timing = run.timings[row]
    ratios = "".join(
        f", {ratio:.2f} vs {peer}" for peer, ratio in sorted(timing.ratios.items(), key=lambda item: item[1])
    )
    return f"{timing.nanoseconds:,.1f} ns, {timing.cycles:,.0f} cycles{ratios}"


def files_of(runs: list[Run]) -> dict[str, bytes]:
    """The page comes last, after the charts that it names."""
    named = {f"{number}. {run.cpu}, {run.compiler}": run for number, run in enumerate(runs, 1)}
    facts = [
        [
            str(number),
            run.cpu + (" (emulated)" if run.emulated else ""),
            run.compiler,
            run.flags,
            run.engine,
            run.date,
            run.file,
        ]
        for number, run in enumerate(runs, 1)
    ]
    parts = [
        "# limbwise benchmarks",
        table(["Run", "CPU", "Compiler", "Flags", "Default engine", "Date", "File"], facts),
        "Times are for each result. A ratio is the peer's time over limbwise's. Emulated runs show no times.",
    ]
    files = {}
    for chart in charts(named):
        # Named by its contents, so that no page ever shows another's chart.
        name = f"chart-{hashlib.sha256(chart.png).hexdigest()[:8]}.png"
        files[name] = chart.png
        parts += [f"## {plain(chart.title)}", f"![A bar chart]({name})"]

    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for run in runs:
        for row in (*run.failures, *run.measures):
            group = groups[row.split("/")[0]]
            group[row] = run.measures.get(row) or group.get(row, "")
    for title, rows in groups.items():
        cells = ([row, measure, *(outcome(run, row) for run in runs)] for row, measure in rows.items())
        parts += [f"## {plain(title)}", table(["Row", "Measure", *named], cells)]
    return files | {"report.md": ("\n\n".join(parts) + "\n").encode()}


def write(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as draft:
        for name, data in files.items():
            Path(draft, name).write_bytes(data)
        for name in files:
            Path(draft, name).replace(folder / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help=f"at most {MOST_RUNS} JSON files")
    parser.add_argument("-o", "--output", type=Path, default=Path("build/report"), help="a folder (%(default)s)")
    options = parser.parse_args()
    if len(options.results) > MOST_RUNS:
        parser.error(f"{len(options.results)} results are too many to compare. Name at most {MOST_RUNS}")
    try:
        write(options.output, files_of([read(file) for file in options.results]))
    except BadResults as error:
        sys.exit(f"limbwise: {error}")
    except OSError as error:
        sys.exit(f"limbwise: cannot write to {options.output}: {error.strerror}")
    print(options.output / "report.md")


if __name__ == "__main__":
    main()
