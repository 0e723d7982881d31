//! Ctrl-C, and the signals by which a scheduler or a closed terminal ends a program.
//!
//! A signal cancels the work, which then tidies up: drafts are removed, z3 is ended, and a checkpoint
//! is written.

use std::{
    ffi::c_int,
    io,
    sync::{
        Arc, LazyLock, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};

/// How long cancelled work may take to end. Only a blocked read or write needs longer.
const GRACE: Duration = Duration::from_secs(2);

/// Two Ctrl-C closer than this are one: a wrapper may pass on what the terminal has already sent.
const ECHO: Duration = Duration::from_secs(1);

/// The last signal that has not been looked at, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Whether no command is running, so that signals do what they would without us.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// How many commands are running, once the handlers are in place.
static RUNNING: Mutex<Option<usize>> = Mutex::new(None);

/// Catches signals for as long as it lives.
pub(crate) struct Signals {
    /// The first signal, and when it came.
    first: Mutex<Option<(c_int, Instant)>>,
    is_received: AtomicBool,
    saves_work: AtomicBool,
}

impl Signals {
    pub(crate) fn catch() -> io::Result<Self> {
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        if running.is_none() {
            for signal in ending_signals() {
                flag::register_conditional_default(signal, Arc::clone(&IS_IDLE))?;
                flag::register_usize(signal, Arc::clone(&PENDING), signal.unsigned_abs() as usize)?;
            }
        }
        *running.get_or_insert(0) += 1;
        IS_IDLE.store(false, SeqCst);
        Ok(Self { first: Mutex::new(None), is_received: false.into(), saves_work: false.into() })
    }

    /// Says that the command has work to save. It then gets all the time that it needs, unless Ctrl-C
    /// is pressed again, and returns a status of its own.
    pub(crate) fn wait_for_saving(&self) {
        self.saves_work.store(true, SeqCst);
    }

    pub(crate) fn is_received(&self) -> bool {
        self.is_received.load(SeqCst) || PENDING.load(SeqCst) != 0
    }

    /// Takes note of a new signal, and says whether the work should no longer be waited for.
    pub(crate) fn is_overdue(&self) -> bool {
        let mut first = self.first.lock().unwrap_or_else(PoisonError::into_inner);
        self.is_received.fetch_or(PENDING.load(SeqCst) != 0, SeqCst);
        let new = self.is_received.load(SeqCst).then(|| PENDING.swap(0, SeqCst));
        let new = new.and_then(|signal| c_int::try_from(signal).ok()).filter(|&signal| signal != 0);
        *first = first.or(new.map(|signal| (signal, Instant::now())));
        let Some((_, received)) = *first else { return false };
        let is_insisting = new == Some(SIGINT) && received.elapsed() > ECHO;
        is_insisting || received.elapsed() > GRACE && !self.saves_work.load(SeqCst)
    }

    /// Once the work has ended: lets a signal that came end the process, unless work was saved. A
    /// shell breaks out of a loop only for a program that the signal ended.
    pub(crate) fn pass_on(&self) {
        if self.is_overdue() || !self.saves_work.load(SeqCst) {
            self.end_process();
        }
    }

    /// Ends the process by the signal that came, if one did.
    pub(crate) fn end_process(&self) {
        if let Some((signal, _)) = *self.first.lock().unwrap_or_else(PoisonError::into_inner) {
            moore_files::discard_drafts();
            low_level::emulate_default_handler(signal).ok();
        }
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        if let Some(running) = &mut *RUNNING.lock().unwrap_or_else(PoisonError::into_inner) {
            *running -= 1;
            IS_IDLE.store(*running == 0, SeqCst);
        }
    }
}

#[cfg(not(unix))]
fn ending_signals() -> Vec<c_int> {
    vec![SIGINT, SIGTERM]
}

/// `nohup` has SIGHUP ignored, and it must stay so.
#[cfg(unix)]
fn ending_signals() -> Vec<c_int> {
    #[expect(unsafe_code, reason = "no safe call reads a signal's disposition")]
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old.
    let hangup = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action);
        action.sa_sigaction
    };
    [SIGINT, SIGTERM].into_iter().chain((hangup != libc::SIG_IGN).then_some(libc::SIGHUP)).collect()
}
