//! The jobs on boards.

use moore_nim::{
    Check, Count, Save, Separate,
    census::Request,
    settings::{FormulaText, Numbers, refuse_overwrites},
};
use pyo3::prelude::*;

use crate::{
    call::Output,
    game::Game,
    keywords::{Keywords, needed},
    worker::attend,
};

#[pyfunction]
pub(crate) fn count(
    game: &Game,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
) -> PyResult<Output> {
    let game = game.clone();
    attend(keywords, progress, move |mut call| {
        let by = FormulaText::read_any(call.keywords.formula("by")?.as_ref(), &mut call.limits)?;
        let scope = game.boards(call.keywords)?.scope(&mut call.limits)?;
        let mut count = Count::new(&scope);
        count.by = by.as_ref();
        count.tuples = call.keywords.has("tuples");
        count.checkpoints = call.keywords.path("checkpoint");
        call.rows(|report| report.counts(count))
    })
}

#[pyfunction]
pub(crate) fn check(
    game: &Game,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
) -> PyResult<Output> {
    let game = game.clone();
    attend(keywords, progress, move |mut call| {
        let rule = needed("rule", call.keywords.formula("rule")?)?.read(&mut call.limits)?;
        let scope = game.boards(call.keywords)?.scope(&mut call.limits)?;
        let mut check = Check::new(&scope, &rule, call.limits)?;
        check.examples = call
            .keywords
            .positive("examples", Check::MAX_EXAMPLES.into())?
            .unwrap_or(check.examples);
        call.verdict(|report| report.scores(check).map(Some))
    })
}

#[pyfunction]
pub(crate) fn separate(
    game: &Game,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
) -> PyResult<Output> {
    let game = game.clone();
    attend(keywords, progress, move |mut call| {
        let statistic =
            needed("statistic", call.keywords.formula("statistic")?)?.read(&mut call.limits)?;
        let scope = game.boards(call.keywords)?.scope(&mut call.limits)?;
        let separate = Separate::new(&scope, &statistic);
        call.verdict(|report| report.separations(separate, call.keywords.has("classes")).map(Some))
    })
}

#[pyfunction]
pub(crate) fn save(
    game: &Game,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
) -> PyResult<Output> {
    let game = game.clone();
    attend(keywords, progress, move |mut call| {
        let boards = game.boards(call.keywords)?;
        let output = needed("output", call.keywords.path("output"))?;
        refuse_overwrites([&*output], boards.files())?;
        let scope = boards.scope(&mut call.limits)?;
        let mut save = Save::new(&scope, &output);
        save.made_by = call.provenance().to_string();
        save.checkpoints = call.keywords.path("checkpoint");
        let saved = save.run(call.limits)?;
        call.rows(|report| report.saved(&saved))
    })
}

#[pyfunction]
pub(crate) fn plot(
    game: &Game,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
) -> PyResult<Output> {
    let game = game.clone();
    attend(keywords, progress, move |mut call| {
        let slicing = game.slicing(call.keywords)?;
        let path = call.keywords.path("output");
        refuse_overwrites(path.as_deref(), slicing.files())?;
        let plot = slicing.plot(&mut call.limits)?;
        let captions = call.captions();
        let mut shown = Vec::new();
        let mut output = call.rows(|report| {
            let picture = report.picture(plot, captions, path.as_deref())?;
            let svg = picture.svg().into_bytes();
            shown = vec![("png", picture.png()?), ("svg", svg), ("pdf", picture.pdf())];
            shown.extend(array_of(picture.grid()));
            Ok(())
        })?;
        shown.into_iter().for_each(|(format, bytes)| output.show(format, bytes));
        Ok(output)
    })
}

/// The values of a picture, with -1 where there is no position, and their shape: each as 64-bit integers.
fn array_of(grid: &moore_nim::Grid) -> [(&'static str, Vec<u8>); 2] {
    let size = grid.slice.size();
    let ranges = grid.slice.fixed().iter().map(|fixed| fixed.last - fixed.first + 1);
    let shape = ranges.filter(|&values| values > 1).chain([size.height as u64, size.width as u64]);
    let values = grid.marks().iter().map(|mark| mark.value().map_or(-1, u64::cast_signed));
    [
        ("values", values.flat_map(i64::to_ne_bytes).collect()),
        ("shape", shape.flat_map(u64::to_ne_bytes).collect()),
    ]
}

#[pyfunction]
pub(crate) fn census(keywords: Keywords, progress: &Bound<'_, PyAny>) -> PyResult<Output> {
    attend(keywords, progress, |call| {
        let mut request = Request::new();
        request.heaps =
            call.keywords.parsed("n")?.as_ref().map_or(request.heaps, Numbers::heap_counts);
        request.maxes =
            call.keywords.parsed("max")?.map_or(request.maxes, |maxes: Numbers| maxes.0);
        request.heaps_per_move = call.keywords.parsed("k")?;
        request.caps = call.keywords.parsed("m")?;
        call.verdict(|report| report.take_census(request).map(Some))
    })
}
