"""What `corners.py` is to time, and the figures that come of it."""

from typing import NamedTuple

from measuring import Clock


class Plan(NamedTuple):
    """What to time, and how thoroughly."""

    clock: Clock
    only: str
    """A part of the names of the features to time."""
    is_filtered: bool = False
    """Whether each query reads only the largest input of its text."""
    is_python_only: bool = False
    queries_a_band: int = 20
    cold_runs: int = 3
    sentences: int = 20_000
    """How many are saved in each format, for the readers."""
    exports_large_models: bool = True

    def quick(self) -> "Plan":
        """Return the plan with fewer queries, and no exports of large models."""
        return self._replace(
            queries_a_band=5, cold_runs=1, sentences=5000, exports_large_models=False
        )


class Figure(NamedTuple):
    """A measurement, with the most that it should be, or if it is a rate the least."""

    value: float
    target: float | None = None
    is_rate: bool = False

    @property
    def gap(self) -> float:
        """Above 1 is a miss; without a target, 0."""
        if self.target is None:
            return 0
        return self.target / self.value if self.is_rate else self.value / self.target

    def __str__(self) -> str:
        number = f"{self.value:,.0f}" if self.is_rate else f"{self.value:.1f}"
        return number + ("!" if self.gap > 1 else " ")


class Row(NamedTuple):
    """A feature's figures, by the headings of their columns."""

    feature: str
    figures: dict[str, Figure]

    @property
    def gap(self) -> float:
        """The worst of its figures' gaps."""
        return max(figure.gap for figure in self.figures.values())
