//! A program written against release 0.1.0 (commit 744c5ef) still compiles.
//!
//! These files name every public item of that release, so the test is that they compile. If one does
//! not, mend the library: the files are a record of the release, and do not follow later changes.
//!
//! A plain function is bound to a pointer of its signature. A generic one is called from a function
//! with the same signature. An exhaustive enum is matched with no `_`, and an exhaustive struct is
//! built from its fields.

#![allow(dead_code, reason = "nothing here needs to run")]
#![allow(
    clippy::type_complexity,
    clippy::extra_unused_lifetimes,
    reason = "signatures are spelled out"
)]

/// Compiles only if the type has these traits.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

mod census;
mod conjecture;
mod formula;
mod proof;
mod rules;
mod solve;
mod theory;

/// Compiles only if the value has exactly the type `T`, since `Exactly` allows no coercion.
fn is<T>(_: impl Exactly<T>) {}

trait Exactly<T> {}

impl<T> Exactly<T> for &T {}
