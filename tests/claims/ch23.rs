//! What chapter 23 says of dispatchers.

use report::{Result, Selection, Snapshot};

use crate::agreement::{agrees, row_agrees};

const TWO_SIZES: &str = "discrete:1=0.9,9=0.1";
const CASES: [(f64, f64); 6] =
    [(0.5, 1.0), (0.5, 4.0), (0.5, 16.0), (0.8, 1.0), (0.8, 4.0), (0.8, 16.0)];

/// The formula's value, or else the simulation's.
fn mean(rows: &Selection, dispatcher: &str) -> Result<f64> {
    let row = rows.clone().filter("dispatcher", dispatcher);
    row.number("exact").or_else(|_| row.number("simulated"))
}

/// The means of these dispatchers, at one load and SCV.
fn ranked<const N: usize>(
    policy: &str,
    (load, scv): (f64, f64),
    dispatchers: [&str; N],
) -> Result<[f64; N]> {
    let snapshot = Snapshot::of(&format!("ch23_ranking_{policy}"))?;
    let load = format!("Load {load}");
    let rows =
        snapshot.table("means")?.filter("load", load.as_str()).filter("scv", scv);
    let means =
        dispatchers.iter().map(|it| mean(&rows, it)).collect::<Result<Vec<_>>>()?;
    Ok(means.try_into().expect("there is one for each"))
}

#[test]
fn keeping_the_two_large_jobs_together_wins_the_game() -> Result<()> {
    let report = crate::run("ch23_game", &[("choices", "1 2 2 1 1 2 1 1 1 1 1 1")])?;
    // The small jobs take 2, 1, 1, 1, 1, 2, 2, 2, 3 and 3, and the large jobs 8 and 14.
    assert_eq!(
        report.find_table("score")?.select().numbers("total")?,
        [73.0, 56.0, 40.0]
    );
    Ok(())
}

#[test]
fn the_simulations_agree_with_the_formulas() -> Result<()> {
    for name in ["ch23_dispatchers", "ch23_split"] {
        let snapshot = Snapshot::of(name)?;
        let rows = snapshot.table("means")?.select().all()?;
        let exact =
            rows.iter().filter_map(|row| Some((row, row.number("exact").ok()?)));
        assert!(exact.clone().count() >= 2);
        for (row, exact) in exact {
            assert!(row_agrees(row, "simulated", exact)?);
        }
    }
    let snapshot = Snapshot::of("ch23_split")?;
    let means = snapshot.table("means")?;
    assert!(agrees(
        &means.filter("dispatcher", "SITA, equal loads"),
        "simulated",
        8.1 + 1.8
    )?);
    let least_work =
        means.filter("dispatcher", "Least work left").interval("simulated")?;
    assert!(*least_work.start() > 8.1 + 1.8);
    Ok(())
}

#[test]
fn each_thing_that_the_dispatcher_knows_helps_and_work_left_is_a_central_queue()
-> Result<()> {
    let snapshot = Snapshot::of("ch23_dispatchers")?;
    let of = |size: &str| snapshot.table("means").map(|it| it.filter("size", size));
    let varied = of(TWO_SIZES)?.numbers("simulated")?;
    assert!(varied[..5].is_sorted_by(|a, b| a > b) && varied[4] == varied[5]);
    let equal = of("det")?.numbers("simulated")?;
    assert!(equal[1] == equal[5] && equal[1] - 1.0 < (equal[0] - 1.0) / 4.0);
    // Round robin removes under a third of the wait, and two choices win most of the gain.
    assert!(varied[1] - 1.8 > (11.8 - 1.8) * 2.0 / 3.0);
    assert!(varied[0] - varied[2] > 0.8 * (varied[0] - varied[3]));
    Ok(())
}

#[test]
fn the_short_film_of_a_split_points_the_wrong_way() -> Result<()> {
    let means =
        Snapshot::of("ch23_watch_split")?.table("means")?.select().numbers("mean")?;
    assert!(means[0] < means[1]);
    Ok(())
}

