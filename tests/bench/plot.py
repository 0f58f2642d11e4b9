"""The picture in docs/benchmarks.md."""

from matplotlib.figure import Figure

_PRESSBOX, _YARDSTICK = "#1f6f50", "#9aa5a0"


def draw(figures, path):
    figure = Figure(figsize=(12, 3.2), layout="constrained")
    rates, delays, memory = figure.subplots(1, 3)
    formulaic, saturday = figures["formulaic"], figures["saturday"]
    _bars(
        rates,
        "Events a second",
        {"Worker, formulaic": formulaic["per_second"], "Worker, prose": figures["prose"]["per_second"]},
        {"No-op Faust agent": formulaic["no-op"]},
    )
    _bars(
        delays,
        f"Delay, ms ({saturday['matches']} live matches)",
        {"Worker, median": saturday["worker"]["p50_ms"], "Worker, p99": saturday["worker"]["p99_ms"]},
        {"No-op agent, median": saturday["no-op"]["p50_ms"], "No-op agent, p99": saturday["no-op"]["p99_ms"]},
    )
    finished = figures["finished"]
    memory.plot([int(count) for count in finished], list(finished.values()), color=_PRESSBOX, marker="o")
    memory.set(xlabel="Matches finished", ylim=(0, 1.3 * max(finished.values())))
    memory.set_title("Worker memory, MB", loc="left")
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)


def _bars(axes, title, ours, theirs):
    both = ours | theirs
    bars = axes.barh(list(both), list(both.values()), color=[_PRESSBOX] * len(ours) + [_YARDSTICK] * len(theirs))
    axes.bar_label(bars, fmt="{:,.0f}", padding=3)
    axes.invert_yaxis()
    axes.margins(x=0.2)
    axes.set_title(title, loc="left")
