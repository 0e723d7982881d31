//! What a document is made of.

use moore_nim::Grid;

use crate::{
    math::{Passage, Rule, Statement},
    picture::{Chart, StateDrawing},
    table::Table,
};

pub(super) enum Block<'a> {
    /// With the name by which a cell may link to it.
    Heading {
        text: String,
        anchor: Option<String>,
    },
    Paragraph(String),
    /// A paragraph in the project's own words, whose citations of arXiv are links where they can be.
    Cited(String),
    /// A formula, or other text whose line breaks matter.
    Code(String),
    Table(Table),
    /// Small tables, each after its caption. HTML sets them side by side.
    Tables(Vec<(String, Table)>),
    /// LaTeX and HTML set it in mathematics.
    Theorem(Statement),
    Rule(Rule),
    Passage(Passage),
    /// Only LaTeX and HTML show it.
    States(StateDrawing),
    /// Pictures side by side. Only HTML shows them, and draws each as it is written.
    Charts(Vec<Chart>),
    Slices(&'a [Grid]),
    /// A picture beside the rest of its section.
    Beside(&'a Grid),
    /// Pictures, each a link to the heading with this anchor.
    Gallery(Vec<(&'a Grid, String)>),
}

pub(crate) struct Document<'a> {
    pub(super) title: String,
    pub(super) blocks: Vec<Block<'a>>,
}

impl<'a> Document<'a> {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading { text: text.into(), anchor: None });
    }

    /// A heading that a cell may link to. `anchor` has only letters, digits, `-` and `_`.
    pub(crate) fn section(&mut self, text: String, anchor: String) {
        self.blocks.push(Block::Heading { text, anchor: Some(anchor) });
    }

    /// A paragraph in the project's own words, with its mathematics between backticks.
    pub(crate) fn remark(&mut self, text: &str) {
        self.blocks.push(Block::Passage(Passage::remark(text)));
    }

    pub(crate) fn rule(&mut self, rule: Rule) {
        self.blocks.push(Block::Rule(rule));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub(crate) fn cited(&mut self, text: String) {
        self.blocks.push(Block::Cited(text));
    }

    pub(crate) fn code(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Code(text.into()));
    }

    pub(crate) fn theorem(&mut self, statement: Statement) {
        self.blocks.push(Block::Theorem(statement));
    }

    /// The outline of a proof, in the project's own words, with its mathematics between backticks.
    pub(crate) fn proof(&mut self, text: impl AsRef<str>) {
        self.blocks.push(Block::Passage(Passage::proof(text.as_ref())));
    }

    pub(crate) fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    pub(crate) fn tables(&mut self, tables: Vec<(String, Table)>) {
        self.blocks.push(Block::Tables(tables));
    }

    pub(crate) fn beside(&mut self, slice: &'a Grid) {
        self.blocks.push(Block::Beside(slice));
    }

    pub(crate) fn gallery(&mut self, slices: Vec<(&'a Grid, String)>) {
        self.blocks.push(Block::Gallery(slices));
    }

    pub(crate) fn states(&mut self, drawing: StateDrawing) {
        self.blocks.push(Block::States(drawing));
    }

    pub(crate) fn charts(&mut self, charts: Vec<Chart>) {
        self.blocks.push(Block::Charts(charts));
    }

    pub(crate) fn slices(&mut self, slices: &'a [Grid]) {
        self.blocks.push(Block::Slices(slices));
    }
}
