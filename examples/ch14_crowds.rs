//! The peak of clients that pick bins at random, beside that of an even plan.

use experiment::prelude::*;
use rand::RngExt;
use sim::{Source, retry::RandomPeak};

fn fullest_bin(clients: usize, bins: usize, source: &mut Source) -> f64 {
    let mut counts = vec![0.0; bins];
    for _ in 0..clients {
        counts[source.random_range(0..bins as u32) as usize] += 1.0;
    }
    counts.into_iter().fold(0.0, f64::max)
}

#[experiment(simulated, "The most retries in one bin")]
fn main(
    #[knob("Clients for each bin", 10 in 1..=10)] per_slot: usize,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    let (mut means, mut source) = (page.table("means", []), run.source());
    for bins in run.each([2, 10, 100]) {
        let clients = per_slot * bins;
        let peaks = run.repeats(8000).map(|_| fullest_bin(clients, bins, &mut source));
        means += row! {
            clients,
            slots as "Bins": bins,
            even as "Peak, even plan": per_slot,
            exact as "Mean peak with jitter": RandomPeak::new(clients, bins)?.mean(),
            #[agrees_with(exact)]
            simulated as "The same, simulated": Measured::mean_of(peaks),
        };
    }
    Ok(())
}
