//! How dispatchers are spelt, on the command line and in the book.

use std::{fmt, str::FromStr};

use itertools::Itertools;

use super::{Cuts, Dispatch};
use crate::{Error, Result, error::within, spelling};

const EXAMPLES: &str = "random; round-robin; shortest-queue; shortest-of:d=2; \
    least-work; sita; sita-best; sita:cuts=1/10";

impl Dispatch {
    /// Its name in the book, such as `Least work left`.
    pub fn label(&self) -> String {
        match self {
            Self::Random => "Random",
            Self::RoundRobin => "Round robin",
            Self::ShortestQueue => "Shortest queue",
            Self::ShortestOf(choices) => return format!("Shortest of {choices}"),
            Self::LeastWork => "Least work left",
            Self::Sita(Cuts::EqualLoads) => "SITA, equal loads",
            Self::Sita(Cuts::Best) => "SITA, best thresholds",
            Self::Sita(Cuts::At(_)) => "SITA",
            Self::Stale(rule, _) => return rule.label(),
            Self::Own(_) => "Your dispatcher",
        }
        .to_owned()
    }
}

impl FromStr for Dispatch {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, settings) = spelling::split(text);
        let name = name.replace([' ', '_'], "-");
        if let Some(choices) = name.strip_prefix("shortest-of-") {
            return format!("shortest-of:d={choices},{settings}").parse();
        }
        let refuse = |fault: String, example: &str| {
            Error::unreadable(text, format!("{fault}; write it as in {name}{example}"))
        };
        let bare = |rule: Self| match settings {
            "" => Ok(rule),
            _ => Err(Error::unreadable(text, format!("{name} takes no settings"))),
        };
        let stale = |rule: Self, period: Option<f64>| {
            let period = within("refresh", period.unwrap_or(0.0), 0.0..=1e100)?;
            Ok(rule.refreshed_every(period))
        };
        let refresh = || {
            let values = spelling::values(settings, ["refresh"]);
            values.map(|[period]| period).map_err(|fault| refuse(fault, ":refresh=5"))
        };
        match name.as_str() {
            "random" => bare(Self::Random),
            "round-robin" => bare(Self::RoundRobin),
            "shortest-queue" | "jsq" => stale(Self::ShortestQueue, refresh()?),
            "least-work" | "least-work-left" | "lwl" => {
                stale(Self::LeastWork, refresh()?)
            }
            "shortest-of" => {
                let [choices, period] = spelling::values(settings, ["d", "refresh"])
                    .map_err(|fault| refuse(fault, ":d=2,refresh=5"))?;
                match choices.unwrap_or(2.0) {
                    choices if choices >= 1.0 && choices.fract() == 0.0 => {
                        stale(Self::ShortestOf(choices as usize), period)
                    }
                    _ => Err(refuse("d must be a whole number from 1".into(), ":d=2")),
                }
            }
            "sita-best" => bare(Self::Sita(Cuts::Best)),
            "sita" if settings.is_empty() => Ok(Self::Sita(Cuts::EqualLoads)),
            "sita" => cuts(settings)
                .map(|cuts| Self::Sita(Cuts::At(cuts)))
                .map_err(|fault| refuse(fault, ":cuts=1/10, for three servers")),
            _ => Err(Error::unreadable(text, format!("write one such as {EXAMPLES}"))),
        }
    }
}

fn cuts(settings: &str) -> Result<Vec<f64>, String> {
    match settings.to_lowercase().split_once('=') {
        Some((key, sizes)) if matches!(key.trim(), "cut" | "cuts") => {
            sizes.split('/').map(|size| spelling::number(size.trim())).collect()
        }
        _ => Err(format!("`{settings}` is not a setting")),
    }
}

impl fmt::Display for Dispatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Random => "random".into(),
            Self::RoundRobin => "round-robin".into(),
            Self::ShortestQueue => "shortest-queue".into(),
            Self::ShortestOf(choices) => format!("shortest-of:d={choices}"),
            Self::LeastWork => "least-work".into(),
            Self::Sita(Cuts::EqualLoads) => "sita".into(),
            Self::Sita(Cuts::Best) => "sita-best".into(),
            Self::Sita(Cuts::At(cuts)) => {
                format!("sita:cuts={}", cuts.iter().join("/"))
            }
            Self::Stale(rule, period) => {
                let rule = rule.to_string();
                let separator = if rule.contains(':') { ',' } else { ':' };
                format!("{rule}{separator}refresh={period}")
            }
            Self::Own(_) => "own".into(),
        })
    }
}
