//! A user's ruleset, held by a game.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use crate::Ruleset;

/// Two are equal only if one is a clone of the other: nothing else can be known of them.
#[derive(Clone)]
pub(crate) struct Own {
    pub name: Arc<str>,
    pub ruleset: Arc<dyn Ruleset + Send + Sync + std::panic::RefUnwindSafe>,
}

impl PartialEq for Own {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.ruleset, &other.ruleset)
    }
}

impl Eq for Own {}

impl Hash for Own {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Own {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
