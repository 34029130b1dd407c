//! The tables that `replay` prints.

use experiment::report::{Cell, Table, row};
use logs::Trace;
use sim::Servers;
use sim::observe::{Means, Measure, Outcome, Summary, Tally, Time};

use sim::workload::{Description, subtract_in_decimal};

use crate::Asked;
use crate::asked::{MEAN_WAIT, heading};
use crate::sheet::Sheet;

/// What follows the heading of a time.
pub fn unit(trace: &Trace) -> String {
    trace.unit().map_or(String::new(), |unit| format!(" ({})", unit.symbol))
}

pub fn trace(trace: &Trace, description: &Description, servers: Servers) -> Table {
    let mut table = Table::new("trace")
        .column("jobs", "Jobs")
        .column("span", &format!("Duration{}", unit(trace)))
        .column("servers", "Servers")
        .column("speed", "Speed")
        .column("load", "Load")
        .column("mean_size", "Mean size")
        .column("size_scv", "SCV of sizes")
        .column("gap_scv", "SCV of interarrivals");
    let mut cells = row![
        trace.jobs().len(),
        description.span,
        servers.count(),
        servers.speed(),
        description.load,
        description.mean_size,
        description.size_scv,
        description.gap_scv,
    ];
    if trace.has_estimates() {
        table = table
            .column("alpha", "Alpha")
            .decimals(3)
            .column("estimate_ratio", "Estimate/size");
        cells.extend(row![description.alpha, description.estimate_ratio]);
    }
    table.push(cells);
    table
}

/// What the tables show of one policy's run.
pub struct Line {
    pub policy: String,
    routing: Option<String>,
    pub servers: usize,
    load: Option<f64>,
    all: Means,
    largest: Means,
    slowdown: Option<f64>,
    median_and_p99: Vec<Option<f64>>,
    values: Vec<(Measure, Option<f64>)>,
}

impl Line {
    pub fn new(
        (policy, routing): (String, Option<String>),
        (servers, load): (usize, Option<f64>),
        summary: &mut Summary,
        tally: &Tally,
        asked: &Asked,
    ) -> Self {
        let value = |measure| match measure {
            Measure::Percentile(time, percent) => {
                (measure, summary.percentile_of(time, percent))
            }
            _ => (measure, tally.value(measure)),
        };
        Self {
            values: [MEAN_WAIT]
                .into_iter()
                .chain(asked.measures())
                .map(value)
                .collect(),
            policy,
            routing,
            servers,
            load,
            all: summary.all,
            largest: summary.largest,
            slowdown: summary.mean_slowdown(),
            median_and_p99: summary.quantiles(&[500_000, 990_000]),
        }
    }

    fn value(&self, measure: Measure) -> Option<f64> {
        self.values.iter().find(|it| it.0 == measure)?.1
    }

    pub fn served(&self) -> Option<f64> {
        self.all.fraction_served()
    }
}

/// For a program, a table has the shape of the one that `queue` prints, though a replay
/// has no interval and no formula. A person is spared those empty columns.
fn measured(value: Option<f64>, for_program: bool) -> Cell {
    match value {
        Some(mean) if for_program => Cell::Estimate { mean, half_width: None },
        _ => value.into(),
    }
}

pub fn summary(lines: &[Line], asked: &Asked, for_program: bool) -> Table {
    let measured = |value| measured(value, for_program);
    let added = |sheet: &mut Sheet<Line>| {
        if !asked.targets.is_empty() {
            sheet.column("servers", "Servers", true, |it| it.servers);
        }
        sheet.column("wait", "Mean wait", true, |it| measured(it.value(MEAN_WAIT)));
        sheet.column("wait_exact", "Formula", false, |_| Cell::Absent);
        if let Some(level) = asked.service_level() {
            sheet.percent("within", &heading(level), true, |it| {
                measured(it.value(level))
            });
            sheet.column("within_exact", "Formula", false, |_| Cell::Absent);
        }
    };
    let mut sheet = Sheet::new("summary", lines, for_program);
    sheet.column("policy", "Policy", true, |it| it.policy.clone());
    sheet.routing(|it| it.routing.clone());
    sheet.column("jobs", "Jobs", true, |it| it.all.served + it.all.lost);
    if !for_program {
        added(&mut sheet);
    }
    sheet.column("response", "Mean response", true, |it| {
        measured(it.all.response_time())
    });
    sheet.column("median", "Median", true, |it| it.median_and_p99[0]);
    sheet.column("p99", "99th pct", true, |it| it.median_and_p99[1]);
    sheet.column("slowdown", "Slowdown", true, |it| it.slowdown);
    sheet.percent("served", "Served", true, |it| measured(it.served()));
    sheet.column("largest_response", "Largest 1%: mean", true, |it| {
        it.largest.response_time()
    });
    let has_mean = lines.iter().any(|it| it.largest.served > 0);
    let title = if has_mean { "served" } else { "Largest 1%: served" };
    sheet.percent("largest_served", title, true, |it| it.largest.fraction_served());
    sheet.column("load", "Load", false, |it| it.load);
    sheet.column("response_exact", "Formula", false, |_| Cell::Absent);
    sheet.column("served_exact", "Formula", false, |_| Cell::Absent);
    // A program may count the columns, so those of `queue`'s flags come last.
    if for_program {
        added(&mut sheet);
    }
    sheet.finish()
}

