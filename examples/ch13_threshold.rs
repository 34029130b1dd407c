//! Two classes in overload, at a threshold of your choice.

use experiment::prelude::*;
use scenarios::call_centre::{Centre, Contest, STANDARD, settled, two_classes};
use sim::theory;

#[experiment(simulated, "Move the threshold")]
fn main(
    #[knob("The largest short estimate", 4.0 in 0.2..=10.0, log)] threshold: f64,
    #[knob("How many servers there are", 10 in 1..=1000, log)] servers: usize,
    #[knob("Arriving work, divided by capacity", 1.4 in 1.1..=4.0)] load: f64,
    #[knob("The mean patience, in mean sizes", 1.0 in 0.1..=10.0, log)] patience: f64,
    #[knob("The quality of the estimates", 1.0 in 0.0..=1.0)] alpha: f64,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    let queue = Centre { servers, load, patience, alpha, ..STANDARD }.queue()?;
    let (run, filling) =
        (settled(run.jobs(800_000), &queue), theory::fluid_threshold(&queue)?);
    let contest @ Contest { fcfs, two_class, sjf, fluid } = Contest::of(&queue, run)?;
    let yours = run.simulate(&queue, two_classes(threshold)?)?.served;

    let all = [
        (Pen::Fcfs.named("FCFS"), None, fcfs),
        (Pen::Teal.named("Yours"), Some(threshold), yours),
        (Pen::TwoClass.named("At τ*"), Some(filling), two_class),
        (Pen::Sjf.named("SJF"), None, sjf),
    ];
    let [fcfs_row, yours_row, fluid_row, sjf_row] =
        all.map(|(policy, threshold, served)| {
            row! { policy, #[digits(3)] threshold, #[percent] #[at_most(fluid)] served }
        });
    page.table("served", [&fcfs_row, &yours_row, &fluid_row, &sjf_row]);
    let points = page.hidden("points", [yours_row, fluid_row]);
    let levels = page.hidden("levels", [fcfs_row, sjf_row]);

    let mut thresholds = log_steps(0.2..=10.0, 40);
    thresholds.insert(thresholds.partition_point(|&it| it < filling), filling);
    let limit = page.curve("limit", thresholds, |threshold| {
        let served = theory::fluid_two_class(&queue, threshold)?;
        Ok(row! {
            policy: Pen::Ink.named("Fluid"),
            #[digits(3)] threshold,
            #[percent] #[at_least(1.0 / load)] #[at_most(fluid)] served,
        })
    })?;
    page.chart("tent", Axis::log("Threshold"), "Fraction served")
        .theory(limit.threshold, limit.served)
        .label(Pen::Ink.named("Fluid"))
        .reference("FCFS", 1.0 / load)
        .annotate(Annotation::vertical(filling).label("τ*"));
    page.chart("your_cut", Axis::log("Threshold"), "Fraction served")
        .theory(limit.threshold, limit.served)
        .levels(levels.served)
        .points(points.threshold, points.served)
        .series(points.policy);

    let lead = yours - two_class;
    page.goal(
        "Serve 1.5 percentage points more than the fluid threshold τ* does",
        lead.is_settled_and(|lead| lead >= 0.015),
    )
    .known_as("beat_the_fluid_cut_by_1_5_points");
    page.goal(
        "Find settings at which SJF gains at least 10 percentage points, and your \
         threshold wins 90% of SJF’s gain",
        (sjf - fcfs).is_settled_and(|gain| gain >= 0.1)
            && contest.fraction_of_gain(yours).is_settled_and(|won| won >= 0.9),
    )
    .known_as("with_10_points_or_more_to_win_have_your_cut_win_90_of_sjf_s_gain");
    page.goal(
        "Find a threshold above τ* that is better than τ*, by more than the \
         random error",
        threshold > filling
            && lead.half_width().is_some_and(|half| lead.mean() > Some(2.0 * half)),
    )
    .known_as("beat_the_fluid_cut_with_a_higher_threshold_by_more_than_luck");
    Ok(())
}
