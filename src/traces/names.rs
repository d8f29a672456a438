//! What a column's name suggests.

use super::Role;

const OBSERVATION: &str = "obs observation observations state states s o";
const PREVIOUS: &str = "prev previous last lag lagged past prior";
const REWARD: &str = "reward rewards rew rews return returns";

/// A name without its letter case, spaces and punctuation: `Episode ID` is `episodeid`.
pub fn normalize(name: &str) -> String {
    let is_kept = |symbol: &char| !symbol.is_whitespace() && !"_-.".contains(*symbol);
    name.chars().filter(is_kept).flat_map(char::to_lowercase).collect()
}

/// A name's words and numbers in lower case: `nextObs_2` has `next`, `obs` and `2`.
pub fn words(name: &str) -> Vec<String> {
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    for symbol in name.chars() {
        let goes_on = before.is_alphanumeric()
            && before.is_numeric() == symbol.is_numeric()
            && !(before.is_lowercase() && symbol.is_uppercase());
        match words.last_mut() {
            _ if !symbol.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(symbol.to_lowercase()),
            _ => words.push(symbol.to_lowercase().collect()),
        }
        before = symbol;
    }
    words
}

fn is_in(list: &str, word: &str) -> bool {
    list.contains(word) && list.split(' ').any(|known| known == word)
}

fn begins_with(name: &str, list: &str) -> bool {
    words(name).first().is_some_and(|word| is_in(list, word))
}

/// The name without the number of its place in a list: `obs` for `obs_0`, `obs0` or `obs[0]`.
pub fn stem(name: &str) -> &str {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit() || "_.[] ".contains(it));
    if name[stem.len()..].contains(|it: char| it.is_ascii_digit()) { stem } else { name }
}

/// The name without a logger's namespace: `action` for `a:action`, `train/action` or `info.action`.
/// None if it has none. Most names with a point are parts of an observation, as `task.done` is.
pub fn unprefixed(name: &str) -> Option<&str> {
    const SPACES: &str =
        "next info infos data meta step log train eval rollout collector transition key";
    let (outer, last) = name.rsplit_once([':', '/', '.'])?;
    let is_namespace = !name[outer.len()..].starts_with('.') || begins_with(outer, SPACES);
    let is_seen = words(outer).iter().any(|word| is_in(OBSERVATION, word));
    (is_namespace && !is_seen && !is_previous(name)).then_some(last)
}

/// A role's normalized names, the likeliest first.
pub fn usual(role: Role) -> impl Iterator<Item = &'static str> {
    usual_list(role).split(' ')
}

fn usual_list(role: Role) -> &'static str {
    match role {
        Role::Action => {
            "action actions act actiontaken chosenaction actionname actionid actionindex \
             actionidx decision choice move acts"
        }
        Role::Episode => {
            "episode episodeid episodes episodeindex episodeidx episodenumber episodenum episodeno \
             episode# ep epid eps epsid trajectory trajectoryid traj trajid rollout rolloutid game \
             gameid trial trialid session sessionid episodeids trajids"
        }
        Role::Step => {
            "step timestep t stepid stepindex stepidx stepnumber stepnum stepno step# episodestep \
             steps timesteps tick frame frameindex globalstep"
        }
        Role::Run => "run runid env envid envindex envidx seed envnum envrank vectorindex",
        Role::Agent => "agent agentid agentname agentindex player playerid",
        Role::Reward => "reward rewards rew rews",
        Role::Terminated => {
            "terminated terminateds termination terminations terminal terminals isterminal done \
             dones isdone"
        }
        Role::Truncated => "truncated truncateds truncation truncations timeout timeouts",
        Role::Start => "episodestarts episodestart",
        Role::Count => "count counts n count(*) countstar() frequency freq",
    }
}

/// Whether this is one of the role's usual names, with or without a namespace.
pub fn suggests(name: &str, role: Role) -> bool {
    let is_usual = |name: &str| is_in(usual_list(role), &normalize(name));
    is_usual(name) || unprefixed(name).is_some_and(is_usual)
}

pub fn suggests_any(name: &str, roles: &[Role]) -> bool {
    roles.iter().any(|&role| suggests(name, role))
}

/// Names that only count if no usual one is there. In other logs they may be part of the state.
pub fn fallback(role: Role) -> impl Iterator<Item = &'static str> {
    match role {
        Role::Action => "response resp",
        Role::Reward => "outcome",
        Role::Terminated => "islast episodeend episodedone gameover end ended finished",
        Role::Start => "isfirst isinit isstart newepisode first reset start",
        _ => "",
    }
    .split_terminator(' ')
}

/// A role's name in `s, a, r` logs. In other logs such a column may well be part of the state.
pub fn abbreviation(role: Role) -> Option<&'static str> {
    match role {
        Role::Action => Some("a"),
        Role::Reward => Some("r"),
        Role::Terminated => Some("d"),
        _ => None,
    }
}

