//! How near to the right number a reader's answer must be.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use report::{Cell, Format};

use super::value::Found;

#[derive(Clone, Copy)]
pub enum Tolerance {
    /// A fraction of the right number.
    Relative(f64),
    /// A distance, in the cell's own unit.
    Absolute(f64),
}

impl FromStr for Tolerance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let within =
            |text: &str, end| text.parse().ok().filter(|n| (0.0..end).contains(n));
        let tolerance = match text.strip_suffix('%') {
            Some(percent) => within(percent, 100.0).map(|n| Self::Relative(n / 100.0)),
            None => within(text, f64::INFINITY).map(Self::Absolute),
        };
        tolerance.with_context(|| {
            format!(
                "`{text}` is no tolerance; write a percentage under 100, such as `5%`, \
                 or a distance, such as `0.5`"
            )
        })
    }
}

impl Tolerance {
    pub const USUAL: Self = Self::Relative(0.05);

    /// How far from `right` an answer may lie. Fails if that would mark unfairly.
    pub fn margin(self, right: f64, found: &Found) -> Result<f64> {
        let margin = match self {
            Self::Relative(fraction) => {
                ensure!(
                    right != 0.0,
                    "the answer is 0, so give a tolerance without `%`"
                );
                fraction * right.abs()
            }
            Self::Absolute(distance) => {
                ensure!(
                    !found.percent || distance < 1.0,
                    "the cell holds a fraction, so write a tolerance of two percentage \
                     points as `0.02`"
                );
                distance
            }
        };
        // With a narrower one, the true value might be marked wrong.
        if let Some((_, high)) = found.cell.interval() {
            ensure!(
                high - right <= margin * (1.0 + 1e-9),
                "the tolerance is narrower than the simulation's own interval, ± {}",
                written(high - right, found.percent)
            );
        }
        ensure!(
            (found.shown() - right).abs() <= margin + right.abs() * 1e-9,
            "the tolerance is so narrow that the printed answer, {}, would be wrong",
            found.quoted.text
        );
        Ok(margin)
    }

    /// A sentence for the reader.
    pub fn describe(self, percent: bool) -> String {
        let unit = if percent { "Answer as a percentage. " } else { "" };
        let distance = match self {
            Self::Relative(0.0) | Self::Absolute(0.0) => {
                return format!("{unit}Give the exact answer.");
            }
            Self::Relative(fraction) => written(fraction, true),
            Self::Absolute(distance) if percent => {
                let points = written(distance * 100.0, false);
                let plural = if points == "1" { "" } else { "s" };
                format!("{points} percentage point{plural}")
            }
            Self::Absolute(distance) => written(distance, false),
        };
        format!("{unit}We accept any answer within {distance} of the right one.")
    }
}

fn written(number: f64, percent: bool) -> String {
    Format { percent, ..Format::default() }.print(&Cell::Real(number)).value
}
