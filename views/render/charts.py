"""Small charts as inline SVG. They need no script and no style sheet, and all their text is escaped."""

import math
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape

from whydx.views.document import Chart

# Okabe and Ito's colours, which people with any common colour blindness tell apart; less the faint yellow.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
# Series differ in shape too, for a grey printer. Each is a path round the current point.
_MARKS = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.6-3.6h7.2v7.2h-7.2z",
    "m0-5l4.6 8.4h-9.2z",
    "m0-5l5 5-5 5-5-5z",
    "m0 5l4.6-8.4h-9.2z",
)
_DASHES = ("none", "6 3", "2 2", "8 2 2 2")
_INK, _MUTED, _GRID = "#1c2733", "#526070", "#dde3e9"
_WIDTH = 480
_LETTER = 7.0  # a generous mean width of a letter, since text cannot be measured here
_LINE = 16
_PANELS = 15

Scale = Callable[[float], float]
Span = tuple[float, float]


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[tuple[float, float]]
    line: bool = False
    notes: Sequence[str] = ()
    """One for each point, shown when the pointer rests on it."""
    marks: bool = True
    """Without them, the series is a curve, which its dashes tell from the others."""


@dataclass(frozen=True)
class Axis:
    label: str
    span: Span | None = None
    """What it must cover, if more than the data."""
    share: bool = False
    """Its values run from 0 to 1, and are written as percentages."""
    whole: bool = False
    """Its ticks are whole numbers."""


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    text: str = ""
    """How the value reads, if not as a plain number."""


def nice_ticks(low: float, high: float, whole: bool = False, steps: int = 6) -> list[float]:
    """Up to about so many steps of 1, 2 or 5 times a power of ten that cover the span."""
    if high - low <= 1e-9 * max(abs(low), abs(high), 1e-9):
        low, high = (low - abs(low) / 2, high + abs(high) / 2) if low else (0, 1)
    rough = max((high - low) / steps, 1 if whole else 0)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough * (1 - 1e-9))
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [float(f"{count * step:.12g}") for count in range(first, max(last, first + 1) + 1)]


def xy_chart(
    caption: str,
    series: Sequence[Series],
    x: Axis,
    y: Axis,
    *,
    marked: tuple[float, str] | None = None,
    diagonal: bool = False,
    decimal_mark: str = ".",
) -> Chart:
    """Points or lines. `marked` is an x value with its label; `diagonal` draws the line where y equals x.

    Points that are not finite are left out. There is a legend unless a single series has no name.
    """
    left, right, top, bottom = box = 62, _WIDTH - 20, 24, 264
    parts = _plot(series, x, y, box, 6, decimal_mark, marked, diagonal)
    parts += _axis_labels(x, y, (left + right) / 2, top, bottom)
    legend, height = _legend(series, left, bottom + 52)
    return _chart(caption, [*parts, *legend], height)


def panel_charts(
    caption: str,
    panels: Mapping[str, Sequence[Series]],
    x: Axis,
    y: Axis,
    *,
    diagonal: bool = False,
    decimal_mark: str = ".",
) -> list[Chart]:
    """A small plot under each name, for more diagnoses than colours can tell apart. A chart fits a sheet.

    The plots share their x axis. Each has the same series in the same order.
    """
    across = [point[0] for series in panels.values() for one in series for point in one.points]
    x = replace(x, span=(min([*across, *(x.span or ())]), max([*across, *(x.span or ())]))) if across else x
    names, charts = list(panels), []
    for start in range(0, len(names), _PANELS):
        some, parts, bottom = names[start : start + _PANELS], [], 0
        for number, name in enumerate(some):
            left, top = 62 + number % 3 * 147, 40 + number // 3 * 150
            bottom, title = top + 82, textwrap.wrap(name, 20, max_lines=2, placeholder="…")
            for above, line in enumerate(reversed(title)):
                parts.append(_text(left + 46, top - 10 - 14 * above, line, "middle"))
            box = left, left + 100, top, bottom
            parts += _plot(panels[name], x, y, box, 2, decimal_mark, None, diagonal)
        parts += _axis_labels(x, y, _WIDTH / 2 + 20, 40, bottom)
        legend, height = _legend(panels[names[0]], 62, bottom + 52)
        charts.append(_chart(caption, [*parts, *legend], height))
    return charts


