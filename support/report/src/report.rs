//! Everything that one run of an experiment found.

use anyhow::Context;
use serde::{Deserialize, Serialize};

use crate::lookup::{check_names, find};
use crate::names::written_out;
use crate::{Claim, Figure, Pen, Result, Table};

/// Tables, figures drawn from those tables, notes and goals.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Report {
    /// The tables, in the order in which they are printed.
    pub tables: Vec<Table>,
    /// The figures.
    pub figures: Vec<Figure>,
    /// Goals to try.
    pub goals: Vec<Goal>,
    /// Sentences that a reader needs beside the numbers.
    pub notes: Vec<String>,
    /// A tool's command that prints the same results. A lab shows it in place of the
    /// command that runs the experiment.
    pub command: Option<String>,
    /// The names that have a pen of their own.
    pub pens: Vec<(String, Pen)>,
    /// What must be true of its cells. A snapshot does not keep these.
    pub claims: Vec<Claim>,
}

/// Something for a reader to bring about by turning the knobs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    /// What to try, such as "Make FCFS ten times slower than SRPT".
    pub text: String,
    /// Whether this run did it.
    pub met: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    known_as: Option<String>,
}

impl Goal {
    /// The name under which a reader's progress is kept: the words of its text in
    /// snake_case, unless [`Report::known_as`] gave it another.
    pub fn name(&self) -> String {
        self.known_as.clone().unwrap_or_else(|| {
            let words = self.text.split(|c: char| !c.is_ascii_alphanumeric());
            let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
            words.join("_").to_ascii_lowercase()
        })
    }
}

impl Report {
    /// An empty report.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a table.
    pub fn table(mut self, table: Table) -> Self {
        self.tables.push(table);
        self
    }

    /// Adds a [`Chart`](crate::Chart), [`Bars`](crate::Bars) or a
    /// [`Timeline`](crate::Timeline).
    pub fn figure(mut self, figure: impl Into<Figure>) -> Self {
        self.figures.push(figure.into());
        self
    }

    /// Adds a goal.
    pub fn goal(mut self, text: impl Into<String>, met: bool) -> Self {
        self.goals.push(Goal { text: text.into(), met, known_as: None });
        self
    }

    /// Names the goal just added, so that its text can change and readers keep their
    /// tick.
    pub fn known_as(mut self, name: &str) -> Self {
        self.goals.last_mut().expect("add a goal first").known_as = Some(name.into());
        self
    }

    /// Adds a note, unless the report already has the same one.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        let text = text.into();
        if !self.notes.contains(&text) {
            self.notes.push(text);
        }
        self
    }

    /// Adds each of these notes; an `Option` will do.
    pub fn notes(self, notes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        notes.into_iter().fold(self, Self::note)
    }

    /// Gives the series of this name a pen, unless it has one.
    pub fn set_pen(&mut self, name: &str, pen: Pen) {
        let name = written_out(name);
        if self.pen_of(&name).is_none() {
            self.pens.push((name, pen));
        }
    }

    /// The pen of the series that a figure prints under this name, if it has its own.
    pub(crate) fn pen_of(&self, name: &str) -> Option<Pen> {
        self.pens.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    /// The table of that name.
    pub fn find_table(&self, name: &str) -> Result<&Table> {
        let tables = self.tables.iter().map(|table| (table.name.as_str(), table));
        find("the report", "table", name, tables)
    }

    /// The figure of that name.
    pub fn find_figure(&self, name: &str) -> Result<&Figure> {
        let figures = self.figures.iter().map(|figure| (figure.name(), figure));
        find("the report", "figure", name, figures)
    }

    /// Refuses NaN, ragged rows, clashing names and figures of missing columns.
    pub(crate) fn check(&self) -> Result<()> {
        check_names("table", self.tables.iter().map(|table| table.name.as_str()))?;
        check_names("figure", self.figures.iter().map(Figure::name))?;
        let goals: Vec<_> = self.goals.iter().map(Goal::name).collect();
        check_names("goal", goals.iter().map(String::as_str))?;
        self.tables.iter().try_for_each(Table::check)?;
        self.figures.iter().try_for_each(|figure| {
            let name = figure.name();
            figure.check(self).with_context(|| format!("in the figure `{name}`"))
        })
    }
}
