//! Each remedy against the same outage, on the same requests, for several seeds.

use experiment::prelude::*;
use scenarios::database::*;
use sim::retry::storm::{Budget, Service, Tally};
use sim::retry::{Backoff, Strategy};

struct Remedy {
    name: &'static str,
    service: Service,
    /// The seconds of each run.
    runs: Vec<Vec<Tally>>,
}

fn remedies(outage: f64) -> Result<[Remedy; 9]> {
    let plain = || with_outage(outage);
    let backoff = Some(Backoff::new(Strategy::FullJitter, 30.0, 30.0)?);
    let services = [
        ("None", plain()),
        ("Backoff", Service { backoff, ..plain() }),
        ("10% budget", Service { budget: Budget::Share(0.1), ..plain() }),
        ("Token bucket", Service { budget: Budget::Earned(0.1), ..plain() }),
        ("Limit 1,000", Service { limit: Some(1000), ..plain() }),
        ("Limit 150", Service { limit: Some(150), ..plain() }),
        ("Drop expired", Service { margin: Some(0.0), ..plain() }),
        ("Drop early", Service { margin: Some(0.1), ..plain() }),
        ("Newest first", Service { newest_first: true, ..plain() }),
    ];
    Ok(services.map(|(name, service)| Remedy { name, service, runs: Vec::new() }))
}

fn scores(Remedy { name, service, runs }: &Remedy, rate: f64) -> impl Row + use<> {
    let from = |second: usize, count: fn(&Tally) -> u32| {
        Measured::mean_of(runs.iter().map(|run| mean(&run[second..], count)))
    };
    let delays = Vec::from_iter(runs.iter().filter_map(|run| recovery(service, run)));
    row! {
        remedy: name,
        #[at_most(rate.min(CAPACITY))]
        goodput as "Mean goodput per second": from(0, |it| it.answered),
        recovered as "Runs that recover": delays.len(),
        recovery as "Seconds to recover": Measured::mean_of(delays),
        late_goodput as "Goodput in the last 300 s": from(300, |it| it.answered),
        #[at_least(rate)] #[at_most(2.0 * rate)]
        late_sent as "Attempts in the last 300 s": from(300, |it| it.sent),
        runs: runs.len(),
    }
}

#[experiment(simulated, "What ends a storm")]
fn main(
    #[knob("Requests a second", 280.0 in 50.0..=350.0)] rate: f64,
    #[knob("The length of the outage, in seconds", 10.0 in 0.0..=60.0)] outage: f64,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    let mut remedies = remedies(outage)?;
    for run in run.repeats(8) {
        let requests = requests(rate, SECONDS, run.seed())?;
        for remedy in &mut remedies {
            remedy.runs.push(seconds(&remedy.service, &requests, run)?);
        }
    }
    page.table("scores", remedies.iter().map(|remedy| scores(remedy, rate)));

    // Each figure shows the first run of some remedies, ten seconds at a time.
    let figures = [("clients", 1..4), ("shedding", 4..6), ("choosing", 6..9)];
    let [clients, shedding, choosing] = figures.map(|(figure, shown)| {
        let mut paths = page.hidden(figure, []);
        for Remedy { name, runs, .. } in &remedies[shown] {
            for (index, stretch) in runs[0].chunks(10).enumerate() {
                paths += row! {
                    remedy: name,
                    time: 10 * index + 5,
                    #[pen(Teal)] goodput: mean(stretch, |it| it.answered),
                    work as "Work in the system": work(&stretch[4]),
                };
            }
        }
        paths
    });
    // The axis holds both budgets' curves, and lets the curve for backoff leave it.
    let budgets = remedies[2..4].iter().flat_map(|remedy| &remedy.runs[0]);
    let top = 1.2 * budgets.map(work).fold(TIMEOUT, f64::max);
    let axis = Axis::linear("Work in the system (s)").range(0.0..=top);
    let chart = page.chart("clients", "Time (s)", axis);
    chart.lines(clients.time, clients.work).series(clients.remedy);
    let Remedy { service: bucket, runs, .. } = &remedies[3];
    if let Some(delay) = recovery(bucket, &runs[0]).filter(|&delay| delay > 0.0) {
        let back = Annotation::note(bucket.outage.end + delay, TIMEOUT);
        chart.annotate(back.label("Goodput is back"));
    }
    chart.reference("Timeout", TIMEOUT).annotate(shading(bucket));
    for (figure, paths) in [("shedding", shedding), ("choosing", choosing)] {
        page.chart(figure, "Time (s)", Axis::linear("Goodput (per second)").min(0.0))
            .lines(paths.time, paths.goodput)
            .panels(paths.remedy)
            .annotate(shading(bucket));
    }
    Ok(())
}
