//! The theorem of a certificate, for a program that asks about it many times.

use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

use moore_nim::{Limits, Result, Theorem};

/// Keeps the theorem of one certificate once it is proved. Clones share it. The default keeps nothing.
#[derive(Debug, Clone, Default)]
pub struct KeptProof(Option<Arc<OnceLock<Theorem>>>);

impl KeptProof {
    /// One that is yet to be proved.
    pub fn awaited() -> Self {
        Self(Some(Arc::default()))
    }

    /// What is kept, or else the theorem of the certificate at `path`, proved again.
    pub(crate) fn verified(&self, path: &Path, limits: Limits<'_>) -> Result<Theorem> {
        let Some(kept) = &self.0 else { return moore_nim::verified(path, limits) };
        if let Some(proved) = kept.get() {
            return Ok(proved.clone());
        }
        let proved = moore_nim::verified(path, limits)?;
        Ok(kept.get_or_init(|| proved).clone())
    }
}
