//! How chapter 15's answers are marked.

use marking::jobs::{draw_lanes, lane};
use marking::picture::bars;
use marking::typed::{field, formula};
use marking::{Exercise, Number, close, mismatch, show};
use proptest::{prop_oneof, strategy::Strategy};

marking::chapter!("ch15.rs":
    herd_time,
    sleepless,
    safe_ceiling,
    polite_start,
    perfect_plan,
);

fn herd_time(answer: fn() -> f64) -> Exercise {
    Exercise::named("herd_time", "sleeping-in-step").number(answer, || {
        let asleep = |retries, cap| -> f64 {
            (1..=retries).map(|retry| doubled(10, cap, retry) as f64).sum()
        };
        let awake = 12.0 * 40.0;
        Number::new(awake + asleep(11, 2000), 1.0)
            .mistake(awake + asleep(12, 2000), "No client sleeps after the last round.")
            .mistake(awake + asleep(11, u64::MAX), "No sleep is longer than the cap.")
            .mistake(
                asleep(11, 2000),
                "That counts only the sleeps. The attempts take time too.",
            )
    })
}

fn sleepless(answer: fn() -> (u32, u32)) -> Exercise {
    Exercise::named("sleepless", "three-ways-to-get-the-cap-wrong").find(
        answer,
        field("The base").and(field("The retry")),
        |found| {
            let (base, retry) = (found.0, found.1);
            if !(1..=10_000).contains(&base) || !(1..=20).contains(&retry) {
                return Err(
                    "Give a base from 1 to 10,000 and a retry from 1 to 20.".into()
                );
            }
            let ceiling = |retry: u32| {
                base.wrapping_mul(2_u32.wrapping_pow(retry - 1)).min(60_000)
            };
            let last_five = retry.saturating_sub(4).max(1)..=retry;
            bars(
                "The backoff window",
                last_five.map(|it| (format!("retry {it}"), ceiling(it).into())),
            );
            match ceiling(retry) {
                0 => Ok(()),
                ceiling => Err(format!(
                    "With base {base}, the backoff window before retry {retry} is \
                     {ceiling}. It must be 0."
                )),
            }
        },
    )
}

fn safe_ceiling(answer: fn(u64, u64, u32) -> u64) -> Exercise {
    let caps = prop_oneof![100..=2000_u64, u64::MAX - 9..=u64::MAX];
    let retries =
        prop_oneof![1..=12_u32, 50..=70_u32, 1000..=1100_u32, u32::MAX - 1..=u32::MAX];
    Exercise::named("safe_ceiling", "three-ways-to-get-the-cap-wrong").for_all(
        (1..=100_u64, caps, retries),
        |(base, cap, retry)| format!("base = {base}, cap = {cap}, retry = {retry}"),
        move |&(base, cap, retry)| {
            let (right, given) = (doubled(base, cap, retry), answer(base, cap, retry));
            if given == right {
                return Ok(());
            }
            let both = mismatch(right.to_string(), given.to_string());
            Err(if retry == 1 {
                both + "\nThe first backoff window equals the base."
            } else {
                both
            })
        },
    )
}

type Start = Box<dyn Fn([f64; 4]) -> Option<f64>>;

fn polite_start(answer: fn(f64, f64, f64, f64) -> Option<f64>) -> Exercise {
    let cases =
        (0..=9_u8, 1..=20_u8, 1..=16_u8, 0..4_u8).prop_map(|(a, b, c, quarters)| {
            (f64::from(a), f64::from(b), f64::from(c), f64::from(quarters) / 4.0)
        });
    let form = formula("The start", ["earliest", "deadline", "ceiling", "luck"])
        .note(
            "`ceiling` is the backoff window, and `luck` is the random number. Write \
             `if(condition, start, inf)`, where `inf` means that no start is allowed.",
        )
        .solved_by([
            "if(earliest < deadline, earliest + luck * min(ceiling, deadline - \
             earliest), inf)",
        ])
        .map(|start| -> Start {
            Box::new(move |it| Some(start(it)).filter(|&it| it != f64::INFINITY))
        });
    Exercise::named("polite_start", "when-the-server-names-a-time")
        .written(
            form,
            Box::new(move |[a, b, ceiling, luck]| answer(a, b, ceiling, luck)),
        )
        .for_all(
            cases,
            |(earliest, deadline, ceiling, luck)| {
                format!(
                    "earliest = {earliest}, deadline = {deadline}, ceiling = \
                     {ceiling}, luck = {luck}"
                )
            },
            |start, &(earliest, deadline, ceiling, luck)| {
                let latest = deadline.min(earliest + ceiling);
                let right = (earliest < latest)
                    .then_some((1.0 - luck) * earliest + luck * latest);
                let given = start([earliest, deadline, ceiling, luck]);
                let advice = match (right, given) {
                    (None, None) => return Ok(()),
                    (Some(right), Some(given)) if close(right, given) => return Ok(()),
                    (None, Some(_)) => {
                        "\nNo time is both late enough and early enough, so no start \
                         is allowed."
                    }
                    (Some(_), None) => "\nThere is still time before the deadline.",
                    (_, Some(given))
                        if close(given, deadline.min(earliest + luck * ceiling)) =>
                    {
                        "\nThe starts must be spread evenly before the deadline. \
                         Shorten the window first, and then use `luck`."
                    }
                    _ => "",
                };
                let show = |it: Option<f64>| it.map_or("no start".into(), show::number);
                Err(mismatch(show(right), show(given)) + advice)
            },
        )
}

