use moore_rules::Limits;

pub(crate) const STOPPED: &str = "the time ran out, or the attempt was cancelled";

/// Fails, with the reason, once the time is up.
pub(crate) fn go_on(limits: &Limits<'_>) -> Result<(), String> {
    limits.check().map_err(|_| STOPPED.to_owned())
}
