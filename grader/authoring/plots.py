"""A figure as a check sees it: the data drawn, and nothing of the style."""

from typing import Any

import numpy as np
from msgspec import Struct

from grader.authoring.compare import Mismatch, wrong_type


class Curve(Struct):
    """A line, a set of markers or stems, or the top of a filled area."""

    x: np.ndarray
    y: np.ndarray
    joined: bool
    """Whether a line runs through the points."""


class Bars(Struct):
    """A series of bars or a stepped outline, from left to right."""

    left: np.ndarray
    right: np.ndarray
    height: np.ndarray
    sideways: bool
    """Whether the bars lie flat. Their left and right are then along the vertical axis."""

    @property
    def centre(self) -> np.ndarray:
        return (self.left + self.right) / 2


class Panel(Struct):
    """One axes, together with any twin. Guide lines such as axvline are left out."""

    curves: list[Curve]
    bars: list[Bars]
    twinned: bool
    xscale: str = "linear"
    yscale: str = "linear"


class Plot(Struct):
    panels: list[Panel]
    """Those that hold any data, row by row."""

    @property
    def curves(self) -> list[Curve]:
        return [curve for panel in self.panels for curve in panel.curves]

    @property
    def bars(self) -> list[Bars]:
        return [bars for panel in self.panels for bars in panel.bars]

    def __repr__(self) -> str:
        def describe(panel: Panel) -> str:
            bars = [f"{len(series.height)} bars" for series in panel.bars]
            curves = [
                f"{len(curve.x)} points" + " on a line" * curve.joined for curve in panel.curves
            ]
            return ", ".join((bars + curves)[:6])

        axes = "; ".join(map(describe, self.panels[:6]))
        return f"a figure with data on {len(self.panels)} axes" + f" ({axes})" * bool(axes)


def read_plot(data: Any) -> Plot:
    """The plot that a worker described."""

    def columns(*arrays: Any) -> np.ndarray:
        return np.array(arrays, dtype=float).reshape(len(arrays), -1)

    def curve(xs: Any, ys: Any, joined: Any) -> Curve:
        x, y = columns(xs, ys)
        return Curve(x, y, joined is True)

    def bars(left: Any, right: Any, height: Any, sideways: Any) -> Bars:
        left, right, height = columns(left, right, height)
        return Bars(left, right, height, sideways is True)

    try:
        return Plot(
            [
                Panel(
                    [curve(*series) for series in panel["curves"]],
                    [bars(*series) for series in panel["bars"]],
                    panel["twinned"] is True,
                    *map(str, panel["scales"]),
                )
                for panel in data["panels"]
            ]
        )
    except (TypeError, ValueError, LookupError):
        raise Mismatch(wrong_type("the result", data, "a matplotlib Figure")) from None