fn perfect_plan(answer: fn() -> [u32; 4]) -> Exercise {
    Exercise::named("perfect_plan", "one-record").find(
        answer,
        field("The four sleeps, in milliseconds"),
        |sleeps| {
            let mut reads = sleeps.map(|sleep| 50 + u64::from(sleep));
            let retries = reads.iter().map(|&read| (40.0, read as f64));
            let clients = [(0.0, 10.0)].into_iter().chain(retries).enumerate();
            let lanes = clients.map(|(client, (from, read))| {
                lane(client, from, read + 30.0, vec![(read, read + 20.0)])
            });
            draw_lanes(
                "From each client’s read to its write",
                lanes.collect(),
                Some(150.0),
            );
            reads.sort_unstable();
            let mut write = 30;
            for read in reads {
                if read <= write {
                    return Err(format!(
                        "The read at {read} ms misses the write at {write} ms, so \
                         that client fails again."
                    ));
                }
                write = read + 20;
            }
            match write + 10 {
                ..150 => Ok(()),
                end => Err(format!(
                    "No client fails again, but the last one finishes at {end} ms. \
                     That must be under 150 ms."
                )),
            }
        },
    )
}

/// The backoff window, one doubling at a time. After 64 of them any base has passed any cap.
fn doubled(base: u64, cap: u64, retry: u32) -> u64 {
    (1..retry.min(65)).fold(base, |ceiling, _| ceiling + ceiling.min(cap - ceiling))
}

/// Answers that the checks must accept, and answers that they must refuse.
#[cfg(all(test, listed))]
mod audit {
    use super::*;
    use marking::{Sample, typed};

    pub fn samples() -> Vec<Sample> {
        vec![
            herd_time(|| 9030.0).passes(),
            herd_time(|| 11_030.0).fails("after the last round"),
            herd_time(|| 20_950.0).fails("than the cap"),
            herd_time(|| 8550.0).fails("take time too"),
            //
            sleepless(|| (8192, 20)).passes(),
            sleepless(|| (4096, 20)).fails("is 60000"),
            sleepless(|| (10, 32)).fails("from 1 to 20"),
            sleepless(|| (0, 0)).fails("from 1 to 20"),
            //
            safe_ceiling(|base, cap, retry| {
                (u128::from(base) << (retry - 1).min(64)).min(cap.into()) as u64
            })
            .passes(),
            safe_ceiling(|base, cap, retry| {
                base.checked_shl(retry - 1).map_or(cap, |ceiling| ceiling.min(cap))
            })
            .fails("Expected"),
            safe_ceiling(|base, cap, retry| {
                doubled(base, cap, retry.saturating_add(1))
            })
            .fails("Expected"),
            safe_ceiling(|_, _, _| 1000).fails_as_constant("Expected"),
            //
            polite_start(|from, to, ceiling, luck| {
                (from < to).then_some(from + (luck * ceiling).min(luck * (to - from)))
            })
            .passes(),
            polite_start(|from, to, ceiling, luck| {
                (from < to).then_some((from + luck * ceiling).min(to))
            })
            .fails("Shorten the window"),
            polite_start(|from, to, ceiling, luck| {
                Some(from + luck * ceiling.min(to - from))
            })
            .fails("both late enough"),
            polite_start(|_, _, _, _| None).fails_as_constant("still time"),
            //
            perfect_plan(|| [69, 1, 46, 23]).passes(),
            perfect_plan(|| [0, 20, 40, 60]).fails("misses the write"),
            perfect_plan(|| [0, 40, 80, 120]).fails("at 200 ms"),
            //
            typed(
                "polite_start",
                ["earliest + luck min(ceiling, deadline - earliest)"],
            )
            .fails("both late enough"),
        ]
    }
}
