"""Bar charts that compare peers, runs and representations."""

import io
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import matplotlib
from matplotlib.figure import Figure
from results import Run

MOST_BARS = 120
# What a user gets without choosing anything, alone and in a full batch.
HEADLINE = re.compile(
    r"[^/]+/multiply(_base)?/default/(1|64)|Ed25519/(from_seed|sign|verify)/default/(1|64)x64"
    r"|field/[^/]+/(single/multiply|chain/64)|modulus/2048/pow/default/(1|8)|curve/[^/]+/(ladder/automatic/|ladder_batch/|multiply/)default/\d+"
)
CHOICE = re.compile(r"(?:field|curve)/([^/]+)/(representation|ladder)/([^/]+)/default(?:/1)?")

# A value for each bar's name, for each run's name.
Series = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Chart:
    title: str
    png: bytes


def shortened(text: str) -> str:
    return textwrap.fill(text if len(text) <= 120 else text[:119] + "…", 60)


def draw(title: str, axis: str, series: Series, mark: float | None = None) -> Chart:
    names = list(dict.fromkeys(name for values in series.values() for name in values))
    names = names[: max(1, MOST_BARS // len(series))]
    with matplotlib.rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}):
        height = 1.4 + 0.3 * len(series) + len(names) * (0.08 + 0.2 * len(series))
        figure = Figure(figsize=(9, height), layout="constrained")
        axes = figure.subplots()
        width = 0.8 / len(series)
        for index, (run, values) in enumerate(series.items()):
            shown = {place + (index + 0.5) * width - 0.4: values[n] for place, n in enumerate(names) if n in values}
            bars = axes.barh(list(shown), list(shown.values()), width, label=shortened(run))
            axes.bar_label(bars, fmt=lambda x: f"{x:.0f}" if x >= 100 else f"{x:.2f}", padding=3, fontsize=8)
        if mark is not None:
            axes.axvline(mark, color="black", linewidth=0.8)
        axes.set_yticks(range(len(names)), [shortened(name) for name in names])
        axes.set(xlabel=axis, ylim=(len(names) - 0.5, -0.5), xmargin=0.08)
        figure.suptitle(shortened(title))
        figure.legend(loc="outside lower center", frameon=False)
        png = io.BytesIO()
        figure.savefig(png, format="png", dpi=100, metadata={"Software": None})
    return Chart(title, png.getvalue())


def against_peers(runs: dict[str, Run]) -> Iterator[Chart]:
    series: Series = defaultdict(dict)
    for name, run in runs.items():
        for row, timing in run.timings.items():
            if HEADLINE.fullmatch(row) and (peer := timing.fastest_peer()):
                series[name][f"{row.replace('/default', '')}, {peer[0]}"] = peer[1]
    if series:
        yield draw(
            "Against the fastest peer that was found",
            "The peer's time over limbwise's: longer is faster",
            series,
            mark=1,
        )


def between_runs(runs: dict[str, Run]) -> Iterator[Chart]:
    timed = {name: run.timings for name, run in runs.items() if run.timings}
    first = next(iter(timed.values()), {})
    rows = [row for row in first if sum(row in timings for timings in timed.values()) > 1]
    rows = [row for row in rows if HEADLINE.fullmatch(row)] or rows
    series = {
        name: {row: first[row].nanoseconds / timings[row].nanoseconds for row in rows if row in timings}
        for name, timings in timed.items()
    }
    if rows:
        yield draw("CPUs and compilers", "The first run's time over this one's: longer is faster", series, mark=1)


def between_choices(runs: dict[str, Run]) -> Iterator[Chart]:
    contests: dict[str, Series] = defaultdict(lambda: defaultdict(dict))
    for name, run in runs.items():
        for row, timing in run.timings.items():
            if found := CHOICE.fullmatch(row):
                contests[f"{found[2].capitalize()}s for {found[1]}"][name][found[3]] = timing.nanoseconds
    for title, series in contests.items():
        yield draw(title, "Nanoseconds for each result: shorter is faster", series)


def charts(runs: dict[str, Run]) -> list[Chart]:
    return [*against_peers(runs), *between_runs(runs), *between_choices(runs)]
