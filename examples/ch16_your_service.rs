//! Timeouts and retries, with the numbers of your own service.

use experiment::prelude::*;
use scenarios::database::{full_jitter, mean, retry_budget, shading, with_policy};
use scenarios::many_workers::*;
use sim::dist::{Dist, Exponential};
use sim::retry::storm::{Budget, RetrySize, Service};

#[experiment(seeded, "Your own service")]
fn main(
    #[knob(RATE)] rate: f64,
    #[knob(WORKERS)] workers: usize,
    #[knob(SIZE)] size: Dist,
    #[knob(TIMEOUT)] timeout: f64,
    #[knob(RETRIES)] retries: u32,
    /// Whether a retry has the same size as its first attempt, or draws a fresh size
    #[knob("same" in ["same", "fresh"])]
    retry_size: &str,
    #[knob("The length of an outage, in seconds", 0.0 in 0.0..=60.0)] outage: f64,
    /// The base of full jitter, in seconds, with a cap of 60; 0 for no backoff
    #[knob(0.0 in 0.0..=60.0)]
    backoff: f64,
    /// “share” is the percentage budget, and “earned” is the token bucket
    #[knob("none" in ["none", "share", "earned"])]
    budget: &str,
    /// The tokens that a first attempt (share) or a success (earned) adds
    #[knob(0.1 in 0.01..=1.0, log)]
    deposit: f64,
    /// The most attempts that may wait or be in service; 0 for no limit
    #[knob(0 in 0..=1_000_000)]
    limit: usize,
    /// Which attempt a worker takes next; “drop-early” leaves half the timeout to spare
    #[knob("oldest" in ["oldest", "drop-expired", "drop-early", "newest"])]
    policy: &str,
    #[knob("The length of the run, in seconds", 600.0 in 1.0..=1e5, log)] seconds: f64,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    let queue = queue(rate, workers, size.clone())?;
    let is_fresh = retry_size == "fresh";
    let sizes = if is_fresh { RetrySize::Fresh(size.clone()) } else { RetrySize::Same };
    let mut service = Service {
        retries,
        backoff: full_jitter(backoff)?,
        budget: retry_budget(budget, deposit),
        outage: 0.0..outage,
        limit: (limit > 0).then_some(limit),
        ..with_policy(Service::new(timeout), policy, timeout / 2.0)
    };
    let culprits = ["rate", "timeout", "outage", "backoff", "retries"];
    let length = length(&queue, &service, seconds).blame(culprits)?;
    if length != seconds {
        page.note(format!("At these settings the run must last {length:.1} s."));
    }
    service.outage = length / 10.0..length / 10.0 + outage;
    let stretches = stretches(&queue, &service, &sizes, length, run)?;

    let (answered, at_the_end) =
        (answered(&stretches), answered_at_the_end(&stretches));
    let mut score = page.table("score", []);
    score += row! {
        #[digits(3)] load: queue.load(),
        #[percent] #[decimals(1)] answered,
        #[percent] #[decimals(1)] at_the_end as "In the last tenth",
        #[decimals(2)] #[at_least(1.0)] attempts as "Attempts for each request":
            mean(&stretches, |it| it.sent) / mean(&stretches, |it| it.requests),
    };
    let (mut path, width) = (page.hidden("path", []), length / STRETCHES as f64);
    for (index, stretch) in stretches.iter().enumerate() {
        path += row! {
            time: (index as f64 + 0.5) * width,
            #[pen(Brown)] sent as "Attempts": f64::from(stretch.sent) / width,
            #[pen(Teal)] goodput: f64::from(stretch.answered) / width,
        };
    }
    let chart = page.chart("rates", "Time (s)", Axis::linear("Per second").min(0.0));
    chart.lines(path.time, path.sent).lines(path.time, path.goodput);
    if outage > 0.0 {
        chart.annotate(shading(&service));
    }

    let is_the_books = (rate, workers, retries, seconds) == (120.0, 32, 3, SECONDS)
        && size == Exponential::with_mean(0.2)?.into()
        && (backoff, limit, policy) == (0.0, 0, "oldest");
    let has_budget = service.budget != Budget::Unlimited;
    page.goal(
        "Change only the timeout, and answer 99% of the requests",
        is_the_books && !is_fresh && !has_budget && answered >= 0.99,
    );
    page.goal(
        "Add a retry budget and change nothing else, so that 95% of the requests \
         are answered in time",
        is_the_books && !is_fresh && has_budget && timeout == 0.8 && answered >= 0.95,
    )
    .known_as("change_only_the_retry_budget_and_answer_95_of_the_requests");
    page.goal(
        "Give retries a fresh size, and start a storm with an outage of 2 s or less",
        is_the_books
            && is_fresh
            && timeout == 0.8
            && outage <= 2.0
            && at_the_end == 0.0,
    );
    Ok(())
}
