//! `Tables.lean`: the data of a proof.

use std::fmt::Write;

use moore_rules::Meter;

use super::{
    packed::{arrows, list, lists, table, tree},
    syntax::{self, Definitions},
};
use crate::{
    DiagramLevel,
    automata::{Letter, RISE},
    export::lean::{
        automata::{Automaton, ControlState, Cursor, Link},
        error::Result,
        plan::{Plan, Reading},
        rule::Expr,
    },
};

/// The most entries of a tree in one definition. Lean is slow to read a long one.
const ENTRIES_PER_DEFINITION: usize = 64;

pub fn tables_file(plan: &Plan<'_>, meter: &Meter<'_>) -> Result<String> {
    let mut file = File { definitions: Definitions::default(), text: String::new(), meter };
    let statement = &plan.subject.statement;
    file.define(
        "statement : Statement",
        format!(
            "{{ heapCount := {}\n    orMore := {}\n    region := {}\n    rule := {} }}",
            statement.heap_count,
            statement.or_more,
            syntax::condition(&statement.region).replace('\n', "\n  "),
            syntax::condition(&statement.rule).replace('\n', "\n  "),
        ),
    )?;
    file.define("pumps : List Pump", list(plan.reading.pumps().iter().map(syntax::pump)))?;
    let head = match &plan.reading {
        Reading::Rule { link, .. } => {
            file.expr_link("ruleLink", link)?;
            "import MooreNim.Conclusion\n".to_owned()
        }
        Reading::Diagram { levels, link } => {
            file.link("ruleLink", "(Expr × Cursor)", link, |names, cursor: &Cursor| {
                let Cursor { region, level, index, offset } = cursor;
                format!("({}, ⟨{level}, {index}, {offset}⟩)", names.name(region))
            })?;
            format!("import MooreNim.Cursor\n\n{}", diagram(levels))
        }
    };
    file.expr_link("domainLink", &plan.domain_link)?;
    file.define("rule : Automaton", automaton(&plan.rule))?;
    file.define("domain : Automaton", automaton(&plan.domain))?;
    file.options(plan)?;
    file.invariant(plan)?;
    Ok(format!(
        "{head}\n/-! Nothing below needs to be trusted: `Proof.lean` checks it. -/\n\n\
         namespace Tables\n\n{}{}\nend Tables\n",
        file.definitions.text, file.text
    ))
}

struct File<'a, 'l> {
    definitions: Definitions,
    text: String,
    meter: &'a Meter<'l>,
}

impl File<'_, '_> {
    fn define(&mut self, heading: &str, body: String) -> Result<()> {
        self.meter.spend(body.len())?;
        self.meter.keep(2 * body.len())?;
        let _ = writeln!(self.text, "\nnoncomputable def {heading} :=\n  {body}");
        Ok(())
    }

    /// Defines a `Tree`, in parts.
    fn tree(&mut self, name: &str, entry_type: &str, entries: &[String]) -> Result<()> {
        let heading = format!("{name} : Tree {entry_type}");
        if entries.len() <= ENTRIES_PER_DEFINITION {
            return self.define(&heading, tree(entries));
        }
        let (low, high) = entries.split_at(entries.len() / 2);
        self.tree(&format!("{name}0"), entry_type, low)?;
        self.tree(&format!("{name}1"), entry_type, high)?;
        self.define(&heading, format!(".node {} {name}0 {name}1", low.len()))
    }

    fn expr_link(&mut self, name: &str, link: &Link<Expr>) -> Result<()> {
        self.link(name, "Expr", link, Definitions::name)
    }

    fn link<S>(
        &mut self,
        name: &str,
        state_type: &str,
        link: &Link<S>,
        write: impl Fn(&mut Definitions, &S) -> String,
    ) -> Result<()> {
        let mut states = Vec::new();
        for state in &link.states {
            self.meter.spend(STEPS_PER_STATE)?;
            states.push(write(&mut self.definitions, state));
        }
        self.tree(&format!("{name}States"), state_type, &states)?;
        let targets = table(link.targets.iter().copied());
        let body = format!(
            "⟨{}, {name}States,\n    {},\n    {targets}⟩",
            states.len(),
            arrows(&link.next)
        );
        self.define(&format!("{name} : Link {state_type}"), body)
    }

    fn options(&mut self, plan: &Plan<'_>) -> Result<()> {
        let options = &plan.options;
        let control_states: Vec<String> = plan
            .control_states
            .iter()
            .zip(&options.classes)
            .map(|(at, classes)| control_state(at, classes))
            .collect();
        self.tree("controlStates", "ControlState", &control_states)?;
        let move_rule = &plan.move_rule;
        let [on_rise, on_heap] =
            [0, 1].map(|letter| lists(options.next.iter().map(move |next| &next[letter])));
        self.define(
            "options : Options",
            format!(
                "⟨⟨{}, {}, {}⟩, .outcomes {}, rule, {}, controlStates,\n    ⟨{on_rise},\n    {on_heap}⟩,\n    {}⟩",
                move_rule.least,
                move_rule.cap,
                list(&move_rule.spares),
                plan.subject.is_misere,
                control_states.len(),
                table(options.codes.iter().copied()),
            ),
        )
    }

    fn invariant(&mut self, plan: &Plan<'_>) -> Result<()> {
        let triples = &plan.invariant.triples;
        let fields = [
            table(triples.iter().map(|triple| triple.rule)),
            table(triples.iter().map(|triple| triple.domain)),
            lists(triples.iter().map(|triple| &triple.classes)),
            arrows(&plan.invariant.next),
        ];
        let firsts = list(0..plan.move_rule.spares.len());
        let body = format!(
            "⟨options, domain, {firsts}, {},\n    {}⟩",
            triples.len(),
            fields.join(",\n    ")
        );
        self.define("invariant : Invariant", body)
    }
}

/// About the microseconds that it takes to write one state of a link.
const STEPS_PER_STATE: usize = 100;

fn automaton(automaton: &Automaton) -> String {
    let Automaton { start, idle, next, codes } = automaton;
    let codes = table(codes.iter().map(|&code| code.into()));
    format!("⟨{}, {start}, {idle},\n    {},\n    {codes}⟩", automaton.size(), arrows(next))
}

fn control_state(control_state: &ControlState, classes: &[usize]) -> String {
    let word = |word: &[Letter]| {
        list(word.iter().map(|&letter| if letter == RISE { ".rise" } else { ".heap" }))
    };
    let [on_rise, on_heap] = control_state.steps.each_ref().map(|steps| {
        list(steps.iter().map(|(written, next)| format!("({}, {next})", word(written))))
    });
    let control = &control_state.control;
    format!(
        "⟨⟨{}, {}, {}, {}⟩, ⟨{on_rise}, {on_heap}⟩, {},\n      {}⟩",
        list(&control.waiting),
        control.lag,
        control.spare,
        control.moved,
        word(&control_state.last_word),
        table(classes.iter().copied()),
    )
}

fn diagram(levels: &[DiagramLevel]) -> String {
    let children = |children: &[u32]| list(children.iter().map(|&child| Cursor::child(child)));
    let level = |level: &DiagramLevel| {
        let node = |(prefix, cycle)| format!("⟨{}, {}⟩", children(prefix), children(cycle));
        format!("[{}]", level.nodes().map(node).collect::<Vec<_>>().join(",\n    "))
    };
    format!(
        "/-- The diagram of the certificate. Its values are 0 for a loss, 1 for a win, and 2 outside the \
         region. -/\nnoncomputable def diagram : List (List Node) :=\n  [{}]\n",
        levels.iter().map(level).collect::<Vec<_>>().join(",\n   ")
    )
}
