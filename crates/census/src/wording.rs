//! The library's hints, as flags.

use moore_nim::{Hint, Setting};

pub(crate) fn as_flags(hint: &Hint) -> String {
    match hint {
        Hint::Name(setting) => flag(*setting),
        Hint::Set(setting, value) => format!("{} {value}", flag(*setting)),
        Hint::WordForSetting => "flag".to_owned(),
        Hint::WordForJob => "command".to_owned(),
    }
}

fn flag(setting: Setting) -> String {
    match setting {
        Setting::Heaps | Setting::HeapsPerMove | Setting::Cap => format!("-{}", setting.name()),
        Setting::Output => "-o".to_owned(),
        _ => format!("--{}", setting.name().replace('_', "-")),
    }
}