def _plot(
    series: Sequence[Series],
    x: Axis,
    y: Axis,
    box: tuple[int, int, int, int],
    steps: int,
    decimal_mark: str,
    marked: tuple[float, str] | None,
    diagonal: bool,
) -> list[str]:
    left, right, top, bottom = box
    points = [point for one in series for point in one.points if _finite(point)]
    x_ticks = _ticks(x, [point[0] for point in points] + ([marked[0]] if marked else []), steps)
    y_ticks = _ticks(y, [point[1] for point in points], steps)
    across, up = _scale(x_ticks, left, right), _scale(y_ticks, bottom, top)
    parts = []
    for tick in x_ticks:
        parts.append(_rule(across(tick), top, across(tick), bottom, _GRID))
        parts.append(_text(across(tick), bottom + 18, _tick(tick, x.share, decimal_mark), "middle", _MUTED))
    for tick in y_ticks:
        parts.append(_rule(left, up(tick), right, up(tick), _GRID))
        parts.append(_text(left - 5, up(tick) + 4, _tick(tick, y.share, decimal_mark), "end", _MUTED))
    low, high = max(x_ticks[0], y_ticks[0]), min(x_ticks[-1], y_ticks[-1])
    if diagonal and low < high:
        parts.append(_rule(across(low), up(low), across(high), up(high), _MUTED, dashed=True))
    if marked:
        at = across(marked[0])
        parts.append(_rule(at, top, at, bottom, _INK, dashed=True))
        parts.append(_text(at, top - 8, marked[1], "end" if at > _WIDTH / 2 else "start"))
    for number, one in enumerate(series):
        parts.extend(_drawn(one, number, across, up))
    return parts


def _axis_labels(x: Axis, y: Axis, middle: float, top: float, bottom: float) -> list[str]:
    upright = _text(-(top + bottom) / 2, 14, y.label, "middle")
    return [_text(middle, bottom + 40, x.label, "middle"), f'<g transform="rotate(-90)">{upright}</g>']


def bar_chart(
    caption: str, bars: Sequence[Bar], *, sides: tuple[str, str] | None = None, decimal_mark: str = "."
) -> Chart:
    """Horizontal bars from a zero line, each with its value. `sides` names the positive and the negative."""
    bars = [bar for bar in bars if math.isfinite(bar.value)]
    labels = [textwrap.wrap(bar.label, 68, max_lines=3, placeholder=" …") or [""] for bar in bars]
    texts = [bar.text or _tick(float(f"{bar.value:.3g}"), False, decimal_mark) for bar in bars]
    longest = max((len(bar.label) for bar in bars), default=0)
    beside = longest <= 24  # longer labels stand above their bars
    margin = longest * _LETTER + 8 if beside else 0
    room = min(max(map(len, texts), default=0), 16) * _LETTER + 10
    low, high = min([0, *(bar.value for bar in bars)]), max([0, *(bar.value for bar in bars)])
    across = _scale([low, high if high > low else 1], margin + (room if low < 0 else 1), _WIDTH - room)
    parts, top = [], 2.0
    for bar, label, text in zip(bars, labels, texts, strict=True):
        height = 26 if beside else 28 + len(label) * _LINE
        middle, end, negative = top + height - 13, across(bar.value), bar.value < 0
        parts += [_text(0, top + 17 + number * _LINE, line) for number, line in enumerate(label)]
        parts.append(
            f'<rect x="{min(end, across(0)):.1f}" y="{middle - 8:.1f}" width="{abs(end - across(0)):.1f}" '
            f'height="16" fill="{PALETTE[negative]}"><title>{_plain(f"{bar.label}: {text}")}</title></rect>'
        )
        parts.append(_text(end + (-6 if negative else 6), middle + 4, text, "end" if negative else "start"))
        top += height
        parts.append(_rule(0, top, _WIDTH, top, _GRID))
        parts.append(_rule(across(0), middle - 11, across(0), middle + 11, _INK))
    legend, bottom = _legend([Series(side, ()) for side in sides or ()], 0, top + 6, square=True)
    return _chart(caption, [*parts, *legend], bottom)


