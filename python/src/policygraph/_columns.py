"""Names the columns of features, so that the trace reader takes them all for the state."""

from collections.abc import Collection

from policygraph import _native


def column_names(features: Collection[str]) -> dict[str, str]:
    """Each feature's column: its own name, with a prefix if the reader would misread that."""
    return dict(zip(features, _native.column_names(list(features)), strict=True))
