"""Writes the rows so far as results.csv and REPORT.md."""

import csv
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from itertools import groupby
from pathlib import Path
from statistics import geometric_mean

from peers.kinds import CORE, FURTHER
from peers.measure import Row
from peers.sections import SECTIONS

type Columns = dict[str, Callable[[Row], str]]

OUR_COLUMNS: Columns = {
    "model": lambda row: row.case,
    "states": lambda row: f"{row.states:,}",
    "transitions": lambda row: f"{row.transitions:,}",
    "warm (s)": lambda row: _figure(row.warm_seconds),
    "first (s)": lambda row: _figure(row.first_seconds),
    "command (s)": lambda row: _figure(row.command_seconds),
}
PEER_COLUMNS: Columns = {
    "best peer": lambda row: row.peer,
    "peer (s)": lambda row: _figure(row.peer_seconds) + _mark(row),
    "ratio": lambda row: _figure(row.ratio) + (" **loss**" if row.ratio and row.ratio < 1 else ""),
}
CHECK_COLUMNS: Columns = {
    "error": lambda row: "" if row.error is None else f"{row.error:.0e}",
    "answer": lambda row: row.verdict,
}


@dataclass
class Report:
    folder: Path
    conditions: dict[str, str]
    rows: list[Row] = field(default_factory=list)

    def add(self, row: Row) -> None:
        """Writes both files at once, so that an interrupted run keeps what it measured."""
        self.rows.append(row)
        self.folder.mkdir(parents=True, exist_ok=True)
        record = asdict(row) | self.conditions
        with (self.folder / "results.csv").open("a", encoding="utf-8", newline="") as out:
            table = csv.DictWriter(out, record)
            if len(self.rows) == 1:
                table.writeheader()
            table.writerow(record)
        (self.folder / "REPORT.md").write_text(self.markdown(), encoding="utf-8")

    def markdown(self) -> str:
        lines = ["# Sweepspot beside its peers", "", *(f"- {name}: {fact}" for name, fact in self.conditions.items())]
        for section, members in groupby(self.rows, lambda row: row.section):
            rows = list(members)
            lines += ["", f"## {SECTIONS[section].title}", "", *_table(rows), *_notes(rows)]
        return "\n".join(lines) + "\n"


def progress(row: Row) -> str:
    ours = f"{_figure(row.warm_seconds)} s (first {_figure(row.first_seconds)})" if row.warm_seconds else ""
    theirs = f"{row.peer}: {_figure(row.peer_seconds)} s{_mark(row)}" if row.peer else ""
    ratio = f"{_figure(row.ratio)}x" if row.ratio else ""
    return f"{row.section:16}{row.case:23}{ours:28}{theirs:44}{ratio:8}{row.verdict}"


def _table(rows: list[Row]) -> list[str]:
    columns = OUR_COLUMNS | (PEER_COLUMNS if any(row.peer for row in rows) else {}) | CHECK_COLUMNS
    body = [[cell(row).replace("|", r"\|") for cell in columns.values()] for row in rows]
    return [f"| {' | '.join(cells)} |" for cells in [list(columns), ["---"] * len(columns), *body]]


def _notes(rows: list[Row]) -> list[str]:
    groups = {"all": rows}
    if any(row.case in FURTHER for row in rows) and any(row.case in CORE for row in rows):
        groups["core kinds"] = [row for row in rows if row.case in CORE]
        groups["further kinds"] = [row for row in rows if row.case in FURTHER]
    notes = []
    for name, members in groups.items():
        if ratios := [row.ratio for row in members if row.ratio]:
            notes.append(
                f"- Ratios, {name} ({len(ratios)} of {len(members)} rows): "
                f"geometric mean {_figure(geometric_mean(ratios))}, lowest {_figure(min(ratios))}."
            )
    notes += [f"- {row.case}: {row.peer_settings}." for row in rows if row.peer_settings]
    return ["", *notes] if notes else []


def _mark(row: Row) -> str:
    return " (stored)" if row.peer_reused else ""


def _figure(number: float | None) -> str:
    if number is None:
        return ""
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"
