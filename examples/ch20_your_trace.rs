//! `replay` as a lab: the reader's own log, under several policies.

use experiment::prelude::*;
use experiment::report::{self, Knob, Sample, Settings, command_line};
use logs::{Trace, TraceOptions};
use sim::policy::AnyPolicy;
use study::{Answers, Asked, Count, Picture, Study, Targets, Wording};

const SYNTHETIC: Sample = Sample {
    path: "data/synthetic-requests.csv",
    bytes: include_bytes!("../data/synthetic-requests.csv"),
    columns: |file| Trace::columns(file).unwrap_or_default(),
};
const FILE: Knob<String> = Knob::file(
    "file",
    "CSV or JSON lines, with a row for each job: up to 2 million, in 1 GB",
    SYNTHETIC,
);

/// A column that the sample has some use for.
const fn column(
    name: &'static str,
    help: &'static str,
    default: &'static str,
) -> Knob<String> {
    Knob::column(name, help, default).suggest(&[
        "timestamp",
        "prompt_tokens",
        "output_tokens",
        "predicted_tokens",
    ])
}
const ARRIVAL: Knob<String> = column(
    "arrival",
    "When each job arrived; date+time joins two columns",
    "timestamp",
);
const SIZE: Knob<String> =
    column("size", "The work that each job needs", "output_tokens");
const ESTIMATE: Knob<String> =
    column("estimate", "What policies see in place of the size", "");
const PATIENCE: Knob<String> = column("patience", "How long each job will wait", "");
const START: Knob<String> =
    Knob::column("start", "When service began, if there is no size", "")
        .for_new_file("");
const END: Knob<String> =
    Knob::column("end", "When service ended", "").for_new_file("");

const SIZE_UNIT: Knob<&str> = Knob::choice(
    "size_unit",
    "The unit of the sizes. For tokens or bytes, choose other and set the speed",
    &["auto", "s", "ms", "µs", "min", "same as arrival", "other"],
    "auto",
)
.for_new_file("auto");
const SERVERS: Knob<Count> =
    Knob::text("servers", "How many servers; auto picks enough for load 0.8", "4")
        .suggest(&[
            "auto", "1", "2", "3", "4", "5", "6", "8", "10", "12", "16", "32", "64",
        ])
        .for_new_file("auto");
const TARGETS: Knob<Targets> = Knob::text(
    "targets",
    "Find the fewest servers that meet these. wait:p95=5 asks that 95% of jobs start within 5",
    "",
)
.suggest(&["response:p99=30", "response:mean=5", "wait:p95=5", "wait:mean=1", "served=0.99"])
.for_new_file("");
const SPEED: Knob<f64> = Knob::number(
    "speed",
    "How much size one server processes in a unit of time. If sizes are times, use 1",
    1e-9..=1e12,
    25.0,
)
.log()
.for_new_file("1");
const ALPHA: Knob<f64> = Knob::number(
    "alpha",
    "Below 1, the lab makes estimates of this quality from the sizes",
    0.0..=1.0,
    1.0,
)
.for_new_file("1");

