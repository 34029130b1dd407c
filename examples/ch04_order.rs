//! Three orders of service that have the same mean wait, and different variances.

use experiment::prelude::*;
use sim::dist::{Dist, Distribution};
use sim::observe::{Observer, Outcome};
use sim::policy::BuiltIn::{self, Fcfs, Lcfs, Random};
use sim::{Load, Queue, theory};

const SIZES: [&str; 4] = ["det", "uniform", "exp", "hyperexp:scv=4"];
const LIMITS: [f64; 10] = [0.0, 1.0, 2.0, 5.0, 10.0, 15.0, 20.0, 25.0, 30.0, 35.0];

// ANCHOR: observer
#[derive(Clone, Default)]
struct Waits {
    jobs: f64,
    sum: f64,
    squares: f64,
    over_limit: [f64; LIMITS.len()],
}

impl Observer for Waits {
    fn left(&mut self, job: &Outcome) {
        // `start` is `None` only if the job leaves without service, as in Part III.
        let wait = job.start.unwrap_or(job.end) - job.arrival;
        self.jobs += 1.0;
        self.sum += wait;
        self.squares += wait * wait;
        for (count, limit) in self.over_limit.iter_mut().zip(LIMITS) {
            *count += f64::from(wait > limit);
        }
    }
}
// ANCHOR_END: observer

/// The mean of the squared wait, by formulas that the chapter does not derive.
fn mean_square(queue: &Queue, policy: BuiltIn, mean_wait: f64) -> f64 {
    let (load, spare) = (queue.load(), 1.0 - queue.load());
    let from_cubes = queue.arrival_rate() * queue.size().moment(3) / (3.0 * spare);
    let from_mean = 2.0 * mean_wait.powi(2);
    match policy {
        Fcfs => from_cubes + from_mean,
        Lcfs => (from_cubes + from_mean) / spare,
        // Each ticket is a priority class, and this is the average over the tickets.
        _ => (from_cubes * (1.0 - load / 2.0) + from_mean * (1.0 - load / 3.0)) / spare,
    }
}

/// The mean wait comes from the squares of the sizes, and its variance from their cubes.
/// One job in so many decides such a power, and each batch must meet about 50 of those.
fn if_met(value: Measured, size: &Dist, power: i32, jobs: u64) -> Measured {
    let one_in = size.moment(2 * power) / size.moment(power).powi(2);
    match jobs as f64 >= 2000.0 * one_in {
        true => value,
        false => Measured::missing("the missing values depend on very rare large jobs"),
    }
}

#[experiment(simulated, "One mean wait, three variances")]
fn main(
    #[knob("How busy the server is", 0.8 in 0.1..=0.95)] load: f64,
    #[knob("The size distribution", "exp", suggest = SIZES)] size: Dist,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    require!(
        "size",
        size.moment(3).is_finite(),
        "with a tail this heavy the wait has infinite variance; try a shape above 3"
    );
    let queue = Queue::new(size.clone(), Load::new(load)?);
    let run = run.jobs(4_000_000).enough_for(&queue, Fcfs, 8_000_000);
    let (exact, jobs) = (theory::fcfs(&queue)? - size.mean(), run.length()?);
    let mut waits = page.table("waits", []);
    let mut tails = page.hidden("tails", []);
    for policy in run.each([Fcfs, Random, Lcfs]) {
        let seen = run.observe(&queue, policy, Waits::default())?;
        let mean = seen.ratio(|batch| (batch.sum, batch.jobs));
        let centre = mean.mean().unwrap_or(0.0);
        // This is the sum of (wait − centre)², multiplied out.
        let spread =
            |it: &Waits| it.squares - centre * (2.0 * it.sum - centre * it.jobs);
        let variance = seen.ratio(|batch| (spread(batch), batch.jobs));
        let exact_variance = mean_square(&queue, policy, exact) - exact * exact;
        waits += row! {
            policy,
            #[agrees_with(exact)] mean as "Mean wait": if_met(mean, &size, 2, jobs),
            #[agrees_with(exact_variance)]
            variance as "Variance of the wait": if_met(variance, &size, 3, jobs),
        };
        for (index, limit) in LIMITS.into_iter().enumerate() {
            let share = seen.ratio(|batch| (batch.over_limit[index], batch.jobs));
            let by_pasta = (limit == 0.0).then_some(load);
            tails += row! {
                policy,
                limit as "Wait",
                #[percent] #[agrees_with(by_pasta)] share as "Jobs that wait longer",
            };
        }
    }
    page.chart("tails", "Wait", Axis::log("Jobs that wait longer"))
        .lines(tails.limit, tails.share)
        .series(tails.policy);
    Ok(())
}
