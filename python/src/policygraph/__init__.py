"""Record traces for policygraph, and play by a saved graph.

The wrappers for PettingZoo are in `policygraph.pettingzoo`.
"""

from policygraph._gymnasium import RecordTrace, RecordVectorTrace
from policygraph._surrogate import Surrogate

__all__ = ["RecordTrace", "RecordVectorTrace", "Surrogate"]
