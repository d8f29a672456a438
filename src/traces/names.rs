//! The usual names of columns. The Python recorder mirrors them in `_columns.py`.

use super::Role;

/// A name without its letter case, spaces and punctuation: `Episode ID` is `episodeid`.
pub fn normalize(name: &str) -> String {
    let is_kept = |symbol: &char| !symbol.is_whitespace() && !"_-.".contains(*symbol);
    name.chars().filter(is_kept).flat_map(char::to_lowercase).collect()
}

/// A role's normalized names, the likeliest first.
pub fn usual(role: Role) -> impl Iterator<Item = &'static str> {
    let names = match role {
        Role::Action => {
            "action actions act actiontaken chosenaction actionname actionid actionindex \
             actionidx decision choice move"
        }
        Role::Episode => {
            "episode episodeid episodes episodeindex episodeidx episodenumber episodenum episodeno \
             episode# ep epid eps epsid trajectory trajectoryid traj trajid rollout rolloutid game \
             gameid trial trialid session sessionid"
        }
        Role::Step => {
            "step timestep t stepid stepindex stepidx stepnumber stepnum stepno step# episodestep \
             steps timesteps tick frame frameindex globalstep"
        }
        Role::Run => "run runid env envid envindex envidx seed",
        Role::Agent => "agent agentid agentname agentindex player playerid",
        Role::Reward => "reward rewards rew",
        Role::Terminated => {
            "terminated terminateds termination terminations terminal terminals isterminal done \
             dones isdone"
        }
        Role::Truncated => "truncated truncateds truncation truncations timeout timeouts",
        Role::Count => "count counts n count(*) countstar() frequency freq",
    };
    names.split(' ')
}

/// A role's name in `s, a, r` logs. In other logs such a column may well be part of the state.
pub fn abbreviation(role: Role) -> Option<&'static str> {
    match role {
        Role::Action => Some("a"),
        Role::Reward => Some("r"),
        _ => None,
    }
}

pub fn is_action(name: &str) -> bool {
    let normalized = normalize(name);
    usual(Role::Action).any(|name| name == normalized)
}

/// One dimension of an action, such as `action_0`.
pub fn is_part_of_action(normalized: &str) -> bool {
    is_action(normalized.trim_end_matches(|it: char| it.is_ascii_digit() || "[]".contains(it)))
}

/// What pandas, R and people call a row's number.
pub fn is_index(normalized: &str) -> bool {
    normalized.starts_with("unnamed:")
        || ["index", "idx", "id", "rowid", "rownumber", "#"].contains(&normalized)
}

/// Columns that a logger adds, and the agent did not observe.
pub fn is_bookkeeping(normalized: &str) -> bool {
    const NAMES: &str = "timestamp datetime date walltime logprob logp actionlogp actionprob \
                         return episodereturn totalreward cumulativereward advantage";
    const ENDS: [Role; 2] = [Role::Terminated, Role::Truncated];
    NAMES.split(' ').chain(ENDS.into_iter().flat_map(usual)).any(|name| name == normalized)
        || normalized.starts_with("actionmask")
}

/// The normalized name of the column whose next value this would hold.
pub fn without_next(normalized: &str) -> Option<&str> {
    let prefixed = ["next", "new"].iter().find_map(|prefix| normalized.strip_prefix(prefix));
    prefixed.or_else(|| ["next", "'"].iter().find_map(|suffix| normalized.strip_suffix(suffix)))
}

/// `pole angle` for `pole_angle`. A name that is more than words keeps its underscores.
pub fn in_words(name: &str) -> String {
    /// Every value's label repeats the title.
    const LONGEST_TITLE: usize = 100;
    if let Some((cut, _)) = name.char_indices().nth(LONGEST_TITLE) {
        return format!("{}…", in_words(&name[..cut]));
    }
    let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphanumeric);
    if name.split('_').all(is_word) { name.replace('_', " ") } else { name.into() }
}
