//! Erlang A from its birth–death chain, beside simulation, as the servers grow.

use experiment::prelude::*;
use sim::{Load, Queue, Servers, dist::Exponential, policy::Fcfs};

// ANCHOR: chain
/// The fraction served, when sizes have mean 1.
fn erlang_a(servers: usize, load: f64, mean_patience: f64) -> f64 {
    let rate = load * servers as f64;
    let (mut present, mut weight, mut mean_waiting) = (0, 1.0, 0.0);
    while weight > 1e-18 {
        present += 1;
        let busy = servers.min(present) as f64;
        let waiting = present as f64 - busy;
        weight *= rate / (busy + waiting / mean_patience);
        // The earlier weights add up to 1, so adding the new weight gives `total`.
        // Divide by `total`, so that the sum is 1 again. This prevents overflow.
        let total = 1.0 + weight;
        mean_waiting = (mean_waiting + weight * waiting) / total;
        weight /= total;
    }
    1.0 - mean_waiting / mean_patience / rate
}
// ANCHOR_END: chain

#[derive(Row)]
struct Served {
    /// Mean patience
    patience: f64,
    servers: usize,
    /// Erlang A
    #[percent]
    #[decimals(2)]
    exact: f64,
    /// Simulation
    #[percent]
    #[agrees_with(exact)]
    simulated: Measured,
}

fn measure(servers: usize, load: f64, patience: f64, run: Run) -> Result<Served> {
    // ANCHOR: queue
    let queue = Queue::new(Exponential::with_mean(1.0)?, Load::new(load)?)
        .with_servers(Servers::new(servers)?)
        .with_patience(Exponential::with_mean(patience)?);
    // ANCHOR_END: queue
    // More servers take more customers to settle.
    let run = run.jobs(45_000 * servers.max(100) as u64);
    let simulated = run.simulate(&queue, Fcfs)?.served;
    Ok(Served {
        patience,
        servers,
        exact: erlang_a(servers, load, patience),
        simulated,
    })
}

#[experiment(simulated, "Erlang A")]
fn main(
    #[knob("Arriving work, divided by capacity", 1.4 in 0.8..=2.0)] load: f64,
    /// Numbers of servers
    #[knob([1, 10, 100, 1000] in 1..=1000)]
    servers: Vec<usize>,
    /// Mean patiences, in mean sizes
    #[knob([0.1, 1.0, 10.0] in 0.05..=10.0)]
    mean_patiences: Vec<f64>,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    let cases = pairs(mean_patiences.clone(), servers);
    let served = run.map(cases, |(patience, k)| measure(k, load, patience, run))?;
    let served = page.table("served", served);

    let counts = [1, 2, 3, 4, 6, 10, 15, 20, 30, 50, 100, 200, 500, 1000];
    let curves =
        page.curve("curves", pairs(mean_patiences, counts), |(patience, servers)| {
            let exact = erlang_a(servers, load, patience);
            Ok(row! {
                patience as "Mean patience",
                servers,
                #[percent] #[decimals(2)] #[at_most(1.0 / load)] exact as "Erlang A",
            })
        })?;
    page.chart("by_servers", Axis::log("Servers"), "Fraction served")
        .theory(curves.servers, curves.exact)
        .points(served.servers, served.simulated)
        .series(served.patience)
        .reference("Upper bound", load.recip().min(1.0));
    Ok(())
}
