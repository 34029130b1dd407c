//! The retry schedules: four plans for four refused clients, and one of your own.

use experiment::prelude::*;
use sim::retry::{Bin, Plan, Retry, Window};

const PLANS: [(&str, &[f64]); 4] = [
    ("At once", &[0.0, 0.0, 0.0, 0.0]),
    ("Spread", &[1.0, 3.0, 6.0, 8.0]),
    ("Shifted", &[3.0, 3.0, 3.0, 3.0]),
    ("One pair", &[1.0, 1.0, 6.0, 8.0]),
];

fn plan(delays: &[f64], bin_width: f64) -> Result<Plan> {
    Window::new(10.0, 20.0, 30.0)?.plan(delays, bin_width).blame("delays")
}

fn scores(plan: &Plan) -> impl Row + use<> {
    row! {
        delays: list(plan, |retry| retry.delay),
        starts: list(plan, |retry| retry.start),
        total: plan.total(),
        peak: plan.peak(),
        mean_start: plan.mean_start(),
    }
}

fn list(plan: &Plan, time: fn(&Retry) -> f64) -> String {
    Vec::from_iter(plan.retries.iter().map(|retry| time(retry).to_string())).join(", ")
}

#[experiment(exact, "The retry schedules")]
fn main(
    /// Your own delays, in seconds
    #[knob(["1", "3", "6", "10"])]
    delays: Vec<f64>,
    #[knob("The width of a bin, in seconds", 1.0 in 0.1..=10.0)] bin_width: f64,
    /// How long an attempt takes, in seconds
    #[knob([1.0, 8.0] in 0.1..=60.0)]
    sizes: Vec<f64>,
    page: &mut Page,
) -> Result<()> {
    let mut plans = Vec::new();
    for (name, delays) in PLANS.into_iter().chain([("Your own", &delays[..])]) {
        plans.push((name, plan(delays, bin_width)?));
    }
    let (four, own, spread) = (&plans[..4], &plans[4].1, &plans[1].1);
    page.table("plans", plans.iter().map(|(_, plan)| scores(plan)));
    page.table("own", [scores(own)]);
    page.hidden("quiz", [scores(&plan(&[1.1, 2.0, 9.5, 10.0, 12.0], 1.0)?)]);
    let (mut starts, mut dots) = (page.table("starts", []), page.hidden("dots", []));
    for (name, plan) in &plans {
        for (client, retry) in (1..).zip(&plan.retries) {
            starts += row! {
                plan: name,
                client,
                delay as "Extra delay": retry.delay,
                start: retry.start,
                started as "In the window": retry.is_started,
            };
        }
    }
    // A dot for each start, stacked in the middle of its bin.
    for (name, plan) in four {
        let title = format!("{name}: {}", list(plan, |retry| retry.delay));
        for Bin { from, to, starts } in &plan.bins {
            for place in 1..=*starts {
                dots +=
                    row! { plan: title, bin: from.midpoint(*to), place as "Starts" };
            }
        }
    }
    let count = Axis::linear("Starts in the bin").range(0.0..=5.0);
    let margin = (bin_width / 2.0).max(1.0);
    let time = Axis::linear("Time (s)").range(20.0 - margin..=30.0 + margin);
    page.chart("strips", time, count.ticks(steps(1.0..=4.0, 1.0)))
        .points(dots.bin, dots.place)
        .panels(dots.plan)
        .side_by_side()
        .annotate(Annotation::span(20.0, 30.0).key("the window"));

    let mut calls = page.hidden("calls", []);
    for (size, (client, retry)) in pairs(sizes, (1..).zip(&spread.retries)) {
        calls += row! {
            size: format!("Attempts of {size} s"),
            client: format!("Client {client}"),
            start: retry.start,
            end: retry.start + size,
        };
    }
    page.timeline("calls", Axis::linear("Time (s)").min(20.0), calls.client)
        .blocks(calls.start, calls.end)
        .arrivals(calls.start)
        .panels(calls.size)
        .annotate(Annotation::vertical(28.0));
    Ok(())
}
