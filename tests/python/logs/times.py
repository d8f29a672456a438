"""Dates and times as steps, and logs that a crash cut off."""

import csv
import gzip
import zlib

import pandas as pd

from .truth import Cases, save_csv, table, walk, walked

case = Cases()
ISO = "%Y-%m-%dT%H:%M:%S.%fZ"
ORDERS = {"placed": "pack", "packed": "ship", "shipped": "track", "arrived": "close"}


def shuffled(path, luck, steps, name, times):
    rows = table(steps, episode="episode", status="place", action="action")
    save_csv(path, rows.assign(**{name: times}).sample(frac=1, random_state=luck))
    return walked(steps, "status")


@case("11-iso-fractions.csv", "timestamp", "2024-12-31 23:59:58", "125ms", ISO)
@case("11-clocks-go-back.csv", "time", "2024-10-27 00:30", "7min", None)
@case("11-american-12-hour.csv", "datetime", "2023-12-28 09:00", "5h", "%m/%d/%Y %I:%M:%S %p")
@case("11-european-dots.csv", "date", "2023-11-25", "3D", "%d.%m.%Y")
@case("11-month-names.csv", "step", "2023-11-25", "9D", "%d %b %Y")
@case("11-time-of-day.csv", "time", "2024-01-01 09:59:30", "11s", "%H:%M:%S")
def times_as_steps(path, luck, name, start, interval, form):
    steps = walk(luck, ORDERS)
    times = pd.date_range(start, periods=25, freq=interval, tz="UTC")[steps.step]
    if form:
        return shuffled(path, luck, steps, name, times.strftime(form))
    # Summer time ends at 01:00 UTC, and only the offsets keep the order.
    local = [it.tz_convert("+02:00" if it.hour < 1 else "+01:00").isoformat() for it in times]
    return shuffled(path, luck, steps, name, local)


@case("11-ambiguous-day-and-month.csv")
def ambiguous(path, luck):
    steps = walk(luck, ORDERS)
    dates = [f"{1 + 2 * (it % 6):02}/{1 + it // 6:02}/2024" for it in steps.step]
    refused = {"refusal": ["day", "month"], "remedy": {"dates": "day-first"}}
    return shuffled(path, luck, steps, "date", dates) | refused


def as_csv(rows):
    return rows.to_csv(index=False, lineterminator="\n")


def as_quoted_csv(rows):
    return rows.to_csv(index=False, lineterminator="\r\n", quoting=csv.QUOTE_ALL)


def as_lines(rows):
    return rows.to_json(orient="records", lines=True)


def as_array(rows):
    return rows.to_json(orient="records", indent=2)


def unfinished_gzip(content):
    """What was flushed before the writer died: no last block, and no checksum."""
    packer = zlib.compressobj(wbits=31)
    return packer.compress(content) + packer.flush(zlib.Z_SYNC_FLUSH)


def resumed_gzip(content):
    half = len(content) // 2
    return gzip.compress(content[:half], mtime=0) + unfinished_gzip(content[half:])


@case("11-crashed.csv", as_csv, bytes)
@case("11-crashed-in-quotes.csv", as_quoted_csv, bytes)
@case("11-crashed.csv.gz", as_csv, unfinished_gzip)
@case("11-crashed.jsonl", as_lines, bytes)
@case("11-crashed-second-member.jsonl.gz", as_lines, resumed_gzip)
@case("11-crashed-array.json", as_array, bytes)
def crashed(path, luck, show, pack):
    steps = walk(luck, ORDERS)
    content = show(table(steps, episode="episode", step="step", status="place", action="action"))
    # In the middle of the last row's status.
    path.write_bytes(pack(content[: content.rindex(steps.place.iloc[-1]) + 3].encode()))
    return walked(steps[:-1], "status") | {"notes": ["cut.(off|short)|incomplete|unfinished"]}


@case("11-gzip-member-for-each-episode.csv.gz")
def appended(path, luck):
    steps = walk(luck, ORDERS)
    path.unlink(missing_ok=True)
    for at, rows in table(steps, ep="episode", status="place", action="action").groupby("ep"):
        save_csv(path, rows, mode="a", header=at == 0)
    return walked(steps, "status")
