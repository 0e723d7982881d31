//! Finds the `seeds` folder, whose claims and certificates the binary carries.

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    // The link `seeds` puts a copy in the package. A checkout without links has only the original.
    let seeds = Some(package.join("seeds")).filter(|seeds| seeds.is_dir());
    let seeds = seeds.unwrap_or_else(|| package.join("../../seeds"));
    let atlas = seeds.join("atlas");
    println!("cargo::rerun-if-changed={}", atlas.display());
    println!("cargo::rustc-env=SEEDS={}", seeds.display());

    let mut certificates = Vec::new();
    for file in fs::read_dir(atlas)? {
        let path = file?.path().display().to_string();
        if path.ends_with(".json") && !path.ends_with(".open.json") {
            certificates.push(format!("include_str!({path:?})"));
        }
    }
    certificates.sort();
    let list = format!("[{}]", certificates.join(",\n"));
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("atlas.rs"), list)?)
}