#[experiment(seeded, "Your own trace under several policies")]
fn main(
    #[knob(FILE)] file: String,
    #[knob(ARRIVAL)] arrival: String,
    #[knob(SIZE)] size: String,
    #[knob(ESTIMATE)] estimate: String,
    #[knob(PATIENCE)] patience: String,
    #[knob(START)] start: String,
    #[knob(END)] end: String,
    /// Whether the first row has names, and is not a job
    #[knob("auto" in ["auto", "yes", "no"], about_file)]
    header: &str,
    /// Rows to keep, as in outcome=served; separate several with commas
    #[knob("", about_file)]
    only: String,
    /// What to do at a row that cannot be read
    #[knob("stop" in ["stop", "skip"], about_file)]
    bad_rows: &str,
    /// If arrival times are coarser than the jobs: take them as written, or spread each over its tick
    #[knob("auto" in ["auto", "exact", "spread"], about_file)]
    stamps: &str,
    /// What arrivals count, if they are plain numbers
    #[knob("auto" in ["auto", "s", "ms", "µs", "min"], about_file)]
    arrival_unit: &str,
    /// The decimal mark, if 1,234 is in doubt
    #[knob("auto" in ["auto", "point", "comma"], about_file)]
    decimal: &str,
    /// The order, if 01/03/24 is in doubt
    #[knob("auto" in ["auto", "dmy", "mdy", "ymd"], about_file)]
    dates: &str,
    /// Serial dates are like 45365.39583, and compact ones like 20240314093000
    #[knob("auto" in ["auto", "numbers", "serial", "compact"], about_file)]
    times: &str,
    /// Whether to stop at rows that may be misread
    #[knob("check" in ["check", "trust"], about_file)]
    layout: &str,
    /// Jobs to run first, and leave out of the results
    #[knob(0 in 0..=100_000, about_file)]
    warm_up: usize,
    #[knob(SIZE_UNIT)] size_unit: &str,
    #[knob(SERVERS)] servers: Count,
    #[knob(TARGETS)] targets: Targets,
    #[knob(SPEED)] speed: f64,
    #[knob(ALPHA)] alpha: f64,
    /// The policies to compare. Type your own as in rank:sqrt(estimate)
    #[knob(["fcfs", "sjf", "srpt"], suggest = [
        "fcfs", "lcfs", "random", "ps", "fb", "sjf", "psjf", "srpt", "srpt-b", "gittins", "nudge",
    ])]
    policies: Vec<AnyPolicy>,
    /// How to break down the response times
    #[knob("percentiles" in ["percentiles", "by_size", "over_time"])]
    figure: &str,
    settings: &Settings,
    page: &mut Page,
) -> Result<()> {
    require!(
        "alpha",
        alpha == 1.0 || estimate.is_empty(),
        "first set estimate to none"
    );
    require!(
        ["start", "end"],
        size.is_empty() || (start.is_empty() && end.is_empty()),
        "first set size to none"
    );
    let no_header = match header {
        "auto" => settings.read(&FILE, |file| Ok(Trace::outline(file)?.no_header))?,
        _ => header == "no",
    };
    let has_our_jobs = (arrival.as_str(), size.as_str())
        == ("timestamp", "output_tokens")
        && patience.is_empty()
        && only.is_empty();
    let chosen = |name: String| Some(name).filter(|name| !name.is_empty());
    let filters = only.split(',').filter(|filter| !filter.trim().is_empty());
    let answers = Answers { size_unit, arrival_unit, speed, servers };
    let pictures = Picture::ALL.into_iter().filter(|(name, _)| *name == figure);
    let mut study = Study {
        routings: Vec::new(),
        options: TraceOptions {
            arrival: chosen(arrival),
            size: chosen(size),
            start: chosen(start),
            end: chosen(end),
            estimate: Some(estimate),
            patience: Some(patience),
            no_header,
            only: filters.map(str::parse).collect::<Result<_, _>>().blame("only")?,
            skip_bad_rows: bad_rows == "skip",
            has_speed: answers.set_a_speed(),
            decimal: decimal.parse().ok(),
            dates: dates.parse().ok(),
            times: times.parse().ok(),
            trust_layout: layout == "trust",
        },
        stamps: stamps.parse().ok(),
        alpha: (alpha < 1.0).then_some(alpha),
        seed: settings.seed(),
        policies,
        servers: sim::Servers::ONE,
        asked: Asked { targets: targets.0, ..Asked::default() },
        warm_up,
        pictures: pictures.map(|(_, picture)| ("chosen", picture)).collect(),
        per_job: false,
        format: "table".into(),
        wording: Wording::Controls,
    };
    let trace = settings.read(&FILE, |file| answers.read(file, &mut study, page))?;
    let found = study
        .write(&trace, page, &|done| settings.progress(done))
        .blame(["targets", "policies", "servers", "patience"])?;
    let searches = !study.asked.targets.is_empty();
    if !searches {
        // The page has a place only for the tables that the book's own settings give.
        let mut invitation =
            report::Table::new("search").column("hint", "Fewest servers");
        invitation.push(report::row!["Set the targets to find the fewest servers."]);
        page.untyped(invitation);
    }
    let flags = study.flags(&trace);
    page.command(command_line(
        "replay",
        &file,
        flags.iter().map(|(flag, value)| (*flag, value.as_deref())),
    ));

    // Other jobs, or another speed, could meet these by chance.
    let is_ours = file == SYNTHETIC.path;
    let is_as_in_the_book = is_ours
        && has_our_jobs
        && study.servers.speed() == 25.0
        && warm_up == 0
        && !searches;
    let mean = |policy: &str| {
        found.means[study.policies.iter().position(|one| one.name() == policy)?]
    };
    let saves_under = |policy, share: f64| {
        let means = mean(policy).zip(mean("fcfs"));
        is_as_in_the_book && means.is_some_and(|(own, fcfs)| own > fcfs * (1.0 - share))
    };
    page.goal(
        "With true sizes, add servers until SRPT’s mean is within 5% of FCFS’s",
        saves_under("srpt", 0.05)
            && !trace.has_estimates()
            && study.servers.count() > 4,
    )
    .known_as("with_true_sizes_add_servers_until_srpt_saves_under_5_of_fcfs_s_mean");
    page.goal(
        "Keep the load above 0.5. Make the estimates worse, until SJF’s mean is \
         more than 90% of FCFS’s mean",
        saves_under("sjf", 0.1) && trace.has_estimates() && found.load > Some(0.5),
    )
    .known_as("above_load_0_5_find_estimates_so_poor_that_sjf_saves_under_10");
    page.goal("Replay a file of your own", !is_ours);
    Ok(())
}