def _drawn(series: Series, number: int, across: Scale, up: Scale) -> Iterator[str]:
    colour, mark = PALETTE[number % len(PALETTE)], _MARKS[number % len(_MARKS)]
    places = {i: f"{across(p[0]):.1f} {up(p[1]):.1f}" for i, p in enumerate(series.points) if _finite(p)}
    if series.line and places:
        yield f'<path d="M{"L".join(places.values())}" {_pen(series, number)}/>'
        if len(places) > 30 or not series.marks:
            return
    yield f'<g fill="{colour}" fill-opacity="{1 if series.line else 0.8}" stroke="#fff" stroke-width="0.6">'
    for index, place in places.items():
        note = f"<title>{_plain(series.notes[index])}</title>" if series.notes else ""
        yield f'<path d="M{place}{mark}">{note}</path>'
    yield "</g>"


def _pen(series: Series, number: int) -> str:
    colour, dashes = PALETTE[number % len(PALETTE)], _DASHES[0 if series.marks else number % len(_DASHES)]
    return f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'


def _legend(
    series: Sequence[Series], left: float, top: float, square: bool = False
) -> tuple[list[str], float]:
    """Its parts, in as many rows as they need, and where it ends."""
    parts, x, y = [], left, top + 16
    for number, one in enumerate(series):
        if not one.name:
            continue
        name = one.name if len(one.name) <= 50 else f"{one.name[:49]}…"
        width = len(name) * _LETTER + 42
        if x > left and x + width > _WIDTH:
            x, y = left, y + 20
        colour, mark = PALETTE[number % len(PALETTE)], _MARKS[1 if square else number % len(_MARKS)]
        if one.marks:
            parts.append(f'<path d="M{x + 14:.1f} {y - 4:.1f}{mark}" fill="{colour}"/>')
        else:
            parts.append(f'<path d="M{x:.1f} {y - 4:.1f}h20" {_pen(one, number)}/>')
        parts.append(_text(x + 25, y, name))
        x += width
    return parts, y + 8 if parts else top


def _chart(caption: str, parts: Sequence[str], height: float) -> Chart:
    return Chart(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height:.0f}" width="{_WIDTH}" '
        f'role="img" font-family="system-ui, sans-serif" font-size="13"><title>{_plain(caption)}</title>'
        f"{''.join(parts)}</svg>",
        caption,
    )


def _finite(point: tuple[float, float]) -> bool:
    return all(map(math.isfinite, point))


def _ticks(axis: Axis, values: Sequence[float], steps: int) -> list[float]:
    covered = [*values, *(axis.span or ())]
    return nice_ticks(min(covered, default=0), max(covered, default=1), axis.whole, steps)


def _scale(ticks: Sequence[float], start: float, end: float) -> Scale:
    return lambda value: start + (value - ticks[0]) / (ticks[-1] - ticks[0]) * (end - start)


def _tick(value: float, share: bool, decimal_mark: str) -> str:
    return (f"{value * 100:zg}%" if share else f"{value:zg}").replace(".", decimal_mark)


def _rule(x1: float, y1: float, x2: float, y2: float, colour: str, dashed: bool = False) -> str:
    dashes = ' stroke-dasharray="5 4"' if dashed else ""
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{colour}"{dashes}/>'


def _text(x: float, y: float, text: str, anchor: str = "start", colour: str = _INK) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{_plain(text)}</text>'


def _plain(text: str) -> str:
    return escape("".join(letter if letter.isprintable() else " " for letter in text))
