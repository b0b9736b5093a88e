"""The comparison's rows, their targets, and how they are printed."""

import math
from dataclasses import dataclass

HEADING = "| Workload | WarpLens | Floor | Peer | Must | Goal |\n" + "| --- " * 6 + "|"


@dataclass(frozen=True)
class Peer:
    name: str
    value: float


@dataclass(frozen=True)
class Target:
    wording: str
    limit: float


@dataclass
class Row:
    """A value is in milliseconds unless it has a unit. Less is better."""

    name: str
    value: float
    unit: str = ""
    floor: float | None = None
    peer: Peer | None = None
    must: Target | None = None
    goal: Target | None = None

    @property
    def is_wrong(self) -> bool:
        return math.isnan(self.value)

    def aim_at(self, must: float, goal: float | None = None) -> "Row":
        self.must = Target(f"{must:g}", must)
        self.goal = None if goal is None else Target(f"{goal:g}", goal)
        return self


def multiple(factor: float, of: Peer) -> Target:
    return Target(of.name if factor == 1 else f"{factor:g} × {of.name}", factor * of.value)


def faster(factor: float, than: Peer) -> Target:
    return Target(than.name if factor == 1 else f"{than.name} ÷ {factor:g}", than.value / factor)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def verdict(value: float, target: Target | None) -> str:
    if target is None:
        return ""
    return f"{target.wording}: {'met' if value <= target.limit else '**missed**'}"


def markdown(row: Row) -> str:
    cells = [
        f"`{row.name}`",
        "**wrong answer**" if row.is_wrong else f"{figure(row.value)} {row.unit}".strip(),
        figure(row.floor) if row.floor else "",
        f"{row.peer.name} {figure(row.peer.value)}" if row.peer else "",
        verdict(row.value, row.must),
        verdict(row.value, row.goal),
    ]
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)
