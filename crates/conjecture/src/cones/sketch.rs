//! A portrait as it is written down, and its proof.

use moore_formula::Formula;
use moore_proof::{GameRule, HeapAutomaton};
use moore_rules::{Limits, Measure};

use super::{
    portrait::{Cone, Portrait, Wall},
    regions::Region,
    spelling::Names,
    text,
    vocabulary::Vocabulary,
};
use crate::ConjectureError;

/// The name of `sum(x)`.
const TOTAL: char = 'S';

/// The words of a [`Portrait`], which claim nothing until they are [proved](super::prove_portrait).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sketch {
    /// The forms that the cones may name, beside `S` for `sum(x)`.
    pub walls: Vec<Wall>,
    /// The [region](Cone::named_region) and the [rule](Cone::named_rule) of each cone.
    pub cones: Vec<(String, String)>,
}

/// That a gap or a wall, times `sign`, is at least `least`.
struct Bound<'a> {
    form: &'a str,
    sign: i32,
    least: i32,
}

impl From<&Portrait> for Sketch {
    fn from(portrait: &Portrait) -> Self {
        let words = |cone: &Cone| (cone.named_region.clone(), cone.named_rule.clone());
        Self { walls: portrait.walls.clone(), cones: portrait.cones.iter().map(words).collect() }
    }
}

impl Sketch {
    /// The first `whole` of `forms` are walls. The others are kept only if a cone names them.
    pub(super) fn of(
        (forms, whole): (Vec<Wall>, usize),
        regions: &[Region],
        vocabulary: &mut Vocabulary,
    ) -> Self {
        let mut used: Names = (1 << whole) - 1;
        let mut written = |cases: Vec<_>| {
            let (text, names) = text::body(&cases, vocabulary.all_names(), vocabulary);
            used |= names;
            text
        };
        let cones = (regions.iter())
            .map(|found| (written(vec![&found.bounds]), written(found.cosets.iter().collect())))
            .collect();
        let kept = forms.into_iter().enumerate().filter(|(index, _)| used >> index & 1 == 1);
        Self { walls: kept.map(|(_, wall)| wall).collect(), cones }
    }

    /// The portrait, if the checker of `moore-proof` finds it true of `automaton`, which has been proved.
    pub(super) fn proved(
        &self,
        automaton: &HeapAutomaton,
        idle_gaps: Vec<usize>,
        limits: &Limits<'_>,
    ) -> Result<Option<Portrait>, ConjectureError> {
        let (game, heaps) = (automaton.game().clone(), automaton.heaps());
        if !self.has_sound_walls(heaps) {
            return Ok(None);
        }
        let definitions = self.definitions();
        let formula = |named: &str| Formula::parse(&spelled_out(named, &definitions));
        let automaton_of = |rule: &Formula| {
            GameRule::new(game.clone(), heaps, Measure::Outcome, rule, limits)?.automaton(limits)
        };
        let gaps = (0..heaps).filter(|gap| !idle_gaps.contains(gap)).map(|gap| format!("g[{gap}]"));
        let forms: Vec<String> = gaps.chain(self.walls.iter().map(|it| it.name.into())).collect();

        // A closure is a cone whose bounds are moved onto their walls. If the closures hold all
        // positions, then one that is a margin from every wall is in a cone itself.
        let mut closures = vec!["False".to_owned()];
        let mut cones = Vec::new();
        for (named_region, named_rule) in self.cones.iter().cloned() {
            let Some(bounds) = bounds_of(&named_region, &forms) else { return Ok(None) };
            let (region, rule) = (formula(&named_region)?, formula(&named_rule)?);
            let claimed = automaton_of(&rule)?;
            if automaton.smallest_difference(&claimed, Some(&region), limits)?.is_some() {
                return Ok(None);
            }
            closures.push(closure(&bounds));
            let margin = bounds.iter().map(|bound| bound.least).fold(0, i32::max);
            let margin = margin.unsigned_abs().into();
            cones.push(Cone { region, rule, margin, named_region, named_rule });
        }
        let covered = automaton_of(&formula(&closures.join(" or "))?)?;
        let everything = automaton_of(&formula("True")?)?;
        let is_whole = covered.smallest_difference(&everything, None, limits)?.is_none();
        let walls = self.walls.clone();
        Ok(is_whole.then_some(Portrait { game, heaps, idle_gaps, walls, definitions, cones }))
    }

    /// Whether each has a letter of its own, and is 0 only on a plane.
    fn has_sound_walls(&self, heaps: usize) -> bool {
        let is_sound = |Wall { name, coefficients }: &Wall| {
            ('A'..TOTAL).contains(name)
                && coefficients.len() == heaps
                && coefficients.iter().all(|&coefficient| i8::try_from(coefficient).is_ok())
                && coefficients.iter().any(|&coefficient| coefficient != 0)
        };
        self.walls.iter().all(is_sound) && self.walls.is_sorted_by(|a, b| a.name < b.name)
    }

    fn definitions(&self) -> Vec<(char, String)> {
        let uses_total = self.cones.iter().any(|(_, rule)| rule.contains(TOTAL));
        let total = uses_total.then(|| (TOTAL, "sum(x)".to_owned()));
        self.walls.iter().map(|wall| (wall.name, wall.in_gaps())).chain(total).collect()
    }
}

/// The bounds of `region`, if it is nothing but bounds on `forms`, as in `A > 2 and g[1] >= 1`.
fn bounds_of<'a>(region: &'a str, forms: &[String]) -> Option<Vec<Bound<'a>>> {
    let bound = |text: &'a str| {
        let [form, operator, number] = text.split(' ').collect::<Vec<_>>()[..] else { return None };
        let number = i32::from(number.parse::<i16>().ok()?);
        let (sign, least) = match operator {
            ">=" => (1, number),
            ">" => (1, number + 1),
            "<=" => (-1, -number),
            "<" => (-1, 1 - number),
            _ => return None,
        };
        forms.iter().any(|known| known == form).then_some(Bound { form, sign, least })
    };
    region.split(" and ").filter(|&text| text != "True").map(bound).collect()
}

fn closure(bounds: &[Bound<'_>]) -> String {
    let moved = |Bound { form, sign, .. }: &Bound<'_>| format!(" and {sign} * {form} >= 0");
    bounds.iter().map(moved).fold("True".to_owned(), |all, bound| all + &bound)
}

/// The same formula, with each name's definition in its place.
fn spelled_out(named: &str, definitions: &[(char, String)]) -> String {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let letters: Vec<char> = named.chars().collect();
    let spelled = |word: &[char]| match definitions.iter().find(|(name, _)| word == [*name]) {
        Some((_, definition)) if definition.contains(' ') => format!("({definition})"),
        Some((_, definition)) => definition.clone(),
        None => word.iter().collect(),
    };
    letters.chunk_by(|&a, &b| is_in_word(a) && is_in_word(b)).map(spelled).collect()
}
