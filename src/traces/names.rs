//! The usual names of columns.

use super::Role;

/// A name without its letter case, spaces and punctuation: `Episode ID` is `episodeid`.
pub fn loose(name: &str) -> String {
    let is_kept = |symbol: &char| !symbol.is_whitespace() && !"_-.".contains(*symbol);
    name.chars().filter(is_kept).flat_map(char::to_lowercase).collect()
}

/// Loose names, the likeliest first.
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

/// The terse names of `s, a, r` logs. Elsewhere they may well be states.
pub fn terse(role: Role) -> Option<&'static str> {
    match role {
        Role::Action => Some("a"),
        Role::Reward => Some("r"),
        _ => None,
    }
}

pub fn is_action(loose: &str) -> bool {
    usual(Role::Action).any(|name| name == loose)
}

/// `action_0`
pub fn is_part_of_action(loose: &str) -> bool {
    is_action(loose.trim_end_matches(|it: char| it.is_ascii_digit() || "[]".contains(it)))
}

/// What pandas, R and people call a row's number.
pub fn is_index(loose: &str) -> bool {
    loose.starts_with("unnamed:")
        || ["index", "idx", "id", "rowid", "rownumber", "#"].contains(&loose)
}

/// What a logger adds, and the agent did not see.
pub fn is_bookkeeping(loose: &str) -> bool {
    const NAMES: &str = "timestamp datetime date walltime logprob logp actionlogp actionprob \
                         return episodereturn totalreward cumulativereward advantage";
    const ENDS: [Role; 2] = [Role::Terminated, Role::Truncated];
    NAMES.split(' ').chain(ENDS.into_iter().flat_map(usual)).any(|name| name == loose)
        || loose.starts_with("actionmask")
}

/// The loose name of the column whose next value this would hold.
pub fn before(loose: &str) -> Option<&str> {
    let prefixed = ["next", "new"].iter().find_map(|prefix| loose.strip_prefix(prefix));
    prefixed.or_else(|| ["next", "'"].iter().find_map(|suffix| loose.strip_suffix(suffix)))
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
