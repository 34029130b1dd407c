//! How chapter 23's answers are marked.

use marking::picture::bars;
use marking::typed::{field, formula};
use marking::{
    Exercise, Number, expect, expect_each, jobs, show, starting_with, with_slips,
};
use proptest::{collection::vec, strategy::Strategy};
use sim::dispatch::{Board, Cuts, Dispatch, Dispatcher};
use sim::dist::Discrete;
use sim::{
    Load, Queue, Servers, engine::schedule_farm, observe::Schedule, policy::Fcfs,
    theory,
};

/// Jobs, each as (arrival, size).
type Pairs = [(f64, f64)];

marking::chapter!("ch23.rs":
    two_lanes,
    first_cut,
    halve_least_work,
    shortest_queue,
);

fn two_lanes(answer: fn() -> f64) -> Exercise {
    Exercise::named("two_lanes", "splitting-by-size").number(answer, || {
        let size = Discrete::new([(1.0, 0.8), (4.0, 0.2)]).unwrap();
        let farm = Queue::new(size, Load::new(0.6).unwrap()).with_servers(Servers::new(2).unwrap());
        let mean = |dispatch| theory::farm_response_time(&farm, dispatch, Fcfs).unwrap();
        let (right, mean_size) = (mean(split()), 0.8 + 0.2 * 4.0);
        // The two servers have one load, so their means are in proportion to their sizes.
        Number::new(right, 0.02)
            .mistake(
                right / mean_size * (1.0 + 4.0) / 2.0,
                "That gives both servers the same weight. Weight each server by its \
                 fraction of the jobs.",
            )
            .mistake(right - mean_size, "That is the mean wait. Add the mean size.")
            .mistake(
                mean(Dispatch::Random),
                "That is the mean under random dispatch. Here each server gets jobs of \
                 only one size.",
            )
            .mistake(
                mean_size / (1.0 - 0.6),
                "That treats each server as M/M/1. At each server all sizes are equal, so \
                 the wait is half as long.",
            )
    })
}

fn first_cut(answer: fn(f64, f64, f64) -> f64) -> Exercise {
    let form = formula("The first threshold", ["smallest", "largest", "servers"])
        .solved_by(["smallest (largest/smallest)^(1/servers)"]);
    let inputs =
        (1..=5_u32, 2..=200_u32, 2..=6_u32).prop_map(|(smallest, ratio, servers)| {
            [smallest, smallest * ratio, servers].map(f64::from)
        });
    Exercise::named("first_cut", "where-to-cut")
        .written(form, Box::new(move |[low, high, servers]| answer(low, high, servers)))
        .for_all(
            starting_with([1.0, 1000.0, 3.0], inputs),
            |[low, high, servers]| format!("smallest = {low}, largest = {high}, servers = {servers}"),
            |cut, &[low, high, servers]| {
                let (ratio, given) = ((high / low).powf(1.0 / servers), cut([low, high, servers]));
                let slips = [
                    (
                        low + (high - low) / servers,
                        "That gives each server an equally wide range of sizes. The small \
                         sizes are much more common.",
                    ),
                    (
                        1.0 / (1.0 / low - (1.0 / low - 1.0 / high) / servers),
                        "That gives each server the same number of jobs. For the work, \
                         multiply the density by the size.",
                    ),
                    (ratio, "That is the ratio of the threshold to the smallest size."),
                    (
                        high.powf(1.0 / servers),
                        "That is right only if the smallest size is 1.",
                    ),
                ];
                expect(low * ratio, given).map_err(|mismatch| with_slips(mismatch, &given, slips))
            },
        )
}

fn halve_least_work(answer: fn() -> Vec<(f64, f64)>) -> Exercise {
    let form = field("Your jobs")
        .note("Write each job as (arrival,size), as in `(0,3) (1,2)`.");
    Exercise::named("halve_least_work", "splitting-by-size").find(answer, form, |pairs| {
        jobs::usable(&jobs::of(pairs), 7)?;
        let [by_size, by_work] = [split(), Dispatch::LeastWork]
            .map(|dispatch| run(pairs, 2, dispatch).total_response_time());
        bars("Total response time", [("Split", by_size), ("Least work left", by_work)]);
        if 2.0 * by_size <= by_work {
            return Ok(());
        }
        let advice = match pairs.iter().filter(|job| job.1 > 1.0).count() {
            0 | 1 => "Least work left does badly only when large jobs occupy both servers.",
            _ => "Make as many small jobs as you can wait for as long as you can.",
        };
        Err(format!(
            "The split's total is {}, and the total under least work left is {}. {advice}",
            show::number(by_size),
            show::number(by_work)
        ))
    })
}

