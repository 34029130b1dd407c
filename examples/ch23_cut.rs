//! The threshold that best splits bounded Pareto sizes between two FCFS servers.

use experiment::prelude::*;
use scenarios::farms::{BEST_CUTS, EQUAL_LOADS, farm};
use sim::dispatch::{Cuts, Dispatch};
use sim::dist::{BoundedPareto, Distribution};
use sim::{Queue, policy::Fcfs, theory};

/// It is infinite if the cut overloads a server.
fn mean_at(farm: &Queue, cut: f64) -> Result<f64> {
    match theory::farm_response_time(farm, Dispatch::Sita(Cuts::At(vec![cut])), Fcfs) {
        Err(sim::Error::Overloaded { .. }) => Ok(f64::INFINITY),
        mean => Ok(mean?),
    }
}

fn cut_of(farm: &Queue, rule: Dispatch) -> Result<f64> {
    match theory::with_cuts(farm, rule, Fcfs)? {
        Dispatch::Sita(Cuts::At(cuts)) => Ok(cuts[0]),
        other => unreachable!("{other} does not split by size"),
    }
}

#[experiment(exact, "The threshold between two servers")]
fn main(
    #[knob("Jobs up to this size go to server 1", 1.0 in 0.1..=100.0, log)] cut: f64,
    #[knob("The load", 0.7 in 0.1..=0.95)] load: f64,
    #[knob("The SCV of sizes", 16.0 in 0.5..=100.0, log)] scv: f64,
    #[knob("The shape of the bounded Pareto", 1.5 in 0.5..=1.8)] shape: f64,
    page: &mut Page,
) -> Result<()> {
    let farm = farm(BoundedPareto::with_scv(1.0, shape, scv)?, load, 2)?;
    let (size, mut cuts) = (farm.size(), page.table("cuts", []));
    let (equal, best) = (cut_of(&farm, EQUAL_LOADS)?, cut_of(&farm, BEST_CUTS)?);
    let least = mean_at(&farm, best)?;
    for (rule, cut) in [("Equal loads", equal), ("Best", best), ("Yours", cut)] {
        let loads = theory::split_loads(&farm, &[cut])?;
        cuts += row! {
            rule,
            #[digits(3)] cut as "Threshold",
            #[percent] short as "Jobs to server 1": size.cdf(cut),
            #[decimals(2)] first as "Load 1": loads[0],
            #[decimals(2)] second as "Load 2": loads[1],
            #[digits(3)] #[at_least(least)] mean as "Mean response time": mean_at(&farm, cut)?,
        };
    }
    let (smallest, largest) = (size.quantile(0.0), size.quantile(1.0));
    let mut sizes = page.table("sizes", []);
    sizes += row! {
        #[digits(2)] smallest,
        #[digits(3)] largest,
        #[percent] top as "Work in the largest 1% of jobs": size.moment_above(1, size.quantile(0.99)),
    };

    let curve =
        page.curve("curve", log_steps(best / 3.0..=best * 3.0, 120), |cut| {
            let mean = Some(mean_at(&farm, cut)?).filter(|mean| *mean < 5.0 * least);
            Ok(row! { cut as "Threshold", #[pen(Ink)] mean as "Formula" })
        })?;
    page.chart(
        "by_cut",
        Axis::log("Threshold"),
        Axis::linear("Mean response time").min(0.0),
    )
    .theory(curve.cut, curve.mean)
    .points(cuts.cut, cuts.mean)
    .series(cuts.rule);
    let yours = mean_at(&farm, cut)?;
    page.goal(
        "Beat the threshold that gives equal loads",
        yours < mean_at(&farm, equal)?,
    )
    .known_as("beat_the_cut_that_gives_equal_loads");
    page.goal(
        "At a load of 0.4 or less, bring your mean within 1% of the lowest \
         possible mean",
        load <= 0.4 && yours <= 1.01 * least,
    )
    .known_as("at_a_load_of_0_4_or_less_come_within_1_of_the_best_cut");
    Ok(())
}
