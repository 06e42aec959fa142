"""Reads the JSON that limbwise_bench writes."""

import json
import statistics
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FORMAT = "1"
MAX_BYTES = 64 << 20


class BadResults(Exception):
    pass


@dataclass(frozen=True)
class Timing:
    nanoseconds: float
    cycles: float
    ratios: dict[str, float]  # each peer's time over limbwise's

    def fastest_peer(self) -> tuple[str, float] | None:
        return min(self.ratios.items(), key=lambda item: item[1], default=None)


@dataclass(frozen=True)
class Run:
    file: str
    cpu: str
    compiler: str
    flags: str
    engine: str
    date: str
    emulated: bool
    measures: dict[str, str]  # latency or throughput, for every row that ran
    timings: dict[str, Timing]  # none if the CPU is emulated
    failures: dict[str, str]


def text_in(record: dict[str, Any], key: str, place: str) -> str:
    value = record.get(key)
    if not isinstance(value, str):
        raise BadResults(f'damaged: {place} has no text for "{key}"')
    return value.encode(errors="replace").decode()


def median_of(repetitions: list[dict[str, Any]], key: str, row: str) -> float:
    values: list[Any] = [record.get(key) for record in repetitions]
    for value in values:
        if type(value) not in (int, float) or not 1e-9 < value < 1e18:
            raise BadResults(
                f'damaged: "{key}" of the row {row!r} is {value!r}, and not a positive number of a likely size'
            )
    return float(statistics.median(values))


def timing_of(row: str, repetitions: list[dict[str, Any]]) -> Timing:
    ratios = {key[3:]: median_of(repetitions, key, row) for key in repetitions[0] if key.startswith("vs_")}
    return Timing(median_of(repetitions, "ns_each", row), median_of(repetitions, "cycles_each", row), ratios)


def parse(file: Path) -> object:
    with file.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadResults(f"larger than {MAX_BYTES >> 20} MiB, which is the limit")
    if not data.strip():
        raise BadResults("the file is empty")
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise BadResults(f"not JSON, or cut short: {error}") from error


def run_of(file: Path, document: object) -> Run:
    parts = document if isinstance(document, dict) else {}
    context = parts.get("context")
    if not isinstance(context, dict) or "limbwise_format" not in context:
        raise BadResults('not written by limbwise_bench: it has no "context" with a "limbwise_format"')
    if str(context["limbwise_format"]) != FORMAT:
        raise BadResults(f"its format is {context['limbwise_format']!r}, and this limbwise reads {FORMAT}")
    records = parts.get("benchmarks")
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise BadResults('damaged: "benchmarks" is not a list of rows')

    rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
    failures = {}
    for number, record in enumerate(records, 1):
        row = text_in(record, "run_name", f"row {number}")
        if record.get("error_occurred"):
            failures[row] = text_in(record, "error_message", f"row {number}")
        elif not row.startswith("fma_timing/") and record.get("aggregate_name", "median") == "median":
            rows[row].append(record)
    if not rows and not failures:
        raise BadResults("it has no timed rows")

    cpu, compiler, flags, engine, date, emulated = (
        text_in(context, key, "the context") for key in ("cpu", "compiler", "flags", "default", "date", "emulated")
    )
    measures = {row: text_in(found[0], "label", f"the row {row!r}") for row, found in rows.items()}
    timed = [row for row in rows if emulated == "no" and row not in failures]
    timings = {row: timing_of(row, rows[row]) for row in timed}
    return Run(str(file), cpu, compiler, flags, engine, date, emulated != "no", measures, timings, failures)


def read(file: Path) -> Run:
    try:
        return run_of(file, parse(file))
    except OSError as error:
        raise BadResults(f"{file}: {error.strerror}") from error
    except BadResults as error:
        raise BadResults(f"{file}: {error}") from error