pub fn tails(lines: &[Line], asked: &Asked, for_program: bool) -> Option<Table> {
    let rows = experiment::pairs(lines, asked.percentiles.iter().copied());
    let mut sheet = Sheet::new("tails", &rows, for_program);
    sheet.column("policy", "Policy", true, |row| row.0.policy.clone());
    sheet.routing(|row| row.0.routing.clone());
    sheet.column("percentile", "Percentile", true, |row| row.1);
    for (name, title, time) in
        [("wait", "Wait", Time::Wait), ("response", "Response", Time::Response)]
    {
        sheet.column(name, title, true, |row| {
            measured(row.0.value(Measure::Percentile(time, row.1)), for_program)
        });
        sheet.column(&format!("{name}_exact"), "Formula", false, |_| Cell::Absent);
    }
    (!rows.is_empty()).then(|| sheet.finish())
}

/// What became of each job in one run.
pub struct EachJob {
    pub policy: String,
    pub routing: Option<String>,
    pub outcomes: Vec<Outcome>,
    pub sent_to: Option<Vec<usize>>,
}

pub fn jobs(trace: &Trace, runs: Vec<EachJob>) -> Table {
    // Four significant digits would make one epoch time look like every other.
    let ends = runs.iter().flat_map(|run| &run.outcomes).map(|outcome| outcome.end);
    let decimals =
        decimals_to_show(ends.chain(trace.jobs().iter().map(|job| job.arrival)));
    let mut table = Table::new("jobs")
        .column("policy", "Policy")
        .column("arrival", "Arrival")
        .decimals(decimals)
        .column("size", "Size")
        .column("start", "Start")
        .decimals(decimals)
        .column("end", "End")
        .decimals(decimals)
        .column("served", "Served")
        .column("response", "Response")
        .column("wait", "Wait")
        .column("line", "Line");
    if runs.iter().any(|run| run.routing.is_some()) {
        table = table.column("dispatch", "Dispatch").column("server", "Server");
    }
    for EachJob { policy, routing, mut outcomes, sent_to } in runs {
        outcomes.sort_unstable_by_key(|outcome| outcome.job);

        for outcome in outcomes {
            let job = trace.jobs()[outcome.job];
            let mut cells = row![
                &policy,
                trace.file_time(job.arrival),
                job.size,
                outcome.start.map(|start| trace.file_time(start)),
                trace.file_time(outcome.end),
                outcome.served,
                outcome.served.then(|| subtract_in_decimal(outcome.end, job.arrival)),
                outcome.start.map(|start| subtract_in_decimal(start, job.arrival)),
                u64::from(trace.lines()[outcome.job]),
            ];
            if let Some(routing) = &routing {
                cells.extend(row![
                    routing,
                    sent_to.as_ref().map(|to| to[outcome.job] + 1)
                ]);
            }
            table.push(cells);
        }
    }
    table
}

/// Enough decimals for all these times, down to a microsecond.
fn decimals_to_show(times: impl Iterator<Item = f64> + Clone) -> u8 {
    let suffice = |&decimals: &u8| {
        let scale = 10_f64.powi(decimals.into());
        times.clone().all(|time| (time * scale).round() / scale == time)
    };
    (0..6).find(suffice).unwrap_or(6)
}
