"""The data drawn in a matplotlib Figure, whichever call drew it.

Each panel becomes a dict of plain data, with the fields of `grader.authoring.plots.Panel`.
"""

import io
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

Series = list[Any]


def figure_data(figure: Any, on_figure: Callable[[Any], None] | None = None) -> Any:
    """The panels in reading order. What is not a Figure comes back as it is."""
    module = sys.modules.get("matplotlib.figure")
    if module is None or not isinstance(figure, module.Figure):
        return figure
    panels: dict[tuple[float, float], dict[str, Any]] = {}
    for axes in figure.axes:
        if not axes.get_visible() or axes.get_label() == "<colorbar>":
            continue
        curves, bars = list(_curves(axes)), list(_bars(axes))
        if curves or bars:
            # Twin axes share a place, and so a panel.
            scales = [axes.get_xscale(), axes.get_yscale()]
            panel = panels.setdefault(_place(axes), {"curves": [], "bars": [], "scales": scales})
            panel["twinned"] = "twinned" in panel
            panel["curves"] += curves
            panel["bars"] += bars
    if on_figure:
        on_figure(figure)
    return {"panels": [panels[place] for place in sorted(panels)]}


def close_figures() -> None:
    """Or `plt.plot` would draw on what an earlier call, or a trial in the module, left open."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def picture_of(figure: Any) -> bytes:
    """The figure as a PNG of modest size. One that cannot be drawn still has its data."""
    picture = io.BytesIO()
    try:
        figure.savefig(picture, format="png", dpi=min(90, 900 / max(figure.get_size_inches())))
    except Exception:
        return b""
    return picture.getvalue()


def _place(axes: Any) -> tuple[float, float]:
    """On the whole figure, although the axes may belong to a subfigure."""
    home = axes.figure
    box = axes.get_position(original=True).transformed(home.transSubfigure - home.transFigure)
    return -round(box.y1, 2), round(box.x0, 2)


def _curves(axes: Any) -> Iterator[Series]:
    from matplotlib.collections import LineCollection, PathCollection

    for line in axes.lines:
        # Guide lines such as axvline are placed on the frame, not among the data.
        if line.get_visible() and line.get_transform().contains_branch(axes.transData):
            yield _curve(line.get_xydata(), line.get_linestyle() != "None")
    for collection in filter(lambda artist: artist.get_visible(), axes.collections):
        if isinstance(collection, PathCollection):
            yield _curve(collection.get_offsets(), False)
        elif isinstance(collection, LineCollection):
            segments = collection.get_segments()
            if len(segments) > 1 and all(len(s) == 2 and s[0, 0] == s[1, 0] for s in segments):
                yield _curve([stem[1] for stem in segments], False)
            else:
                yield from (_curve(segment, True) for segment in _chained(segments))
    for stairs in _stairs(axes):
        if not stairs.get_fill():
            values, edges, _ = stairs.get_data()
            yield _curve(np.column_stack([(edges[:-1] + edges[1:]) / 2, values]), True)
    for outline in _outlines(axes):
        if _steps(outline) is None:
            yield _curve(_upper_edge(outline), True)


def _curve(points: Any, joined: bool) -> Series:
    table: np.ndarray = np.ma.filled(np.ma.asarray(points, dtype=float), np.nan)
    return [*table.reshape(-1, 2).T, joined]


def _chained(segments: list[np.ndarray]) -> list[np.ndarray]:
    """Segments that continue each other are one line, as in a line of changing colour."""
    if len(segments) > 1 and all(
        len(a) and len(b) and (a[-1] == b[0]).all() for a, b in zip(segments, segments[1:])
    ):
        return [np.vstack([segments[0], *(segment[1:] for segment in segments[1:])])]
    return segments


def _bars(axes: Any) -> Iterator[Series]:
    from matplotlib.container import BarContainer
    from matplotlib.patches import Rectangle

    groups = [group for group in axes.containers if isinstance(group, BarContainer)]
    grouped = {id(bar) for group in groups for bar in group}
    loose = [p for p in axes.patches if isinstance(p, Rectangle) and id(p) not in grouped]
    loose = [p for p in loose if p.get_data_transform().contains_branch(axes.transData)]
    # Bars drawn one at a time are one series.
    loose += [group[0] for group in groups if len(group) == 1]
    for group in [*(group for group in groups if len(group) > 1), loose]:
        boxes = np.array([bar.get_bbox().bounds for bar in group if bar.get_visible()], float)
        if len(boxes):
            sideways = getattr(group, "orientation", None) == "horizontal"
            start, _, width, height = boxes.T[[1, 0, 3, 2]] if sideways else boxes.T
            yield _series(start, start + width, height, sideways)
    for stairs in _stairs(axes):
        values, edges, _ = stairs.get_data()
        yield _series(edges[:-1], edges[1:], values, stairs.orientation == "horizontal")
    stepped = [line.get_path().vertices for line in axes.lines if line.get_drawstyle() != "default"]
    for outline in [*_outlines(axes), *stepped]:
        if (steps := _steps(outline)) is not None:
            yield steps


def _stairs(axes: Any) -> list[Any]:
    from matplotlib.patches import StepPatch

    return [p for p in axes.patches if isinstance(p, StepPatch) and p.get_visible()]


def _series(left: Any, right: Any, height: Any, sideways: bool = False) -> Series:
    left, right = np.minimum(left, right), np.maximum(left, right)
    order = np.argsort(left, kind="stable")
    return [*(np.asarray(x, dtype=float)[order] for x in (left, right, height)), sideways]


def _outlines(axes: Any) -> Iterator[np.ndarray]:
    """The corners of polygons: step histograms and filled areas."""
    from matplotlib.collections import PolyCollection
    from matplotlib.patches import Polygon

    for patch in axes.patches:
        in_data = patch.get_data_transform().contains_branch(axes.transData)
        if isinstance(patch, Polygon) and patch.get_visible() and in_data:
            yield patch.get_xy()
    for collection in axes.collections:
        in_data = collection.get_transform().contains_branch(axes.transData)
        if isinstance(collection, PolyCollection) and collection.get_visible() and in_data:
            yield from (np.asarray(path.vertices) for path in collection.get_paths())


def _steps(outline: np.ndarray) -> Series | None:
    """The bars under an outline that only runs level or upright, else None."""
    x, y = np.asarray(outline, dtype=float).reshape(-1, 2).T
    level = np.diff(x) != 0
    if level.sum() < 2 or (np.diff(y)[level] != 0).any():
        return None
    edges = np.unique(x)
    heights = np.full(len(edges) - 1, -np.inf)
    for a, b, height in zip(x[:-1][level], x[1:][level], y[:-1][level]):
        first, last = np.searchsorted(edges, sorted((a, b)))
        heights[first:last] = np.maximum(heights[first:last], height)
    return _series(edges[:-1], edges[1:], heights)


def _upper_edge(outline: np.ndarray) -> np.ndarray:
    x, at = np.unique(outline[:, 0], return_inverse=True)
    y = np.full(len(x), -np.inf)
    np.maximum.at(y, at, outline[:, 1])
    return np.column_stack([x, y])
