//! Finds again the automata that an atlas only states.

use std::{
    fs,
    path::{Path, PathBuf},
};

use moore_files::NewFile;
use moore_proof::{Certificate, HeapAutomaton, Theorem};
use moore_rules::{Limits, Region};

use super::subject::Subject;
use crate::{
    automaton_proof::AutomatonSearch,
    error::{Doing, Error, Result},
    verify::verified,
};

/// Finds automata by boxes, or in a folder where it has left them. Either way they are proved.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Finder<'a> {
    pub cache: Option<&'a Path>,
}

impl Finder<'_> {
    /// The theorem that an automaton solves `subject` in `region`. It gives up only as the limits make it.
    pub(super) fn theorem(
        self,
        subject: &Subject,
        region: Region,
        limits: Limits<'_>,
    ) -> Result<Theorem> {
        let path = self.path(subject, &region)?;
        let is_wanted = |found: &HeapAutomaton| {
            (found.game(), found.heaps(), found.measure(), found.region())
                == (&subject.game, subject.heaps, subject.measure, &region)
        };
        let earlier = path.as_ref().and_then(|path| verified(path, limits).ok());
        if let Some(theorem) = earlier.filter(|it| it.claim().as_automaton().is_some_and(is_wanted))
        {
            return Ok(theorem);
        }
        let theorem = AutomatonSearch::new(subject.for_boxes(region))?.advance(u64::MAX, limits)?;
        let theorem = theorem.ok_or_else(|| Error::internal("boxes gave up unasked"))?;
        if let Some(path) = path {
            let certificate = Certificate::new(&theorem, "Found again for an atlas");
            NewFile::create(&path)?
                .finish(|out| certificate.write_json(out).map_err(Error::from))?;
        }
        Ok(theorem)
    }

    fn path(self, subject: &Subject, region: &Region) -> Result<Option<PathBuf>> {
        let Some(folder) = self.cache else { return Ok(None) };
        fs::create_dir_all(folder)
            .doing(|| format!("cannot make the folder {}", folder.display()))?;
        let bounds = region.bounds().iter().map(|(index, max)| format!("-x{index}to{max}"));
        Ok(Some(folder.join(format!("{}{}.json", subject.stem(), bounds.collect::<String>()))))
    }
}