pub fn is_action(name: &str) -> bool {
    suggests(name, Role::Action)
}

/// One dimension of an action, such as `action_0` or `action.steer`.
pub fn is_part_of_action(name: &str) -> bool {
    let is_act = |name: &str| is_action(name) && words(name).iter().any(|it| it.starts_with("act"));
    is_act(stem(name)) || name.split_once('.').is_some_and(|(outer, _)| is_act(outer))
}

/// Such as `action_x`, `agent_action` or `Action (0-3)`, but not `last_action`.
pub fn mentions_action(name: &str) -> bool {
    let words = words(name);
    let is_other = |word: &String| is_in("next legal valid available num n count space mask", word);
    words.iter().any(|word| word == "action") && !words.iter().any(is_other) && !is_previous(name)
}

/// Who took part in an experiment.
pub fn is_person(normalized: &str) -> bool {
    let people = "subject subj sub participant ppt p patient user worker animal mouse rat monkey";
    let stem = ["id", "number", "num", "no", "nr", "idx"]
        .iter()
        .find_map(|it| normalized.strip_suffix(it));
    normalized != "p" && is_in(people, stem.unwrap_or(normalized))
}

/// What may number the copies of an environment.
pub fn is_worker(name: &str) -> bool {
    begins_with(name, "worker rank actor process proc") && words(name).len() <= 2
}

/// What counts the trials of an experiment, or the blocks that they come in.
pub fn is_trial(name: &str) -> bool {
    is_counter(name, "trial trials")
}

pub fn is_block(name: &str) -> bool {
    is_counter(name, "block blocks session game")
}

fn is_counter(name: &str, nouns: &str) -> bool {
    let normalized = normalize(name);
    let mut rests = nouns.split(' ').filter_map(|noun| normalized.strip_prefix(noun));
    rests.any(|rest| rest.is_empty() || is_in("id n no nr num number index idx thisn", rest))
}

pub fn is_time(normalized: &str) -> bool {
    is_in("timestamp datetime date walltime time ts createdat @timestamp", normalized)
}

/// What pandas, R and people call a row's number.
pub fn is_index(normalized: &str) -> bool {
    normalized.starts_with("unnamed:")
        || is_in("index idx id rowid rownumber # indexlevel0", normalized)
}

/// Columns that a logger adds, and the agent did not observe.
pub fn is_bookkeeping(normalized: &str) -> bool {
    const NAMES: &str = "timestamp datetime date walltime logprob logp actionlogp actionprob \
                         return episodereturn totalreward cumulativereward advantage unrollid";
    is_in(NAMES, normalized)
        || Role::FLAGS.into_iter().flat_map(usual).any(|name| name == normalized)
        || normalized.starts_with("actionmask")
}

/// What the policy computed in choosing the action, or what training computed from the rewards.
pub fn is_policy_output(name: &str) -> bool {
    const NAMES: &str = "logit logits logprob logprobs logp logpi logprobability actionlogp \
                         actionlogprob actionlogprobs samplelogprob actionprob actionprobs probs \
                         actionlogits policylogits actiondistinputs qvalue qvalues qvals vfpreds \
                         vpred vpreds valuepred valuepreds valueestimate statevalue valuetarget \
                         valuetargets advantage advantages tderror stateout actionvalue \
                         actionvalues chosenactionvalue actionmean actionstd";
    let name = stem(name);
    let last =
        name.rsplit([':', '/', '.']).next().filter(|_| !begins_with(name, "obs observation"));
    [Some(name), last].into_iter().flatten().any(|it| is_in(NAMES, &normalize(it)))
}

/// Names for the policy's outputs that could as well be features, unless the log names its
/// observation or has other such outputs.
pub fn may_be_policy_output(name: &str) -> bool {
    is_in(
        "value values v q maxq qmax meanq entropy prob probabilities pi policy",
        &normalize(stem(name)),
    ) || name.starts_with("policy.")
}

/// What libraries store beside the observation.
pub fn is_extra(name: &str) -> bool {
    let names = "prevactions prevrewards weights taskindex discount discounts";
    begins_with(name, "info infos") || is_in(names, &normalize(stem(name)))
}

/// A reward or an end flag that does not have that role, such as a second one.
pub fn is_feedback(name: &str) -> bool {
    const KINDS: &str = "next shaped sparse dense raw clipped episode ep episodic total cum \
                         cumulative running step intrinsic extrinsic env true norm normalized \
                         scaled discounted final mean avg sum to go";
    let (name, flags) = (stem(name), [Role::Reward, Role::Terminated, Role::Truncated]);
    let words = words(name);
    suggests_any(name, &flags)
        || is_in("notdone notdones islast rtg", &normalize(name))
        || name.split_once('.').is_some_and(|(outer, _)| is_in(REWARD, outer))
        || words.len() > 1
            && words.iter().any(|it| is_in(REWARD, it))
            && words.iter().all(|it| is_in(REWARD, it) || is_in(KINDS, it))
}

