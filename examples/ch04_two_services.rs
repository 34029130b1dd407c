//! Two services with one load and one mean size, and four ways to improve the slow one.

use experiment::prelude::*;
use sim::dist::{Discrete, Distribution};
use sim::policy::BuiltIn::{Fcfs, Ps};
use sim::{Load, Queue, theory};

/// One job in a hundred has the rare size, and the rest have the common one.
fn queue(rate: f64, common: f64, rare: f64) -> Result<Queue> {
    let size = Discrete::new([(common, 0.99), (rare, 0.01)])?;
    let load = Load::new(rate * size.mean())?;
    Ok(Queue::new(size, load))
}

#[experiment(simulated, "Two services with one mean size")]
fn main(
    #[knob("Arrivals per second", 0.8 in 0.1..=0.95)] rate: f64,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    let (steady, spiky) = (queue(rate, 1.0, 1.0)?, queue(rate, 0.5, 50.5)?);
    let run = run.jobs(10_000_000).enough_for(&spiky, Fcfs, 50_000_000);
    let mut services = page.table("services", []);
    for (service, queue) in run.each([("Steady", &steady), ("Spiky", &spiky)]) {
        let mean = queue.size().mean();
        let exact = theory::fcfs(queue)? - mean;
        let wait = run.simulate(queue, Fcfs)?.response_time - mean;
        services += row! {
            service,
            mean as "Mean size",
            load: queue.load(),
            #[agrees_with(exact)] wait as "Mean wait, simulated",
        };
    }

    let mut remedies = page.table("remedies", []);
    for (remedy, queue, policy) in [
        ("None", &spiky, Fcfs),
        ("Short jobs twice as fast", &queue(rate, 0.25, 50.5)?, Fcfs),
        ("Long jobs twice as fast", &queue(rate, 0.5, 25.25)?, Fcfs),
        ("Server twice as fast", &queue(rate, 0.25, 25.25)?, Fcfs),
        ("Share the server (PS)", &spiky, Ps),
    ] {
        let response = theory::response_time(queue, policy)?;
        remedies += row! {
            remedy, load: queue.load(), #[digits(3)] response as "Mean response time",
        };
    }
    Ok(())
}