fn shortest_queue(answer: fn(&Pairs, usize) -> Vec<f64>) -> Exercise {
    let lists = vec((0..=2_u32, 1..=8_u32), 1..=8).prop_map(|gaps_and_sizes| {
        let mut arrival = 0.0;
        let job = |(gap, size)| {
            arrival += f64::from(gap);
            (arrival, f64::from(size))
        };
        gaps_and_sizes.into_iter().map(job).collect::<Vec<_>>()
    });
    let example = (vec![(0.0, 5.0), (0.0, 2.0), (1.0, 1.0)], 2);
    Exercise::named("shortest_queue", "looking-at-the-servers")
        .for_all(
            starting_with(example, (lists, 1..=3_usize)),
            |(pairs, servers)| format!("(arrival,size) = {}; servers = {servers}", show::pairs(pairs)),
            move |&(ref pairs, servers)| {
                let ends = |dispatch| run(pairs, servers, dispatch).ends();
                let (right, given) = (ends(FEWEST.into()), answer(pairs, servers));
                let times = right.iter().zip(pairs).map(|(end, job)| end - job.0).collect();
                let slips = [
                    (
                        ends(Dispatch::LeastWork),
                        "That is least work left. Count the jobs at each server, and \
                         ignore their sizes.",
                    ),
                    (
                        ends(Dispatch::RoundRobin),
                        "That is round robin. Did you remove the jobs that have completed?",
                    ),
                    (
                        ends(Least(|jobs| jobs.saturating_sub(1)).into()),
                        "That counts only the jobs that wait. Count the job in service too.",
                    ),
                    (times, "Those are the response times. Give the completion times."),
                ];
                expect_each(&right, &given).map_err(|mismatch| with_slips(mismatch, &given, slips))
            },
        )
        .without("sim")
}

/// Picks the first server for which a function of its number of jobs is least.
#[derive(Clone)]
struct Least(fn(usize) -> usize);

const FEWEST: Least = Least(|jobs| jobs);

impl Dispatcher for Least {
    fn choose(&mut self, _: f64, board: &mut Board) -> usize {
        (0..board.servers())
            .min_by_key(|&server| self.0(board.jobs_at(server)))
            .unwrap()
    }
}

fn split() -> Dispatch {
    Dispatch::Sita(Cuts::At(vec![1.0]))
}

fn run(pairs: &Pairs, servers: usize, dispatch: Dispatch) -> Schedule {
    schedule_farm(&jobs::of(pairs), Servers::new(servers).unwrap(), dispatch, Fcfs)
        .unwrap()
        .0
}

/// Answers that the checks must accept, and answers that they must refuse.
#[cfg(all(test, listed))]
mod audit {
    use super::*;
    use marking::{Sample, typed};

    pub fn samples() -> Vec<Sample> {
        vec![
            two_lanes(|| 2.8).passes(),
            two_lanes(|| 4.375).fails("the same weight"),
            two_lanes(|| 1.2).fails("mean wait"),
            two_lanes(|| 3.475).fails("random dispatch"),
            two_lanes(|| 4.0).fails("M/M/1"),
            //
            first_cut(|low, high, k| (low.ln() + (high / low).ln() / k).exp()).passes(),
            first_cut(|low, high, k| low + (high - low) / k).fails("equally wide"),
            first_cut(|_, _, _| 10.0).fails_as_constant("Expected"),
            typed("first_cut", ["(largest/smallest)^(1/servers)"])
                .fails("the ratio of the threshold"),
            //
            halve_least_work(|| after_large(2, 5)).passes(),
            halve_least_work(|| after_large(2, 4)).fails("as many small jobs"),
            halve_least_work(|| after_large(1, 6)).fails("occupy both servers"),
            halve_least_work(|| after_large(2, 6)).fails("from 1 to 7"),
            //
            shortest_queue(|pairs, k| run(pairs, k, FEWEST.into()).ends()).passes(),
            shortest_queue(|pairs, k| run(pairs, k, Dispatch::LeastWork).ends())
                .fails("That is least work left"),
            shortest_queue(|_, _| vec![5.0, 2.0, 6.0]).fails_as_constant("length"),
        ]
    }

    fn after_large(large: usize, small: usize) -> Vec<(f64, f64)> {
        [vec![(0.0, 50.0); large], vec![(1.0, 0.5); small]].concat()
    }
}
