//! The jobs on every heap size.

use moore_nim::{
    Board, Budget, Error, Result, Verify,
    settings::{Exports, GameSettings, Theorems},
};
use pyo3::prelude::*;

use crate::{
    call::Output,
    game::Game,
    keywords::{Keywords, needed},
    worker::attend,
};

#[pyfunction]
pub(crate) fn prove(
    game: &Game,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
) -> PyResult<Output> {
    let game = game.clone();
    attend(keywords, progress, move |call| {
        let theorems = theorems(&game, call.keywords)?;
        match (call.keywords.formula("rule")?, call.keywords.formula("lemma")?) {
            (Some(rule), None) => call.verdict(|report| report.prove(&theorems, &rule)),
            (None, Some(lemma)) => call.verdict(|report| report.prove_lemma(&theorems, &lemma)),
            _ => Err(Error::input("give either a `rule` or a `lemma`")),
        }
    })
}

#[pyfunction]
pub(crate) fn discover(
    game: &Game,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
) -> PyResult<Output> {
    let game = game.clone();
    attend(keywords, progress, move |call| {
        let theorems = theorems(&game, call.keywords)?;
        call.verdict(|report| report.discover(&theorems, budget(call.keywords)?))
    })
}

#[pyfunction]
pub(crate) fn verify(keywords: Keywords, progress: &Bound<'_, PyAny>) -> PyResult<Output> {
    attend(keywords, progress, |call| {
        let mut verify = Verify::new(&needed("file", call.keywords.path("file"))?);
        verify.engine = call.keywords.engine()?.unwrap_or(verify.engine);
        verify.proof_time = budget(call.keywords)?.time;
        call.verdict(|report| report.verify(&verify, &exports(call.keywords)))
    })
}

#[pyfunction]
pub(crate) fn atlas(keywords: Keywords, progress: &Bound<'_, PyAny>) -> PyResult<Output> {
    attend(keywords, progress, |call| {
        let folder = needed("output", call.keywords.path("output"))?;
        if call.keywords.has("report") {
            return call.rows(|report| report.recheck_atlas(&folder));
        }
        let heaps = match call.keywords.parsed("n")? {
            Some(heaps) => heaps,
            None => GameSettings::ATLAS_HEAPS.parse().map_err(Error::input)?,
        };
        let games = call.keywords.games()?.of_atlas(&heaps)?;
        let measure = call.keywords.measure()?;
        call.rows(|report| report.extend_atlas(&folder, &games, measure, budget(call.keywords)?))
    })
}

fn theorems(game: &Game, keywords: &Keywords) -> Result<Theorems> {
    let games = game.games()?.clone();
    let fixed = games.heaps().map(|heaps| moore_nim::settings::HeapCounts::Each(vec![heaps]));
    let mut theorems = Theorems::new(games, needed("n", keywords.parsed("n")?.or(fixed))?);
    theorems.measure = keywords.measure()?;
    theorems.condition = keywords.formula("where")?;
    theorems.exports = exports(keywords);
    Ok(theorems)
}

fn exports(keywords: &Keywords) -> Exports {
    let mut exports = Exports::default();
    exports.certificate = keywords.path("output");
    exports.smt = keywords.path("smt");
    exports.lean = keywords.path("lean");
    exports
}

fn budget(keywords: &Keywords) -> Result<Budget> {
    let mut budget = keywords.resources()?.budget();
    let max_positions = keywords.positive("max_positions", Board::MAX_POSITIONS)?;
    budget.max_positions = max_positions.unwrap_or(budget.max_positions);
    Ok(budget)
}
