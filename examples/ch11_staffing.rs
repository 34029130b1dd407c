//! How many agents a call centre needs, by Erlang A. Calls last a minute on average.

use experiment::prelude::*;
use sim::staffing::{self, Effort, Target, Verdict};
use sim::{
    Load, Queue, Servers, dist::Exponential, observe::Time, policy::Fcfs, theory,
};

fn centre(rate: usize, agents: usize, mean_patience: f64) -> sim::Result<Queue> {
    let load = Load::new(rate as f64 / agents as f64)?;
    Ok(Queue::new(Exponential::with_mean(1.0)?, load)
        .with_servers(Servers::new(agents)?)
        .with_patience(Exponential::with_mean(mean_patience)?))
}

#[experiment(exact, "How many agents?")]
fn main(
    #[knob("Calls a minute", 140 in 1..=500)] rate: usize,
    #[knob("How many are at work", 100 in 1..=500)] agents: usize,
    #[knob("In minutes", 1.0 in 0.1..=10.0, log)] mean_patience: f64,
    #[knob("The percentage of calls to answer in time", 80.0 in 1.0..=99.9)]
    percent: f64,
    #[knob("The longest wait that is in time", 20.0 in 0.0..=300.0)] seconds: f64,
    page: &mut Page,
) -> Result<()> {
    let served_by = |agents| theory::erlang_a(&centre(rate, agents, mean_patience)?);
    let queue = centre(rate, agents, mean_patience)?;
    let (load, served) = (queue.load(), served_by(agents)?);
    let wait = theory::erlang_a_response_time(&queue)? - 1.0;
    let mut yours = page.table("yours", []);
    yours += row! {
        agents,
        #[decimals(2)] load,
        #[percent] served,
        #[percent] #[decimals(1)] busy as "Utilisation": load * served,
        #[decimals(1)] wait as "Wait of the served (s)": 60.0 * wait,
    };

    let fewest_for =
        |target| staffing::for_queue(&queue, Fcfs, &[target], Effort::ExactOnly);
    let found = fewest_for(Target::percentile(Time::Wait, percent, seconds / 60.0)?)?;
    let mut search = page.table("search", []);
    for trial in found.trials {
        search += row! {
            agents as "Agents tried": trial.servers,
            #[percent] in_time as "Answered in time": trial.values[0].map(|it| it.mean()),
            #[percent] served: served_by(trial.servers)?,
            enough: trial.verdict == Verdict::Met,
        };
    }

    let mut needed = page.table("needed", []);
    for percent in [80, 90, 95, 99] {
        let (target, fewest) = (percent as f64 / 100.0, (rate * percent).div_ceil(100));
        let enough = fewest_for(Target::served(target)?)?.servers;
        needed += row! {
            #[percent] #[decimals(0)] target as "To serve",
            fluid as "Agents, by (11.8)": fewest,
            exact as "Agents, by Erlang A": enough,
        };
    }

    let mut counts = Vec::from_iter((20..=50).map(|i| ((rate + 4) * i / 40).max(1)));
    counts.extend([(rate / 2).max(1), rate, agents]);
    counts.sort_unstable();
    counts.dedup();
    let curve = page.curve("curve", counts, |agents| {
        let ceiling = (agents as f64 / rate as f64).min(1.0);
        Ok(row! {
            agents,
            #[percent] #[at_most(ceiling)] exact as "Erlang A": served_by(agents)?,
            #[percent] #[pen(Ink)] ceiling as "Upper bound",
        })
    })?;
    page.chart("curve", "Agents", "Fraction served")
        .theory(curve.agents, curve.exact)
        .lines(curve.agents, curve.ceiling)
        .points(yours.agents, yours.served)
        .label(Pen::Rose.named("Yours"));

    page.goal(
        "At 140 calls a minute, serve 97% with the load above 1",
        rate == 140 && load > 1.0 && served >= 0.97,
    );
    page.goal(
        "At a load of exactly 1, lose a quarter of the callers",
        rate == agents && served <= 0.75,
    )
    .known_as("at_a_load_of_exactly_1_lose_a_quarter");
    page.goal("At a load of exactly 1, serve 99%", rate == agents && served >= 0.99);
    Ok(())
}
