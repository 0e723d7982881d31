//! `--help`, `completions` and `man`.

use std::{io::ErrorKind, process::Command};

use crate::support::run;

/// The commands that `--help` lists.
fn commands() -> Vec<String> {
    let help = run("--help").expect(0);
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = (listed.take_while(|line| !line.is_empty()))
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !name.is_empty() && name != "help");
    let names: Vec<String> = names.map(str::to_owned).collect();
    assert!(names.len() >= 12, "{help}");
    names
}

#[test]
fn every_command_has_examples() {
    for name in commands() {
        let help = run(&format!("{name} --help")).expect(0);
        let (_, examples) = help.split_once("\nExamples:\n").expect(&name);
        assert!(examples.contains(&format!("moore-nim {name}")), "{help}");
    }
}

#[test]
fn every_shell_completes_every_command() {
    let commands = commands();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = run(&format!("completions {shell}")).expect(0);
        assert!(commands.iter().all(|name| script.contains(name)), "{shell}");
        assert!(script.contains("misere"), "{shell}");
    }
    run("completions dos").fails(2, "bash");
}

#[test]
fn the_manual_covers_every_command_and_renders_cleanly() {
    let page = run("man").expect(0);
    for name in commands() {
        assert!(page.contains(&format!(".SH \"MOORE-NIM {}\"", name.to_uppercase())), "{name}");
    }
    assert!(page.contains(".SH EXAMPLES") && page.contains(".SH \"EXIT STATUS\"\n0 done"));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, page).unwrap();
    match Command::new("groff").args(["-man", "-Tutf8", "-ww", "-z"]).arg(file.path()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        rendered => assert_eq!(String::from_utf8_lossy(&rendered.unwrap().stderr), ""),
    }
}

#[test]
fn the_help_follows_the_order_of_use_and_its_examples_run() {
    let order = "solve play count list plot check separate discover prove verify";
    assert!(commands().join(" ").starts_with(order));
    let help = run("--help").expect(0);
    let examples = help.lines().filter_map(|line| line.strip_prefix("  moore-nim "));
    let examples: Vec<&str> = examples.filter_map(|line| line.split(" #").next()).collect();
    assert_eq!(examples.len(), 4);
    for example in examples {
        run(example).expect(example.starts_with("check").into());
    }
}
