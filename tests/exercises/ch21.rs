//! How chapter 21's answers are marked.

use marking::picture::bars;
use marking::typed::{field, formula};
use marking::{Exercise, Number, expect, show, starting_with, with_slips};
use proptest::{collection::vec, strategy::Strategy};
use sim::policy::{BuiltIn, TypedRank};
use sim::{Load, Queue, dist::Discrete, theory};

/// Poisson streams of jobs, each as (size, rate).
type Streams = [(usize, f64)];

marking::chapter!("ch21.rs":
    two_stretches,
    longest_first,
    eight_steps,
    soap_formula,
);

fn two_stretches(answer: fn() -> f64) -> Exercise {
    Exercise::named("two_stretches", "three-kinds-of-work").number(answer, || {
        let (ranks, streams) =
            ([1.0, 1.0, 2.0, 2.0, 2.0, 0.0, 0.0, 0.0], [(1, 0.15), (8, 0.05)]);
        let slipped = |slip| by_hand(&ranks, &streams, 1, Some(slip));
        Number::new(exact(&ranks, &streams, 1), 0.005)
            .mistake(slipped(Slip::NoRecycling), Slip::NoRecycling.reason())
            .mistake(slipped(Slip::RecycledLoad), Slip::RecycledLoad.reason())
            .mistake(slipped(Slip::LaterWinsTies), Slip::LaterWinsTies.reason())
            .mistake(
                0.2 * (0.75 + 0.25 * 25.0) / 1.5 + 1.0,
                "That joins the two intervals of a long job. Square each interval \
                 separately.",
            )
    })
}

fn longest_first(answer: fn(f64, f64, f64) -> f64) -> Exercise {
    let form = formula("The mean response time", ["load", "second_moment", "size"])
        .solved_by(["(load second_moment/(2(1 - load)) + size)/(1 - load)"]);
    let inputs =
        (1..10_u32, 1..10_u32, 1..10_u32).prop_map(|(tenths, moment, size)| {
            [f64::from(tenths) / 10.0, f64::from(moment), f64::from(size)]
        });
    Exercise::named("longest_first", "the-derivation")
        .written(form, Box::new(move |[load, moment, size]| answer(load, moment, size)))
        .for_all(
            starting_with([0.5, 2.0, 3.0], inputs),
            |[load, moment, size]| {
                format!("load = {load}, second_moment = {moment}, size = {size}")
            },
            |mean, &[load, moment, size]| {
                let (spare, given) = (1.0 - load, mean([load, moment, size]));
                let work = load * moment / (2.0 * spare);
                let slips = [
                    (
                        work + size,
                        "That is FCFS's mean. Here, later arrivals overtake the job.",
                    ),
                    (
                        work / spare + size,
                        "Later arrivals also interrupt the job's own service.",
                    ),
                    (
                        work + size / spare,
                        "Later arrivals also overtake the job while the relevant work \
                         is served.",
                    ),
                ];
                expect((work + size) / spare, given)
                    .map_err(|mismatch| with_slips(mismatch, &given, slips))
            },
        )
}

fn eight_steps(answer: fn() -> Vec<f64>) -> Exercise {
    let form = field("Your eight ranks").note("Start with the rank at age 0.");
    Exercise::named("eight_steps", "the-best-blind-rank").find(answer, form, |ranks| {
        if ranks.len() != 8 || !ranks.iter().all(|rank| rank.is_finite()) {
            return Err("Give exactly eight ranks, each a finite number.".into());
        }
        let queue = queue(&[(1, 0.0625), (2, 0.125), (8, 0.0625)]);
        let yours = theory::soap(&queue, staircase(ranks)).unwrap();
        let best = theory::response_time(&queue, BuiltIn::Gittins).unwrap();
        bars("Mean response time", [("Your ranks", yours), ("Gittins", best)]);
        if yours <= 1.001 * best {
            return Ok(());
        }
        let advice = if ranks[1] > ranks[0] {
            "Your rank rises at age 1. Is a job of age 1 less likely to complete soon \
             than a new job?"
        } else if ranks[2] <= ranks[0] {
            "A job that passes age 2 has 6 units left, so new jobs should go ahead of it."
        } else {
            "Check the order of the later ranks, and the age from which a long job \
             goes ahead of a new job."
        };
        Err(format!(
            "Your mean is {yours:.3}, which is {:.2}% above the mean under Gittins. \
             {advice}",
            100.0 * (yours / best - 1.0)
        ))
    })
}

