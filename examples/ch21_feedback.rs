//! A multilevel feedback queue, by the SOAP formula.

use experiment::prelude::*;
use sim::dist::{Dist, Distribution};
use sim::policy::BuiltIn::{Fb, Fcfs, Gittins};
use sim::{Load, Queue, theory};

// ANCHOR: level
/// The mean response time of a job of size `x`, which completes in the level from age
/// `c` to age `d`.
fn response_time(queue: &Queue, (c, d): (f64, f64), x: f64) -> f64 {
    let (rate, size) = (queue.arrival_rate(), queue.size());
    let capped = |power: u8, cap: f64| match cap {
        f64::INFINITY => size.moment(power.into()),
        _ => size.capped_moment(power, cap),
    };
    let (new_load, old_load) = (rate * capped(1, c), rate * capped(1, d));
    let relevant_work = rate * capped(2, d) / (2.0 * (1.0 - old_load));
    (relevant_work + x) / (1.0 - new_load)
}
// ANCHOR_END: level

/// Within a level the time is linear in the size, so the level's mean size will do.
fn mean(queue: &Queue, levels: &[(f64, f64)]) -> f64 {
    let (size, mut total) = (queue.size(), 0.0);
    let (mut jobs_left, mut work_left) = (1.0, size.mean());
    for &(c, d) in levels {
        let (jobs_above, work_above) = match d {
            f64::INFINITY => (0.0, 0.0),
            _ => (size.survival(d), size.moment_above(1, d)),
        };
        let (jobs, work) = (jobs_left - jobs_above, work_left - work_above);
        if jobs > 0.0 {
            total += jobs * response_time(queue, (c, d), work / jobs);
        }
        (jobs_left, work_left) = (jobs_above, work_above);
    }
    total
}

const SIZES: [&str; 6] = [
    "hyperexp:scv=10",
    "lognormal:scv=4",
    "discrete:1=0.8,10=0.2",
    "exp",
    "uniform",
    "det",
];

#[experiment(exact, "Multilevel feedback")]
fn main(
    /// The ages at which a job moves to the next level
    #[knob([20.0] in 0.01..=1000.0)]
    cutoffs: Vec<f64>,
    #[knob("The size distribution", "hyperexp:scv=10", suggest = SIZES)] size: Dist,
    #[knob("How busy the server is", 0.8 in 0.1..=0.95, near_one)] load: f64,
    page: &mut Page,
) -> Result<()> {
    let queue = Queue::new(size, Load::new(load)?);
    let mut ages = [&[0.0, f64::INFINITY], &cutoffs[..]].concat();
    ages.sort_by(f64::total_cmp);
    ages.dedup();
    let levels = Vec::from_iter(ages.windows(2).map(|ends| (ends[0], ends[1])));

    let exact = |policy| theory::response_time(&queue, policy).blame("size");
    let (yours, fcfs, gittins) = (mean(&queue, &levels), exact(Fcfs)?, exact(Gittins)?);
    let mut means = page.table("means", []);
    means += row! {
        fcfs as "FCFS",
        #[at_least(0.999 * gittins)] yours as "Your levels",
        fb as "FB": exact(Fb)?,
        gittins as "Gittins",
    };

    let (mut by_size, typical) = (page.hidden("by_size", []), queue.size().mean());
    let (smallest, largest) = (typical / 10.0, 100.0 * typical);
    for &(c, d) in levels.iter().filter(|level| level.0 < largest && level.1 > smallest)
    {
        for size in log_steps(c.max(smallest)..=d.min(largest), 24) {
            let slowdown = |policy| {
                theory::response_time_of_size(&queue, policy, size).map(|it| it / size)
            };
            by_size += row! {
                size,
                #[pen(Rose)]
                yours as "Your levels": response_time(&queue, (c, d), size) / size,
                #[pen(Fcfs)] fcfs as "FCFS": slowdown(Fcfs)?,
                #[pen(Fb)] fb as "FB": slowdown(Fb)?,
            };
        }
    }
    page.chart("slowdown", Axis::log("Size"), Axis::log("Mean slowdown"))
        .lines(by_size.size, by_size.yours)
        .theory(by_size.size, by_size.fcfs)
        .theory(by_size.size, by_size.fb);

    let cutoffs = levels.len() - 1;
    page.goal(
        "With one cutoff, make the mean a fifth of FCFS's or less",
        cutoffs == 1 && 5.0 * yours <= fcfs && yours.is_finite(),
    );
    page.goal(
        "With at most three cutoffs, make the mean at most 2% above Gittins's and \
         at most half of FCFS's",
        cutoffs <= 3 && yours <= 1.02 * gittins && 2.0 * yours <= fcfs,
    )
    .known_as("with_three_cutoffs_come_within_2_of_gittins_and_halve_fcfs_s_mean");
    page.goal(
        "Choose levels whose mean is at least twice FCFS’s",
        yours >= 2.0 * fcfs && fcfs.is_finite(),
    );
    Ok(())
}
