//! Cause an outage, and then try to end it.

use experiment::prelude::*;
use scenarios::database::*;
use sim::retry::storm::Service;

#[experiment(seeded, "End a retry storm yourself")]
fn main(
    #[knob("The length of the outage, in seconds", 0.5 in 0.0..=20.0)] outage: f64,
    #[knob("Requests a second", 280 in 100..=320)] rate: u32,
    #[knob("The most retries for a request", 1 in 0..=3)] retries: u32,
    /// The base of full jitter, in seconds; 0 for no backoff
    #[knob(0.0 in 0.0..=60.0)]
    backoff: f64,
    /// “share” is the percentage budget, and “earned” is the token bucket
    #[knob("none" in ["none", "share", "earned"])]
    budget: &str,
    /// The tokens that a first attempt (share) or a success (earned) adds
    #[knob(0.1 in 0.01..=0.2)]
    deposit: f64,
    #[knob("The most attempts present; 0 for no limit", 0 in 0..=1000)] limit: usize,
    /// Which attempt the server takes next
    #[knob("oldest" in ["oldest", "drop-expired", "drop-early", "newest"])]
    policy: &str,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    let service = Service {
        retries,
        backoff: full_jitter(backoff)?,
        budget: retry_budget(budget, deposit),
        limit: (limit > 0).then_some(limit),
        ..with_policy(with_outage(outage), policy, 0.1)
    };
    let seconds = seconds(&service, &requests(rate.into(), SECONDS, run.seed())?, run)?;
    let delay = recovery(&service, &seconds);

    let mut score = page.table("score", []);
    score += row! {
        #[decimals(0)] goodput as "Mean goodput": mean(&seconds, |it| it.answered),
        recovered as "Recovers": delay.is_some(),
        recovery as "Seconds to recover": delay,
    };
    let mut path = page.hidden("path", []);
    for (index, stretch) in seconds.chunks(5).enumerate() {
        path += row! {
            time: 5.0 * index as f64 + 2.5,
            #[pen(Brown)] sent as "Attempts": mean(stretch, |it| it.sent),
            #[pen(Teal)] goodput: mean(stretch, |it| it.answered),
            present: mean(stretch, |it| it.present),
        };
    }
    page.chart("rates", "Time (s)", Axis::linear("Per second").min(0.0))
        .lines(path.time, path.sent)
        .lines(path.time, path.goodput)
        .annotate(shading(&service));
    page.chart("line", "Time (s)", Axis::linear("Attempts present").min(0.0))
        .lines(path.time, path.present)
        .annotate(shading(&service));

    let is_hard = outage >= 10.0 && rate >= 280 && retries > 0 && policy == "oldest";
    let no_goodput = mean(&seconds[SECONDS - 60..], |it| it.answered) == 0.0;
    page.goal(
        "At 280 requests a second or fewer, start a storm with an outage of 2 s or less",
        no_goodput && rate <= 280 && outage <= 2.0,
    );
    page.goal(
        "Keep 280 requests a second, and at least one retry. Find a percentage budget \
         that ends the storm after a 10 s outage. Use no other remedy",
        is_hard && delay.is_some() && budget == "share" && limit == 0 && backoff == 0.0,
    )
    .known_as(
        "at_280_a_second_with_retries_recover_from_a_10_s_outage_on_a_share_budget_alone",
    );
    page.goal(
        "Recover from the same outage within 5 s. Keep the policy “oldest” (FCFS)",
        is_hard && delay.is_some_and(|delay| delay <= 5.0),
    )
    .known_as("recover_from_the_same_outage_within_5_s_still_serving_the_oldest_first");
    Ok(())
}
