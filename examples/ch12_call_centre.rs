//! The four policies in a call centre of your own design.

use experiment::prelude::*;
use scenarios::call_centre::{Centre, Contest, settled};
use sim::{policy::Sjf, theory};

#[experiment(simulated, "Your own call centre")]
fn main(
    #[knob("How many servers there are", 100 in 1..=1000, log)] servers: usize,
    #[knob("Arriving work, divided by capacity", 1.4 in 1.0..=3.0)] load: f64,
    #[knob("The mean patience, in mean sizes", 1.0 in 0.05..=10.0, log)] patience: f64,
    #[knob("How much sizes vary", 1.0 in 0.1..=10.0, log)] scv: f64,
    #[knob("The quality of the estimates", 0.25 in 0.0..=1.0)] alpha: f64,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    let centre = Centre { servers, load, patience, scv, alpha };
    let (noisy, known) = (centre.queue()?, Centre { alpha: 1.0, ..centre }.queue()?);
    let run = settled(run.jobs(800_000), &noisy);
    let contest @ Contest { fcfs, two_class, sjf, fluid } = Contest::of(&noisy, run)?;
    let perfect = run.simulate(&known, Sjf)?.served;

    let mut served = page.table("served", []);
    for (policy, fraction, bound) in [
        (Pen::Teal.named("Perfect"), perfect, theory::fluid_served(&known)?),
        (Pen::Sjf.named("SJF"), sjf, fluid),
        (Pen::TwoClass.named("Two-class"), two_class, fluid),
        (Pen::Fcfs.named("FCFS"), fcfs, 1.0 / load),
    ] {
        served += row! { policy, #[percent] #[at_most(bound)] served as "Fraction served": fraction };
    }
    let (threshold, ranking) =
        (theory::fluid_threshold(&noisy)?, contest.ranking(Some(perfect)));
    page.table("verdict", [row! { #[percent] fluid, threshold, ranking }]);
    page.bars("served", served.policy, served.served);

    page.goal(
        "With α at least 0.5, bring SJF within 0.5 percentage points of the fluid \
         formula",
        alpha >= 0.5 && sjf.is_settled_and(|sjf| fluid - sjf < 0.005),
    )
    .known_as("with_at_least_0_5_bring_sjf_within_half_a_point_of_the_fluid_formula");
    page.goal(
        "With α at most 0.1, make SJF serve at least 4/3 times as many customers \
         as FCFS",
        alpha <= 0.1 && (sjf / fcfs).is_settled_and(|ratio| ratio >= 4.0 / 3.0),
    )
    .known_as("with_at_most_0_1_have_sjf_serve_a_third_more_customers_than_fcfs");
    page.goal(
        "At load 1.4 or more, bring perfect SJF within 3 percentage points of FCFS",
        load >= 1.4 && (perfect - fcfs).is_settled_and(|gain| gain < 0.03),
    )
    .known_as("at_load_1_4_or_more_make_perfect_estimates_worth_under_3_points");
    Ok(())
}
