//! How long must the window be, if the server can take only so many starts a second?

use experiment::prelude::*;
use rand::RngExt;
use sim::retry::RandomPeak;

fn measure(clients: usize, limit: usize, bins: usize) -> Result<impl Row> {
    let peak = RandomPeak::new(clients, bins)?;
    let over = peak.chance_above(limit);
    Ok(row! {
        slots as "Window (s)": bins,
        delay as "Mean delay (s)": bins as f64 / 2.0,
        even as "Peak, even plan": clients.div_ceil(bins),
        #[decimals(1)] #[at_least(even)] mean as "Mean peak with jitter": peak.mean(),
        #[percent] #[decimals(1)] over as "Chance of an overflow",
    })
}

#[experiment(seeded, "Choosing a window")]
fn main(
    #[knob("How many clients are refused", 100 in 1..=500, log)] clients: usize,
    #[knob("The limit on starts in one second", 10 in 1..=100, log)] limit: usize,
    /// The lengths of window to try, in seconds
    #[knob([10, 15, 20, 25, 30, 35, 40] in 1..=10_000)]
    mut windows: Vec<usize>,
    run: Run,
    page: &mut Page,
) -> Result<()> {
    windows.sort();
    page.table("windows", run.map(windows, |bins| measure(clients, limit, bins))?);

    // Each client waits for its own fraction of the window.
    let fractions: Vec<f64> = run.source().random_iter().take(clients).collect();
    let (even, mut draws) = (clients.div_ceil(limit), page.hidden("draws", []));
    for bins in [even, 2 * even, 7 * even / 2] {
        // An empty bin after the last closes the outline.
        let mut counts = vec![0_usize; bins + 1];
        fractions.iter().for_each(|part| counts[(part * bins as f64) as usize] += 1);
        for (time, starts) in counts.into_iter().enumerate() {
            draws += row! {
                window: format!("{bins} seconds"),
                time,
                starts,
                middle as "Middle of the bin": time as f64 + 0.5,
                overflow: (starts > limit).then_some(starts),
            };
        }
    }
    page.chart("draws", "Time since the window opened (s)", "Starts in the bin")
        .area(draws.time, draws.starts)
        .panels(draws.window)
        .reference("Limit", limit as f64)
        .annotate(Annotation::cross(draws.middle, draws.overflow).key("overflow"));
    Ok(())
}
