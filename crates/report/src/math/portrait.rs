//! What a portrait says: the idle gaps, the walls, and a table of cones.

use moore_formula::Formula;
use moore_nim::{Cone, Games, Portrait};

use super::{
    cases::Cases,
    layout::{cell, fits},
    line::{Line, Symbol},
    model::{Condition, Defined, Term},
    passage::Part,
    read,
};
use crate::words::counted;

/// Finishes a sentence that ends in "for heaps of every size,", with the formulas in Python.
pub(super) fn in_python(lead: &str, portrait: &Portrait) -> Vec<Part> {
    let definitions =
        definitions(portrait).map(|(name, forms)| format!("{name} = {}", forms.join(" = ")));
    let cone = |cone: &Cone| {
        let region = if cone.named_region == "True" {
            "everywhere".to_owned()
        } else {
            format!("where {}", cone.named_region)
        };
        format!("{region} (margin {}):\n    {}", cone.margin, cone.named_rule)
    };
    let definitions = Part::Python(definitions.collect::<Vec<_>>().join("\n"));
    let cones = Part::Python(portrait.cones().iter().map(cone).collect::<Vec<_>>().join("\n"));
    let claim = "a position is a loss for the player to move exactly when the cone's rule is true, in the notation of Python";
    arranged(lead, portrait, definitions, claim, cones)
}

/// The same in mathematics, if it fits on a page.
pub(super) fn in_mathematics(lead: &str, portrait: &Portrait, games: &Games) -> Option<Vec<Part>> {
    let mut lines = Vec::new();
    for (name, forms) in definitions(portrait) {
        let mut line = Line::of_term(&Term::letter(&name.to_string()));
        for form in forms {
            line.symbol(Symbol::EQUAL).term(&read::term(&Formula::parse(&form).ok()?, games)?.body);
        }
        lines.push(line);
    }
    let named: String =
        portrait.definitions().iter().map(|(name, form)| format!("{name} := {form}, ")).collect();
    let condition =
        |text: &str| read::condition(&Formula::parse(&format!("[{named}{text}][-1]")).ok()?, games);
    let mut rows = Vec::new();
    for cone in portrait.cones() {
        let mut region = cell(&condition(&cone.named_region)?.body.merged(), "everywhere");
        region.words(&format!(" (margin {})", cone.margin));
        for residues in alternatives(&condition(&cone.named_rule)?) {
            rows.push(vec![region.clone(), cell(&residues, "all")]);
        }
    }
    let table = Part::Table { names: vec!["Cone", "Losing residues"], rows };
    let claim = "`x` is a loss for the player to move if and only if it has the residues of one of the cone's rows";
    let parts = arranged(lead, portrait, Part::Display(lines), claim, table);
    parts.iter().all(fits).then_some(parts)
}

/// Each name, and its form in the gaps and in the heaps.
fn definitions(portrait: &Portrait) -> impl Iterator<Item = (char, Vec<String>)> {
    portrait.definitions().iter().map(|(name, form)| {
        let wall = portrait.walls().iter().find(|wall| wall.name == *name);
        (*name, [form.clone()].into_iter().chain(wall.map(|wall| wall.in_heaps())).collect())
    })
}

/// Conditions of which one holds exactly where `rule` does.
fn alternatives(rule: &Defined<Condition>) -> Vec<Condition> {
    let Cases { common, rows } = Cases::of(rule);
    if rows.is_empty() {
        return vec![Condition::all(common)];
    }
    let whole =
        rows.into_iter().map(|row| [common.clone(), vec![row.region, row.residues]].concat());
    whole.map(|parts| Condition::all(parts).merged()).collect()
}

fn arranged(
    lead: &str,
    portrait: &Portrait,
    definitions: Part,
    claim: &str,
    cones: Part,
) -> Vec<Part> {
    let idle: Vec<String> = portrait.idle_gaps().iter().map(|gap| format!("`g[{gap}]`")).collect();
    let (idle, others) = match &idle[..] {
        [] => ("every gap can change the outcome".to_owned(), "gaps"),
        idle => (format!("the outcome does not depend on {}", idle.join(" or ")), "other gaps"),
    };
    let which = match portrait.cones().len() {
        1 => "In this cone".to_owned(),
        count => format!("In each of these {}", counted(count as u64, "cone")),
    };
    let (walls, and_walls) = match portrait.walls() {
        [] => (String::new(), ""),
        [only] => (format!(" There is a wall where `{}` is 0.", only.name), " and the wall's form"),
        [first, .., last] => (
            format!(
                " There is a wall where each form from `{}` to `{}` is 0.",
                first.name, last.name
            ),
            " and those forms",
        ),
    };
    let mut parts = Vec::new();
    if portrait.definitions().is_empty() {
        parts.push(Part::prose(format!("{lead} {idle}. {which}, {claim}:")));
    } else {
        parts.extend([Part::prose(format!("{lead} {idle}.{walls} Let")), definitions]);
        parts.push(Part::prose(format!("{which}, {claim}:")));
    }
    parts.push(cones);
    parts.push(Part::prose(format!(
        "A cone's bounds hold as soon as each form in them is its margin away from 0, on its side. \
         A position lies in some cone if its {others}{and_walls} are all at least {} away from 0. \
         So the cones hold all positions but a set of density 0.",
        portrait.margin()
    )));
    parts
}