fn soap_formula(answer: fn(&[f64], &Streams, usize) -> f64) -> Exercise {
    let stream = (1..=5_usize, 0..=4_u32)
        .prop_map(|(size, less)| (size, f64::from(5 - less) / 50.0));
    let ranks = vec((0..=3_u32).prop_map(f64::from), 5);
    let inputs = (ranks, vec(stream, 1..=2), 1..=5_usize)
        .prop_filter("unstable", |(_, streams, _)| load(streams) < 0.99);
    Exercise::named("soap_formula", "the-derivation")
        .for_all(
            starting_with((vec![0.0, 1.0], vec![(2, 0.25)], 2), inputs),
            |(ranks, streams, tagged)| {
                let ranks = show::list(ranks);
                format!(
                    "ranks = {ranks}; (size, rate) = {streams:?}; tagged = {tagged}"
                )
            },
            move |&(ref ranks, ref streams, tagged)| {
                let right = exact(ranks, streams, tagged);
                let given = answer(ranks, streams, tagged);
                // `sim` rounds to the digits that it is sure of.
                if (given / right - 1.0).abs() < 1e-5 {
                    return Ok(());
                }
                let slips = Slip::ALL.map(|slip| {
                    (by_hand(ranks, streams, tagged, Some(slip)), slip.reason())
                });
                expect(right, given)
                    .map_err(|mismatch| with_slips(mismatch, &given, slips))
            },
        )
        .without("sim::theory")
}

/// A usual mistake in applying the formula.
#[derive(Clone, Copy, PartialEq)]
enum Slip {
    NoRecycling,
    RecycledLoad,
    LaterWinsTies,
    PresentRank,
}

impl Slip {
    const ALL: [Self; 4] =
        [Self::NoRecycling, Self::RecycledLoad, Self::LaterWinsTies, Self::PresentRank];

    fn reason(self) -> &'static str {
        match self {
            Self::NoRecycling => {
                "That leaves out recycled work. An earlier arrival is relevant again \
                 when its rank comes back down."
            }
            Self::RecycledLoad => {
                "That counts recycled work in the load of old work. A recycled \
                 interval never waits, so it adds only a triangle."
            }
            Self::LaterWinsTies => {
                "That lets a later arrival win a tie. New work stops when its rank \
                 reaches the tagged job's worst rank."
            }
            Self::PresentRank => {
                "That uses the tagged job's present rank during its service. Use its \
                 worst rank ahead."
            }
        }
    }
}

/// The formula, one unit of age at a time, with at most one mistake.
fn by_hand(ranks: &[f64], streams: &Streams, tagged: usize, slip: Option<Slip>) -> f64 {
    let made = |mistake| slip == Some(mistake);
    let worst = |age: usize| ranks[age..tagged].iter().fold(f64::MIN, |a, &b| a.max(b));
    let rate_at = |age: usize| -> f64 {
        streams.iter().filter(|stream| stream.0 > age).map(|stream| stream.1).sum()
    };
    let spare = |level: f64| {
        let is_new = |&age: &usize| {
            ranks[age] < level || made(Slip::LaterWinsTies) && ranks[age] == level
        };
        1.0 - (0..ranks.len()).take_while(is_new).map(rate_at).sum::<f64>()
    };

    let (mut start, mut triangles, mut old_load) = (0, 0.0, 0.0);
    for (age, &rank) in ranks.iter().enumerate() {
        if rank > worst(0) {
            start = age + 1;
        } else if start == 0 || !made(Slip::NoRecycling) {
            triangles += rate_at(age) * ((age - start) as f64 + 0.5);
            if start == 0 || made(Slip::RecycledLoad) {
                old_load += rate_at(age);
            }
        }
    }
    let level = |age| if made(Slip::PresentRank) { ranks[age] } else { worst(age) };
    let own: f64 = (0..tagged).map(|age| 1.0 / spare(level(age))).sum();
    triangles / (1.0 - old_load) / spare(worst(0)) + own
}

