//! The layout holds: no file of a crate is in a circle of imports, and no crate depends on what it
//! must never know.

#[path = "imports/graph.rs"]
mod graph;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use graph::Graph;

const ENGINES: &[&str] = &["moore-solve", "moore-diagram", "moore-boxes"];

/// For each folder of `crates`, the packages that it must not reach, even through another of ours.
const NEVER_KNOWS_OF: &[(&str, &[&str])] = &[
    (
        "rules",
        &[
            "moore-solve",
            "moore-boxes",
            "moore-diagram",
            "moore-theory",
            "moore-formula",
            "moore-proof",
        ],
    ),
    ("solve", &["moore-theory", "moore-diagram", "moore-boxes"]),
    ("boxes", &["moore-solve", "moore-diagram", "moore-theory", "moore-formula", "moore-proof"]),
    ("diagram", &["moore-solve", "moore-boxes", "moore-theory", "moore-proof"]),
    ("theory", ENGINES),
    ("formula", ENGINES),
    ("proof", ENGINES),
    ("conjecture", &["clap", "indicatif", "moore-report"]),
    ("nim", &["clap", "indicatif", "moore-report"]),
    ("report", &["clap"]),
];

fn crates() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates")
}

#[test]
fn no_file_is_in_a_circle_of_imports() {
    let mut checked = Vec::new();
    let mut circles = Vec::new();
    for entry in fs::read_dir(crates()).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let src = entry.path().join("src");
        if src.is_dir() {
            circles
                .extend(Graph::of(&src).circles().iter().map(|circle| format!("{name}: {circle}")));
            checked.push(name);
        }
    }
    assert!(checked.iter().any(|name| name == "proof"), "only {checked:?} were read");
    assert!(circles.is_empty(), "these files import one another:\n{}", circles.join("\n"));
}

/// Writes each file, by its path and text, into a new folder.
fn sample(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The circles of a crate whose file `plan` imports its folder `engine`, which has this inner file.
fn circles_with(inner: &str) -> Vec<String> {
    let root = "mod engine; mod plan; pub use plan::{Plan, Step as Stage};
                fn helper() { plan::make() }";
    let src = sample(&[
        ("lib.rs", root),
        ("plan.rs", "use super::engine::Engine; pub struct Plan;"),
        ("engine/mod.rs", "mod inner; pub use inner::Engine;"),
        ("engine/inner.rs", inner),
    ]);
    Graph::of(src.path()).circles()
}

#[test]
fn a_circle_is_found_however_it_is_spelled() {
    for inner in [
        "use crate::plan::Plan;",
        "use crate::{Stage, Plan};",
        "use crate::Stage as Other;",
        "use super::super::plan::{self}; fn run() { plan::make(); }",
        "use crate::plan::*;",
        "fn run() { crate::plan::make(); }",
        "fn run() { assert!(matches!(1, crate::Plan::ONE)); }",
        "#[cfg(not(test))] mod deeper { use super::super::super::Plan; }",
    ] {
        assert_eq!(
            circles_with(inner),
            ["engine/inner.rs -> plan.rs -> engine/inner.rs"],
            "{inner}"
        );
    }
    assert_eq!(
        circles_with("use crate::helper;"),
        ["engine/inner.rs -> lib.rs -> plan.rs -> engine/inner.rs"]
    );
}

#[test]
fn tests_and_names_that_are_only_passed_on_make_no_circle() {
    for inner in [
        "pub(in crate::engine) fn run(plan: u8) -> u8 { plan }",
        "pub use crate::Plan;",
        "#[cfg(test)] mod tests { use crate::Plan; }",
        "impl Engine { #[cfg(test)] fn plan() -> crate::Plan {} }",
    ] {
        assert!(circles_with(inner).is_empty(), "{inner}");
    }
}

/// The packages that a crate's library depends on, directly or through the others in `crates`.
fn dependencies(crates: &Path, folder: &str) -> BTreeSet<String> {
    let text = fs::read_to_string(crates.join(folder).join("Cargo.toml")).unwrap();
    let manifest: toml::Value = toml::from_str(&text).unwrap();
    let targets = manifest.get("target").and_then(toml::Value::as_table);
    let sections = targets.into_iter().flat_map(toml::Table::values).chain([&manifest]);
    let mut packages = BTreeSet::new();
    for (name, entry) in
        sections.filter_map(|section| section.get("dependencies")?.as_table()).flatten()
    {
        let package = entry.get("package").and_then(toml::Value::as_str).unwrap_or(name);
        packages.insert(package.to_owned());
        if let Some(ours) = package.strip_prefix("moore-") {
            packages.extend(dependencies(crates, ours));
        }
    }
    packages
}

#[test]
fn no_crate_depends_on_what_it_must_never_know() {
    let crates = crates();
    for (folder, forbidden) in
        NEVER_KNOWS_OF.iter().filter(|(folder, _)| crates.join(folder).is_dir())
    {
        let packages = dependencies(&crates, folder);
        for package in *forbidden {
            assert!(!packages.contains(*package), "crates/{folder} depends on {package}");
        }
    }
}

#[test]
fn a_dependency_is_found_through_another_crate_and_a_test_has_its_own() {
    let crates = sample(&[
        ("top/Cargo.toml", "dependencies.moore-base = '1'\ndev-dependencies.insta = '1'"),
        ("base/Cargo.toml", "target.'cfg(unix)'.dependencies.flags.package = 'clap'"),
    ]);
    assert_eq!(Vec::from_iter(dependencies(crates.path(), "top")), ["clap", "moore-base"]);
}
