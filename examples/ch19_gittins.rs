//! The Gittins rank of one distribution, and its mean response time.

use experiment::prelude::*;
use scenarios::rank_picture;
use sim::policy::{BuiltIn, Gittins, JobView, Rule};
use sim::{Load, Queue, dist::Dist, theory};

const SIZES: [&str; 7] = [
    "discrete:1=0.8,10=0.2",
    "discrete:1=0.7,3=0.2,20=0.1",
    "det",
    "uniform",
    "exp",
    "hyperexp:scv=3",
    "lognormal:scv=1",
];

#[experiment(simulated, "The Gittins policy")]
fn main(
    #[knob("The size distribution", "discrete:1=0.8,10=0.2", suggest = SIZES)]
    size: Dist,
    #[knob("How busy the server is", 0.7 in 0.1..=0.9, near_one)] load: f64,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    let queue = Queue::new(size, Load::new(load)?);
    let mean = |policy| theory::response_time(&queue, policy).blame("size");
    let (fcfs, fb) = (mean(BuiltIn::Fcfs)?, mean(BuiltIn::Fb)?);
    let exact = mean(BuiltIn::Gittins)?;
    let simulated = run.jobs(4_000_000).simulate(&queue, BuiltIn::Gittins)?;
    let mut means = page.table("means", []);
    means += row! {
        fcfs as "FCFS",
        fb as "FB",
        ps as "PS": mean(BuiltIn::Ps)?,
        exact as "Gittins",
        #[agrees_with(exact)] gittins as "Gittins, simulated": simulated.response_time,
        srpt as "SRPT": mean(BuiltIn::Srpt)?,
    };

    let rule = Gittins::new(queue.size());
    let rank_at = |age| rule.rank(&JobView::new(0.0, age, 0));
    let oldest = rank_picture::reach(queue.size());
    let mut ranks = page.hidden("ranks", []);
    for (age, rank) in rank_picture::curve(oldest, |age| Ok(rank_at(age)))? {
        ranks += row! { age, #[pen(Gittins)] rank as "Gittins" };
    }
    page.chart("rank", "Age", Axis::linear("Rank").min(0.0))
        .lines(ranks.age, ranks.rank)
        .annotate(Annotation::horizontal(rank_at(0.0)).label("A new job's rank"));

    let matches = |other: f64| (exact / other - 1.0).abs() < 0.05;
    page.goal(
        "Find sizes for which Gittins’s mean is within 5% of FCFS’s, and FB’s is \
         at least twice FCFS’s",
        matches(fcfs) && fb >= 2.0 * fcfs,
    )
    .known_as("make_gittins_match_fcfs_with_fb_twice_as_slow");
    page.goal(
        "Find sizes for which Gittins’s mean is within 5% of FB’s, and FCFS’s is \
         at least twice FB’s",
        matches(fb) && fcfs >= 2.0 * fb,
    )
    .known_as("make_gittins_match_fb_with_fcfs_twice_as_slow");
    page.goal(
        "Find sizes for which the means of FCFS and FB are both at least three \
         times Gittins’s",
        3.0 * exact <= fcfs.min(fb),
    )
    .known_as("make_gittins_three_times_as_fast_as_both");
    Ok(())
}
