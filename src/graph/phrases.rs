use super::PolicyGraph;
use crate::{Code, Error, Result, fail};

impl PolicyGraph {
    /// Gives the named actions new phrases, which follow "I will" in answers. Their names stay, so
    /// that the graph still merges with others and plays in the environment that was logged.
    pub fn with_phrases(mut self, phrases: Vec<(String, String)>) -> Result<Self> {
        let actions = &mut self.vocabulary.actions;
        for (name, phrase) in phrases {
            // Not `Action::find`: an index would silently reword some other action of a log.
            let Some(action) = actions.iter_mut().find(|action| action.name == name) else {
                let names = actions.iter().map(|action| action.name.as_str());
                return Err(
                    Error::unknown(Code::UnknownAction, "action", &name, names).at("actions")
                );
            };
            if phrase.trim().is_empty() {
                fail!(InvalidArgument, "actions.{name} is blank; expected what follows \"I will\"");
            }
            action.phrase = phrase;
        }
        Ok(self)
    }
}