#[test]
fn the_shape_decides_which_server_the_best_cut_loads_more() -> Result<()> {
    for (shape, first_has_more) in [("1.5", true), ("0.6", false)] {
        let report = crate::run("ch23_cut", &[("shape", shape)])?;
        let best = report.find_table("cuts")?.filter("rule", "Best");
        let lead = best.number("first")? - best.number("second")?;
        assert!(lead.abs() > 0.1 && (lead > 0.0) == first_has_more);
    }
    Ok(())
}

#[test]
fn under_fcfs_a_split_wins_only_at_the_high_load_and_scv() -> Result<()> {
    for case in CASES {
        let [work, jobs, split] = ranked(
            "fcfs",
            case,
            ["Least work left", "Shortest queue", "SITA, best thresholds"],
        )?;
        assert!(work < jobs && (split < work) == (case == (0.8, 16.0)), "{case:?}");
    }
    let [work, split, turns, random] = ranked(
        "fcfs",
        (0.8, 16.0),
        ["Least work left", "SITA, equal loads", "Round robin", "Random"],
    )?;
    assert!((0.45..0.6).contains(&(split / work)) && turns > 0.9 * random);
    assert!(split < 1.15 * ranked("fcfs", (0.8, 1.0), ["SITA, equal loads"])?[0]);
    Ok(())
}

#[test]
fn in_the_ranking_the_best_cuts_gain_under_1_percent_on_equal_loads() -> Result<()> {
    for case in CASES {
        let [best, equal] =
            ranked("fcfs", case, ["SITA, best thresholds", "SITA, equal loads"])?;
        assert!((0.99..=1.0).contains(&(best / equal)), "{case:?}");
    }
    Ok(())
}

#[test]
fn with_preemption_the_shortest_queue_is_best_or_within_3_percent() -> Result<()> {
    let all = [
        "Shortest queue",
        "Least work left",
        "Shortest of 2",
        "Round robin",
        "Random",
        "SITA, equal loads",
    ];
    for (policy, case) in
        ["ps", "srpt"].into_iter().flat_map(|it| CASES.map(|case| (it, case)))
    {
        let means = ranked(policy, case, all)?;
        let margin = if case.0 == 0.8 { 1.0 } else { 1.03 };
        assert!(
            means.iter().all(|mean| means[0] <= margin * mean),
            "{policy} {case:?}"
        );
        assert!(if policy == "ps" {
            means[5] == means[4]
        } else {
            means[5] > means[4]
        });
    }
    let [calm, wild] =
        [1.0, 16.0].map(|scv| ranked("ps", (0.8, scv), [all[0], all[1]]));
    let (calm, wild) = (calm?, wild?);
    assert!(wild[0] < 1.05 * calm[0] && wild[1] > 1.4 * calm[1]);
    let best_fcfs = ranked("fcfs", (0.8, 16.0), ["SITA, best thresholds"])?[0];
    assert!(ranked("srpt", (0.8, 16.0), ["Random"])?[0] < best_fcfs);
    Ok(())
}

#[test]
fn stale_reports_soon_make_the_shortest_queue_worse_than_two_choices_and_than_random()
-> Result<()> {
    let snapshot = Snapshot::of("ch23_stale")?;
    let of = |name: &str| {
        snapshot.table("means")?.filter("dispatcher", name).numbers("simulated")
    };
    let (all, two) = (of("Shortest queue")?, of("Shortest of 2")?);
    // The periods are 0, 1, 2, 4, 8 and 16, and random dispatch has a mean of 5.
    assert!(all[0] < two[0] && (1..6).all(|period| all[period] > two[period]));
    assert!(all[2] < 5.0 && all[3] > 5.0 && two[4] < 5.0 && (two[5] - 5.0).abs() < 0.3);
    Ok(())
}

#[test]
fn the_express_lane_beats_least_work_left_but_not_a_split() -> Result<()> {
    let snapshot = Snapshot::of("ch23_express")?;
    let means = snapshot.table("means")?.select();
    assert!(*means.interval("saved")?.start() > 0.0);
    assert!(
        means.number("express")?
            > ranked("fcfs", (0.8, 16.0), ["SITA, best thresholds"])?[0]
    );
    Ok(())
}
