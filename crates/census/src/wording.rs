//! The library's hints, as flags.

use std::str::FromStr;

use moore_nim::{Hint, Message, Setting};

/// A parser of the library's, for clap.
pub(crate) fn worded<T>(
    parse: fn(&str) -> Result<T, Message>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| parse(text).map_err(|fault| fault.worded(as_flags))
}

/// [`worded`], for a type that parses itself.
pub(crate) fn parsed<T: FromStr<Err = Message>>(text: &str) -> Result<T, String> {
    worded(T::from_str)(text)
}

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
