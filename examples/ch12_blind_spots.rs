//! Two predictors with blind spots, of which the less correlated serves more.

use std::ops::Range;

use experiment::prelude::*;
use scenarios::call_centre::{Centre, STANDARD};
use sim::dist::{Distribution, LogNormal};
use sim::policy::{JobView, Policy};

// ANCHOR: blind_spot
/// SJF on estimates that are exact, except in one band of sizes. In that band, a
/// job's estimate is the size of a random job from the band.
struct BlindSpot {
    size: LogNormal,
    /// The band's two ends, as fractions of all jobs: 0.5 to 1 is the longer half.
    band: Range<f64>,
}

impl Policy for BlindSpot {
    fn preempts(&self) -> bool {
        false
    }

    fn rank(&self, job: &JobView) -> f64 {
        let (place, band) = (self.size.cdf(job.estimate), &self.band);
        let at_random = band.start + job.draw() * (band.end - band.start);
        if band.contains(&place) { at_random } else { place }
    }
}
// ANCHOR_END: blind_spot

impl BlindSpot {
    /// That of the logarithms: the fraction of their variance that is not within the band.
    fn correlation(&self) -> f64 {
        let squares = |band: &Range<f64>| {
            let places = (0..20_000).map(|step| (f64::from(step) + 0.5) / 20_000.0);
            let inside = places.filter(|place| band.contains(place));
            let logs =
                Vec::from_iter(inside.map(|place| self.size.quantile(place).ln()));
            let mean = logs.iter().sum::<f64>() / logs.len() as f64;
            logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>()
        };
        1.0 - squares(&self.band) / squares(&(0.0..1.0))
    }

    /// The fraction of the customers, in order of estimate, whose work fills the servers.
    fn fluid_served(&self, load: f64, with_exact_estimates: f64) -> f64 {
        if !self.band.contains(&with_exact_estimates) {
            return with_exact_estimates;
        }
        // Inside the band, every estimate has the same conditional mean size.
        let Range { start, end } = self.band;
        let work = |place| self.size.moment_up_to(1, self.size.quantile(place));
        start + (end - start) * (1.0 / load - work(start)) / (work(end) - work(start))
    }
}

#[experiment(simulated, "Correlation is not throughput")]
fn main(
    #[knob("Arriving work, divided by capacity", 1.4 in 1.1..=6.0)] load: f64,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    let (queue, size) =
        (Centre { load, ..STANDARD }.queue()?, LogNormal::new(1.0, 1.0)?);
    let mut served = page.table("served", []);
    let mut customers = page.hidden("customers", []);
    for (predictor, band) in run.each([("Jeweller", 0.5..1.0), ("Bouncer", 0.0..0.9)]) {
        let policy = BlindSpot { size, band };
        let fluid = policy.fluid_served(load, sim::theory::fluid_served(&queue)?);
        for (order, job) in (0..100).zip(queue.jobs(run.seed())) {
            let place = policy.rank(&JobView::new(job.size, 0.0, order));
            let estimate = size.quantile(place);
            let fate = if place <= fluid {
                Pen::Teal.named("Served")
            } else {
                Pen::Brown.named("Lost")
            };
            customers += row! { predictor, size: job.size, estimate, fate };
        }
        let correlation = policy.correlation();
        let simulated = run.jobs(1_000_000).simulate(&queue, policy)?.served;
        served += row! {
            predictor,
            #[decimals(2)] correlation,
            #[percent] #[at_most(fluid)] served as "Fraction served": simulated,
            #[percent] fluid,
            #[digits(3)] threshold: size.quantile(fluid),
        };
    }
    page.chart("scatter", Axis::log("Size"), Axis::log("Estimate"))
        .points(customers.size, customers.estimate)
        .series(customers.fate)
        .panels(customers.predictor)
        .side_by_side()
        .square()
        .annotate(Annotation::horizontal(served.threshold).label("τ*"));
    Ok(())
}
