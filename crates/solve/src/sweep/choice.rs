//! Chooses a kernel and its setting: the fastest that fits.

use serde::{Deserialize, Serialize};

use super::{
    GENERAL_KERNEL, KERNELS, Kernel, Problem, estimates::saturating_count, kernel::Setting,
};
use crate::plan::{Candidate, Inapplicable};

/// The estimates are rough, so a kernel must promise to be this many times faster than the general one.
const REQUIRED_SPEEDUP: f64 = 1.3;

/// A kernel, and how it is to run.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub kernel: &'static dyn Kernel,
    pub setting: Setting,
}

/// What two sweeps must share for one to read the state of the other.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KernelId {
    pub name: String,
    pub low_heaps: Option<usize>,
}

/// A choice, and what it was made from.
pub(crate) struct Comparison {
    pub choice: Choice,
    pub chosen: Candidate,
    /// The most promising first.
    pub candidates: Vec<Candidate>,
    pub inapplicable: Vec<Inapplicable>,
}

/// Of `kernels`, which include the general one, picks the fastest that fits in `room` bytes. If none
/// fits, it picks the smallest, so that a refusal can say how much would do.
pub(crate) fn fastest_that_fits(
    kernels: &[&'static dyn Kernel],
    problem: &Problem,
    room: u64,
) -> Comparison {
    let mut ranked = Vec::new();
    let mut inapplicable = Vec::new();
    for &kernel in kernels {
        match kernel.applies(problem) {
            Ok(settings) => ranked.extend(settings.into_iter().map(|setting| {
                let choice = Choice { kernel, setting }.cut_to_fit(problem, room);
                (choice, choice.candidate(problem, room))
            })),
            Err(needs) => {
                inapplicable.push(Inapplicable { name: kernel.name().into(), needs: needs.into() });
            }
        }
    }
    let time =
        |(choice, candidate): &(Choice, Candidate)| choice.weigh(candidate.nanoseconds as f64);
    ranked.sort_by(|a, b| time(a).total_cmp(&time(b)));
    let fastest = ranked.iter().find(|(_, candidate)| candidate.fits);
    let smallest = || ranked.iter().min_by_key(|(_, candidate)| candidate.memory);
    let (choice, chosen) = fastest.or_else(smallest).expect("the general kernel applies").clone();
    let candidates = ranked.into_iter().map(|(_, candidate)| candidate).collect();
    Comparison { choice, chosen, candidates, inapplicable }
}

impl Choice {
    pub(crate) fn id(self) -> KernelId {
        KernelId { name: self.kernel.name().to_owned(), low_heaps: self.setting.low_heaps }
    }

    /// The kernel and split that `id` names, if they can solve `problem`.
    pub(crate) fn with_id(id: &KernelId, problem: &Problem, room: u64) -> Option<Self> {
        let &kernel = KERNELS.iter().find(|kernel| kernel.name() == id.name)?;
        let setting = setting_with(kernel, problem, id.low_heaps)?;
        Some(Self { kernel, setting }.cut_to_fit(problem, room))
    }

    /// This choice, or the general kernel if this one cannot solve `problem`.
    pub(crate) fn or_general(self, problem: &Problem) -> Self {
        match setting_with(self.kernel, problem, self.setting.low_heaps) {
            Some(_) => self,
            None => Self { kernel: GENERAL_KERNEL, setting: Setting::PLAIN },
        }
    }

    pub(crate) fn candidate(self, problem: &Problem, room: u64) -> Candidate {
        let memory = self.memory(problem);
        let work = self.kernel.work(problem, self.setting);
        Candidate {
            name: self.kernel.name().into(),
            low_heaps: self.setting.low_heaps,
            waves_at_once: self.setting.waves_at_once,
            nanoseconds: saturating_count(work.nanoseconds()),
            work: work.named(),
            memory,
            fits: memory <= room,
        }
    }

    /// The time by which choices are ranked.
    fn weigh(self, nanoseconds: f64) -> f64 {
        let is_general = self.kernel.name() == GENERAL_KERNEL.name();
        if is_general { nanoseconds / REQUIRED_SPEEDUP } else { nanoseconds }
    }

    fn memory(self, problem: &Problem) -> u64 {
        saturating_count(self.kernel.memory(problem, self.setting))
    }

    /// Keeps as many of the waves at once as fit in `room` bytes, and at least one.
    fn cut_to_fit(mut self, problem: &Problem, room: u64) -> Self {
        while self.setting.waves_at_once > 1 && self.memory(problem) > room {
            self.setting.waves_at_once -= 1;
        }
        self
    }
}

fn setting_with(
    kernel: &dyn Kernel,
    problem: &Problem,
    low_heaps: Option<usize>,
) -> Option<Setting> {
    kernel.applies(problem).ok()?.into_iter().find(|setting| setting.low_heaps == low_heaps)
}
