//! The statement of a theorem.

use moore_formula::Formula;
use moore_nim::{Games, Measure, Portrait};

use super::{
    layout,
    passage::{Part, Passage, Role},
    portrait,
};

const NOTATION_IN_PYTHON: &str =
    "Let x list the heaps in ascending order, and let g[0] = x[0] and g[i] = x[i] - x[i-1].";

const NOTATION: &str = "Let a position `x` have the heaps `x[0] <= ... <= x[n-1]`, and the gaps \
    `g[0] = x[0]` and `g[i] = x[i] - x[i-1]` for `0 < i < n`.";

const IN_PYTHON: &str = "in the notation of Python:";

/// That a rule or a diagram gives the outcomes, or the Grundy values, of some games.
#[derive(Debug, Clone)]
pub(crate) struct Statement {
    games: Games,
    conclusion: Conclusion,
    region: Option<Formula>,
}

#[derive(Debug, Clone)]
enum Conclusion {
    Rule(Measure, Formula),
    /// The end of a sentence, with its mathematics between backticks.
    Words(String),
    Portrait(Portrait),
    /// That this is true at each position.
    Lemma(Formula),
}

impl Statement {
    /// For outcomes, that `rule` is true exactly at the losses.
    pub(crate) fn new(games: Games, measure: Measure, rule: &Formula) -> Self {
        Self { games, conclusion: Conclusion::Rule(measure, rule.clone()), region: None }
    }

    /// One with no formula. `conclusion` follows "Then for heaps of every size,".
    pub(crate) fn in_words(games: Games, conclusion: String) -> Self {
        Self { games, conclusion: Conclusion::Words(conclusion), region: None }
    }

    /// That the losses are periodic in each cone of `portrait`.
    pub(crate) fn of_portrait(portrait: &Portrait) -> Self {
        let games = Games::One { game: portrait.game().clone(), heaps: portrait.heaps() };
        Self { games, conclusion: Conclusion::Portrait(portrait.clone()), region: None }
    }

    /// That `formula` is true at each position.
    pub(crate) fn of_lemma(games: Games, formula: &Formula) -> Self {
        Self { games, conclusion: Conclusion::Lemma(formula.clone()), region: None }
    }

    /// The same for just the positions at which `region` is true. But for a lemma, no move leaves them.
    pub(crate) fn within(self, region: Option<&Formula>) -> Self {
        Self { region: region.cloned(), ..self }
    }

    /// The rules, and then the `notation` of ascending heaps or that of labelled ones.
    fn setting(&self, notation: &str) -> String {
        let is_labelled = self.games.one().is_some_and(|(game, _)| game.is_labelled());
        let notation = if is_labelled {
            "Let `x[i]` be the heap with the label `i`, from 0."
        } else {
            notation
        };
        format!("{} {notation}", super::games::described(&self.games))
    }

    /// The theorem with its formulas in Python.
    pub(crate) fn in_python(&self) -> Passage {
        let setting = self.setting(NOTATION_IN_PYTHON);
        let mut parts = Vec::new();
        let is_rule = matches!(self.conclusion, Conclusion::Rule(..));
        let (lead, ending) = if let Some(region) = &self.region {
            let notation = if is_rule { format!(", {IN_PYTHON}") } else { ":".to_owned() };
            parts.push(Part::prose(format!(
                "{setting} Let the region be the positions at which this is true{notation}"
            )));
            parts.push(Part::Python(region.one_line()));
            let lead = if is_rule {
                "Then no move leaves the region, and throughout the region"
            } else {
                "Then throughout the region,"
            };
            (lead.to_owned(), ":".to_owned())
        } else {
            (format!("{setting} Then for heaps of every size,"), format!(", {IN_PYTHON}"))
        };
        parts.extend(self.conclusion.in_python(&lead, &ending));
        Passage { role: Role::Theorem, parts }
    }

    /// The theorem in mathematics, and then the formulas that it sets, as they were proved.
    pub(crate) fn in_mathematics(&self) -> Vec<Passage> {
        let setting = self.setting(NOTATION);
        let mut parts = Vec::new();
        let mut sources = Vec::new();
        let lead = if let Some(region) = &self.region {
            let lead = format!("{setting} Let `R` be the set of positions at which");
            if let Some(set) = layout::region(&lead, region, &self.games) {
                parts = set;
                sources.push(Part::prose(format!("The region `R` as it was checked, {IN_PYTHON}")));
                sources.push(Part::Python(region.one_line()));
            } else {
                parts.push(Part::prose(format!("{lead} this is true, {IN_PYTHON}")));
                parts.push(Part::Python(region.one_line()));
            }
            match self.conclusion {
                Conclusion::Lemma(_) => "Then throughout `R`,".to_owned(),
                _ => "Then no move leaves `R`, and throughout `R`,".to_owned(),
            }
        } else {
            format!("{setting} Then for heaps of every size,")
        };
        if let Conclusion::Portrait(portrait) = &self.conclusion
            && let Some(set) = portrait::in_mathematics(&lead, portrait, &self.games)
        {
            parts.extend(set);
        } else if let Some((set, rule)) = self.conclusion.in_mathematics(&lead, &self.games) {
            parts.extend(set);
            sources.push(Part::prose(format!("The rule as it was checked, {IN_PYTHON}")));
            sources.push(Part::Python(rule.one_line()));
        } else {
            parts.extend(self.conclusion.in_python(&lead, &format!(", {IN_PYTHON}")));
        }
        parts.extend(layout::glossary(&parts));
        vec![Passage { role: Role::Theorem, parts }, Passage { role: Role::Remark, parts: sources }]
    }
}

/// A rule for outcomes alone, on a page that has already said what the games and the letters are.
#[derive(Debug)]
pub(crate) struct Rule {
    pub games: Games,
    pub formula: Formula,
}

impl Rule {
    /// In mathematics if it can be set, and then in Python.
    pub(crate) fn in_mathematics(&self) -> Passage {
        let lead = "A position is a loss if and only if";
        let mut parts = layout::condition(lead, &self.formula, &self.games).unwrap_or_default();
        parts.extend(layout::glossary(&parts));
        parts.push(Part::Python(self.formula.one_line()));
        Passage { role: Role::Remark, parts }
    }
}

impl Conclusion {
    fn in_python(&self, lead: &str, ending: &str) -> Vec<Part> {
        let (measure, rule) = match self {
            Self::Words(words) => return vec![Part::prose(format!("{lead} {words}"))],
            Self::Portrait(portrait) => return portrait::in_python(lead, portrait),
            Self::Lemma(formula) => {
                let claim = format!("{lead} this is true at each position{ending}");
                return vec![Part::prose(claim), Part::Python(formula.one_line())];
            }
            Self::Rule(measure, rule) => (measure, rule),
        };
        let claim = match measure {
            Measure::Outcome => {
                "a position is a loss for the player to move exactly when this is true"
            }
            _ => "the Grundy value of a position is",
        };
        vec![Part::prose(format!("{lead} {claim}{ending}")), Part::Python(rule.one_line())]
    }

    /// With the formula that was set.
    fn in_mathematics(&self, lead: &str, games: &Games) -> Option<(Vec<Part>, &Formula)> {
        let Self::Rule(measure, rule) = self else { return None };
        let parts = if *measure == Measure::Outcome {
            let lead = format!("{lead} `x` is a loss for the player to move if and only if");
            layout::condition(&lead, rule, games)
        } else {
            layout::grundy_value(&format!("{lead} the Grundy value `G(x)` is"), rule, games)
        };
        Some((parts?, rule))
    }
}
