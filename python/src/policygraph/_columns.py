"""Names the columns of features, so that the trace reader takes them all for the state.

The reader guesses each column's role from its name. These lists mirror src/traces/names.rs.
"""

import re
from collections.abc import Collection

OUTCOME = ("action", "reward", "terminated", "truncated")
PREFIX = "obs_"

# Not every trace has a column for these roles, so the reader could give them to a feature.
OPTIONAL_ROLES = {
    "run": re.compile("run(id)?|env(id|index|idx|num|rank)?|vectorindex|seed"),
    "agent": re.compile("agent(id|name|index)?|player(id)?"),
}
NEVER_STATE = re.compile(
    r"""
    reward
    | (act|actions?|action(taken|name|id|index|idx)) [0-9\[\]]*
    | terminateds? | terminations? | terminals? | isterminal | dones? | isdone
    | truncateds? | truncations? | timeouts?
    | unnamed:.* | index | idx | id | rowid | rownumber | \#
    | timestamp | datetime | date | walltime | logprob | logp | actionlogp | actionprob
    | return | episodereturn | totalreward | cumulativereward | advantage | actionmask.*
    | acts | episodestarts? | islast | notdones? | unrollid | indexlevel0 | rtg
    | (shaped|sparse|dense|episode|total|cumulative|mean|step|next|final)? (rew(ard)?|return)s? \d*
    | (
        (action|policy)?logits? | (action|sample)?logprob(s|ability)? | logpi | (action)?probs
        | actiondistinputs | action(mean|std) | qval(ue)?s? | (chosenaction|action|state)values?
        | value(estimate|preds?|targets?) | vf?preds? | advantages? | tderror | stateout
      ) \d*
    """,
    re.VERBOSE,
)
NEXT_MARKER = re.compile("next|new|after|prime|'")


def roles_at_risk(features: Collection[str]) -> list[str]:
    """The roles that the reader would give to a feature, unless they get a placeholder column."""
    names = [_normalize(feature) for feature in features]
    return [role for role, usual in OPTIONAL_ROLES.items() if any(map(usual.fullmatch, names))]


def column_names(features: Collection[str]) -> dict[str, str]:
    """Each feature's column: its own name, with a prefix if the reader would misread that."""
    own = ["episode", "step", "agent", *roles_at_risk(features), *OUTCOME]
    columns = {feature: feature.strip() for feature in features}
    is_stable = False
    # A new name can make another feature look like its next value, so it takes several passes.
    while not is_stable:
        is_stable = True
        for feature in sorted(features):
            others = [*own, *(columns[it] for it in features if it != feature)]
            while _is_misread(columns[feature], others):
                columns[feature] = PREFIX + columns[feature]
                is_stable = False
    return columns


def _is_misread(name: str, others: list[str]) -> bool:
    if not name or name in others or NEVER_STATE.fullmatch(_normalize(name)):
        return True
    present, markers = NEXT_MARKER.subn("", _normalize(name), count=1)
    return markers > 0 and present in map(_normalize, others)


def _normalize(name: str) -> str:
    return re.sub(r"[\s_.-]", "", name).lower()
