//! `man`: one manual page for all the commands.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_mangen::{
    Man as Page,
    roff::{Roff, roman},
};
use moore_nim::Result;

use crate::{context::Context, status::Status};

/// Print the manual page, in roff
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim man | man -l -
  moore-nim man > ~/.local/share/man/man1/moore-nim.1")]
pub(crate) struct Man {}

impl Man {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let mut program = (context.grammar)().disable_help_subcommand(true);
        program.build();
        let page = Page::new(program.clone());
        let out = &mut *context.out;
        page.render_title(out)?;
        // A hyphen that is added to a flag or an example would be copied with it.
        writeln!(out, ".nr HY 0\n.nh\n.ds AD l\n.ad l")?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_description_section(out)?;
        page.render_options_section(out)?;
        for command in program.get_subcommands() {
            write_command(command, out)?;
        }
        let after_help = program.get_after_help().map(ToString::to_string).unwrap_or_default();
        if let Some((examples, statuses)) = after_help.split_once("\n\nExit status: ") {
            write_examples(examples, "SH", out)?;
            Roff::new().control("SH", ["EXIT STATUS"]).text([roman(statuses)]).to_writer(out)?;
        }
        Ok(Status::Done)
    }
}

/// Writes a section for one command, in which the sections of its own page are subsections.
fn write_command(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    // The page has given these once for all commands.
    let page = Page::new(command.clone().mut_args(|flag| {
        let is_shared = flag.is_global_set() || flag.get_id() == "help";
        if is_shared { flag.hide(true) } else { flag }
    }));
    let mut sections = Vec::new();
    page.render_synopsis_section(&mut sections)?;
    page.render_description_section(&mut sections)?;
    if command.get_arguments().any(|flag| !flag.is_global_set() && flag.get_id() != "help") {
        page.render_options_section(&mut sections)?;
    }
    writeln!(out, ".SH \"MOORE-NIM {}\"", command.get_name().to_uppercase())?;
    out.write_all(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").as_bytes())?;

    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    write_examples(&examples, "SS", out)
}

/// `heading` is the request for a section or for a subsection.
fn write_examples(text: &str, heading: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut examples = Roff::new();
    for line in text.lines() {
        match line {
            "Examples:" => examples.control(heading, ["EXAMPLES"]),
            _ => examples.text([roman(line.trim_start())]).control("br", []),
        };
    }
    examples.to_writer(out)
}