/// How a step or an episode turned out.
pub fn is_outcome(name: &str) -> bool {
    let name = normalize(unprefixed(name).unwrap_or(name));
    is_in("outcome success issuccess succeeded successful correct iscorrect rewarded", &name)
}

/// An outcome or an output of the policy, if it stands after the action. Before, it may be a feature.
pub fn may_be_outcome(name: &str) -> bool {
    const NAMES: &str = "result corr accuracy feedback payoff won winner solved rt reactiontime \
                         responsetime r returns";
    let is_listed = is_in(NAMES, &normalize(unprefixed(name).unwrap_or(name)));
    is_listed || begins_with(name, "reward q prob logp pi") || normalize(name).starts_with("logp")
}

/// A result, if it is constant within each episode: `success` or `final_score`, but not `credit_score`.
pub fn may_describe_episode(name: &str) -> bool {
    const RESULTS: &str = "success succeeded successful outcome result won win winner victory lost \
                           failed failure fail crashed crash solved resolved passed survived landed \
                           died score reached completed steps len return returns";
    const QUALIFIERS: &str = "is was has did episode ep final total task game run goal info";
    let mut words = words(name);
    words.retain(|word| !is_in(QUALIFIERS, word));
    !words.is_empty() && words.iter().all(|word| is_in(RESULTS, word))
        || is_in("episodelength eplength", &normalize(name))
}

/// A result, if it holds for a whole episode: `exit_status` or `tests_passed`, but not `max_errors`.
/// Some words, such as `cost`, could as well be a setting unless they stand beside a list of steps.
pub fn may_be_result(name: &str, is_beside_list: bool) -> bool {
    const RESULTS: &str = "success succeeded successful outcome result results won winner failed \
                           failure crashed crash solved resolved passed correct verdict reason \
                           error errors exception exit final";
    const MEASURES: &str = "status label score scores reward rewards return grade rating pass ok \
                            accuracy eval evaluation metrics total end ended finished completed \
                            duration elapsed latency seconds ms time cost tokens usage turns steps \
                            calls retries messages answer output response";
    const SETTINGS: &str = "max min limit budget target initial start expected allowed config \
                            settings params prob probability rate prev previous prior";
    let has = |list| words(name).iter().any(|word| is_in(list, word));
    (has(RESULTS) || is_beside_list && has(MEASURES) || is_in("status label", &normalize(name)))
        && !has(SETTINGS)
        && !is_observation(name)
}

/// What may hold the sum of an episode's rewards.
pub fn is_return(name: &str) -> bool {
    let name = normalize(unprefixed(name).unwrap_or(name));
    let whole = ["episode", "ep", "total", "final"].iter().find_map(|it| name.strip_prefix(it));
    is_in(REWARD, whole.unwrap_or(&name))
}

/// The column for a reward or a flag of a whole episode, which must not be taken for each step's.
pub fn total_of(key: &str) -> String {
    format!("episode_{key}_total")
}

/// The key that `total_of` was given.
pub fn without_total(name: &str) -> Option<&str> {
    name.strip_prefix("episode_")?.strip_suffix("_total")
}

/// What says which conversation a message is of.
pub fn is_session(name: &str) -> bool {
    let name = normalize(name);
    suggests(&name, Role::Episode)
        || is_in("conversation conv thread chat trace run task", name.trim_end_matches("id"))
}

pub fn is_id(name: &str) -> bool {
    is_session(name) || words(name).last().is_some_and(|it| is_in("id uuid uid idx index seed", it))
}

/// A part of an observation that has a name as a whole: `obs`, `state_3` or `state.speed`.
pub fn is_part_of_observation(name: &str) -> bool {
    is_observation(name) && (name.starts_with("obs") || stem(name) != name || name.contains('.'))
}

pub fn is_observation(name: &str) -> bool {
    begins_with(name, OBSERVATION)
}

pub fn is_previous(name: &str) -> bool {
    words(name).iter().any(|word| is_in(PREVIOUS, word)) || name.contains("t-")
}

/// What a column measures, whether before or after the action, and whether it is after.
/// `obs_0`, `obs_next_0` and `new_state_0` all measure `obs 0`.
pub fn subject(name: &str) -> (String, bool) {
    let mut words = words(&name.replace("tp1", "next").replace('\'', " next "));
    let is_marker = |word: &String| is_in("next new prime after", word);
    let is_next = words.iter().any(is_marker) && !words.iter().all(is_marker);
    words.retain(|word| !(is_next && is_marker(word)) && word != "before");
    if let Some(first) = words.first_mut().filter(|word| is_in(OBSERVATION, word)) {
        *first = "obs".into();
    }
    (words.join(" "), is_next)
}

/// A next value, whether or not the log has the present one. A `next_piece` may well be in view.
pub fn is_next_observation(name: &str) -> bool {
    let (subject, is_next) = subject(name);
    is_next && (is_observation(&subject) || name.starts_with("next."))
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
