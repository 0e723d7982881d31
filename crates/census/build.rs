//! Finds the `seeds` folder, whose data the binary carries.

use std::{env, path::PathBuf};

fn main() {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets this"));
    // The link `seeds` puts a copy in the package. A checkout without links has only the original.
    let seeds = Some(package.join("seeds")).filter(|seeds| seeds.is_dir());
    let seeds = seeds.unwrap_or_else(|| package.join("../../seeds"));
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=SEEDS={}", seeds.display());
}
