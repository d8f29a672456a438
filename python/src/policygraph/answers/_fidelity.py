"""How faithful a graph is to its agent."""

from policygraph._records import Record
from policygraph.answers._graph import Entropy


class Interval(Record):
    """The ends of a 95% interval."""

    low: float
    high: float


class Returns(Interval):
    mean: float
    sd: float


class Fidelity(Record):
    """`kept` is (surrogate - random) / (original - random), in mean return. It is None where the
    agent cannot be told from random play.
    """

    original: Returns
    surrogate: Returns
    random: Returns | None
    kept: float | None
    kept_interval: Interval | None
    transferred_learning: float | None
    transferred_learning_interval: Interval | None
    comparable: bool
    deviation_ratio: float | None
    unseen: float
    agreement: float
    log_loss: float
    entropy: Entropy
    strategy: str
    episodes: int
    seed: int

    @property
    def text(self) -> str:
        episodes = "1 fresh episode" if self.episodes == 1 else f"{self.episodes:,} fresh episodes"
        scores = (
            f"On {episodes} the {self.strategy} surrogate scores "
            f"{self.surrogate.mean:,.4g} and the agent {self.original.mean:,.4g}"
        )
        if self.kept is not None and self.kept_interval:
            low, high = self.kept_interval.low, self.kept_interval.high
            scores += f", so it keeps {self.kept:z.0%} ({low:z.0%} to {high:z.0%}) of the lead"
            scores += " over random play"
        elif self.random:
            scores += f", which cannot be told from random play's {self.random.mean:,.4g}"
        agreement = "over 99%" if 0.99 < self.agreement < 1 else f"{self.agreement:.0%}"
        return f"{scores}. The graph predicts {agreement} of the agent's decisions."