fn exact(ranks: &[f64], streams: &Streams, tagged: usize) -> f64 {
    theory::soap_of_sizes(&queue(streams), staircase(ranks), &[tagged as f64]).unwrap()
        [0]
}

/// The rank with one step for each unit of age. Only the order of the steps matters.
fn staircase(ranks: &[f64]) -> TypedRank {
    let place = |rank: f64| ranks.iter().filter(|&&other| other < rank).count();
    let mut text = place(ranks[ranks.len() - 1]).to_string();
    for age in (1..ranks.len()).rev() {
        text = format!("if(age < {age}, {}, {text})", place(ranks[age - 1]));
    }
    TypedRank::new(&text).unwrap()
}

fn load(streams: &Streams) -> f64 {
    streams.iter().map(|&(size, rate)| size as f64 * rate).sum()
}

fn queue(streams: &Streams) -> Queue {
    let total_rate: f64 = streams.iter().map(|(_, rate)| rate).sum();
    let chances = streams.iter().map(|&(size, rate)| (size as f64, rate / total_rate));
    Queue::new(Discrete::new(chances).unwrap(), Load::new(load(streams)).unwrap())
}

/// Answers that the checks must accept, and answers that they must refuse.
#[cfg(all(test, listed))]
mod audit {
    use super::*;
    use marking::{Sample, typed};

    pub fn samples() -> Vec<Sample> {
        vec![
            two_stretches(|| 1.533).passes(),
            two_stretches(|| 1.233).fails("leaves out recycled work"),
            two_stretches(|| 1.667).fails("only a triangle"),
            two_stretches(|| 2.044).fails("win a tie"),
            two_stretches(|| 1.933).fails("joins the two intervals"),
            //
            longest_first(|load, moment, size| {
                load * moment / (2.0 * (1.0 - load).powi(2)) + size / (1.0 - load)
            })
            .passes(),
            longest_first(|load, moment, size| {
                load * moment / (2.0 - 2.0 * load) + size
            })
            .fails("FCFS's mean"),
            longest_first(|_, _, _| 8.0).fails_as_constant("Expected"),
            typed("longest_first", ["load second_moment/(2(1 - load)^2) + size"])
                .fails("own service"),
            //
            eight_steps(|| vec![0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0]).passes(),
            eight_steps(|| vec![0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0])
                .fails("the age from which"),
            eight_steps(|| vec![0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0])
                .fails("the age from which"),
            eight_steps(|| (0..8).map(f64::from).collect()).fails("rises at age 1"),
            eight_steps(|| vec![0.0; 8]).fails("6 units left"),
            eight_steps(|| vec![0.0; 3]).fails("exactly eight"),
            //
            soap_formula(|ranks, streams, size| by_hand(ranks, streams, size, None))
                .passes(),
            soap_formula(|ranks, streams, size| {
                by_hand(ranks, streams, size, Some(Slip::NoRecycling))
            })
            .fails("leaves out recycled work"),
            soap_formula(|ranks, streams, size| {
                by_hand(ranks, streams, size, Some(Slip::PresentRank))
            })
            .fails("present rank"),
            soap_formula(|_, _, _| 4.0).fails_as_constant("Expected"),
        ]
    }
}
