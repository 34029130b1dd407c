//! Three ways to combine a jittered sleep with a server's "not before".

use experiment::prelude::*;
use sim::retry::{Backoff, Strategy};

const CLIENTS: usize = 1000;
const BIN: f64 = 100.0;

#[experiment(seeded, "The earliest retry time that the server allows")]
fn main(
    #[knob("The wait that the server asks for, in ms", 1000.0 in 0.0..=2000.0)]
    wait: f64,
    #[knob("The backoff window, in ms", 1280.0 in 10.0..=2000.0)] ceiling: f64,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    let backoff = Backoff::new(Strategy::FullJitter, ceiling, ceiling)?;
    let source = &mut run.source();
    let sleeps = [(); CLIENTS].map(|()| backoff.sleeps().draw(source));
    // ANCHOR: rules
    let rules = [
        ("Ignore the server", sleeps),
        ("Take the later", sleeps.map(|sleep| sleep.max(wait))),
        ("Add them", sleeps.map(|sleep| wait + sleep)),
    ];
    // ANCHOR_END: rules

    let (mut scores, mut bins) = (page.table("scores", []), page.hidden("bins", []));
    for (rule, starts) in rules {
        let mut counts = vec![0_usize; ((wait + ceiling) / BIN) as usize + 2];
        starts.iter().for_each(|start| counts[(start / BIN) as usize] += 1);
        let mean = starts.iter().sum::<f64>() / CLIENTS as f64;
        scores += row! {
            rule,
            early as "Early retries": starts.iter().filter(|&&start| start < wait).count(),
            peak as "Most retries in 100 ms": counts.iter().max(),
            #[decimals(0)] mean as "Mean start (ms)",
        };
        for (bin, starts) in counts.into_iter().enumerate() {
            bins += row! { rule, time: bin as f64 * BIN, starts };
        }
    }
    page.chart("starts", "Time since the refusal (ms)", "Starts in 100 ms")
        .area(bins.time, bins.starts)
        .panels(bins.rule)
        .annotate(Annotation::vertical(wait).key("the server's time"));
    Ok(())
}
