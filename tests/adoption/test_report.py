import html
import json
import sys

import pytest
from conftest import ROOT, attempt, run
from markdown_it import MarkdownIt

REPORT = [sys.executable, ROOT / "bench/report.py"]
ROW = "Curve25519/multiply/default/1"


def results(name=ROW, times=(100.0,), **context):
    facts = {"cpu": "A", "compiler": "GNU 12", "flags": "-O2", "default": "avx2/fma", "date": "2027", "emulated": "no"}
    row = {"run_name": name, "label": "latency", "cycles_each": 300.0, "vs_peer": 1.5}
    rows = [row | {"ns_each": time} for time in times]
    return json.dumps({"context": {"limbwise_format": "1"} | facts | context, "benchmarks": rows}).encode()


def report(folder, *contents):
    names = [f"{number}.json" for number in range(len(contents))]
    for name, content in zip(names, contents, strict=True):
        (folder / name).write_bytes(content)
    run(*REPORT, "-o", "out", *names, cwd=folder)
    return (folder / "out/report.md").read_text()


def test_runs_stand_side_by_side_with_their_medians(tmp_path):
    page = report(tmp_path, results(times=(90.0, 100.0, 500.0)), results(times=(2000.0,), cpu="B"))
    assert f"| {ROW} | latency | 100.0 ns, 300 cycles, 1.50 vs peer | 2,000.0 ns, 300 cycles, 1.50 vs peer |" in page
    assert len(list(tmp_path.glob("out/*.png"))) == 2


def test_an_emulated_run_shows_no_time(tmp_path):
    page = report(tmp_path, results(emulated="yes"))
    assert "A (emulated)" in page and f"| {ROW} | latency | ran (emulated) |" in page
    assert " ns" not in page and not list(tmp_path.glob("out/*.png"))


def test_names_stay_text(tmp_path):
    text = r"<b>|*x* _y_ `z` [a](b) $\frac$ &amp; ~~c~~ www.d.example http:e"
    page = report(tmp_path, results(f"field/{text}/representation/{text}/default", cpu=f"{text}\n# f"))
    shown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(page)
    assert f"<td>{html.escape(text)} # f</td>" in shown
    assert f"<h2>Representations for {html.escape(text)}</h2>" in shown


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    assert report(tmp_path, results().decode().replace(", ", ",\r\n").encode(encoding)) == report(tmp_path, results())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b" \n", "the file is empty"),
        (results()[:-9], "cut short"),
        (b"\x89PNG", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "not written by limbwise_bench"),
        (b'{"context": {}, "benchmarks": []}', "not written by limbwise_bench"),
        (results(limbwise_format="2"), "its format is '2'"),
        (results(times=()), "no timed rows"),
        (results(times=("fast",)), "not a positive number"),
        (results(times=(float("nan"),)), "not a positive number"),
        (results(cpu=None), 'no text for "cpu"'),
    ],
    ids=range(12),
)
def test_a_bad_file_is_named_and_nothing_is_written(tmp_path, content, cause):
    (tmp_path / "good.json").write_bytes(results())
    if content is not None:
        (tmp_path / "bad.json").write_bytes(content)
    done = attempt(*REPORT, "-o", "out", "good.json", "bad.json", cwd=tmp_path)
    assert done.returncode == 1 and done.stdout.startswith("limbwise: bad.json: ") and cause in done.stdout
    assert not (tmp_path / "out").exists()
