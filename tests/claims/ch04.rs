//! Chapter 4: Variability.

use report::{Result, Selection, Snapshot};

use crate::agreement::agrees;

/// Many cells are compared at once, so each is allowed two half-widths.
fn assert_agrees(row: &Selection, column: &str, exact: f64) -> Result<()> {
    assert!(agrees(row, column, exact)?, "{column} against {exact}");
    Ok(())
}

/// The area under the straight lines through a path's corners.
fn area(path: &Selection) -> Result<f64> {
    let (time, work) = (path.numbers("time")?, path.numbers("work")?);
    let strip = |i: usize| (time[i] - time[i - 1]) * (work[i] + work[i - 1]) / 2.0;
    Ok((1..time.len()).map(strip).sum())
}

#[test]
fn spiky_waits_over_twenty_times_as_long_as_steady_at_the_same_load() -> Result<()> {
    let snapshot = Snapshot::of("ch04_two_services")?;
    let services = snapshot.table("services")?;
    assert_eq!(services.select().numbers("mean")?, [1.0, 1.0]);
    assert_eq!(services.select().numbers("load")?, [0.8, 0.8]);
    let [steady, spiky] = ["Steady", "Spiky"].map(|it| services.filter("service", it));
    assert!(*spiky.interval("wait")?.start() > 20.0 * steady.interval("wait")?.end());
    assert_agrees(&steady, "wait", 2.0)?;
    assert_agrees(&spiky, "wait", 2.0 * 25.75)
}

#[test]
fn sharing_beats_tuning_and_nearly_matches_twice_the_speed() -> Result<()> {
    let snapshot = Snapshot::of("ch04_two_services")?;
    let remedies = snapshot.table("remedies")?;
    let of = |remedy, column| remedies.filter("remedy", remedy).number(column);
    let (short, long) = ("Short jobs twice as fast", "Long jobs twice as fast");
    assert!((of(short, "load")? - of(long, "load")?).abs() < 0.01);
    assert!(of(short, "response")? > 3.0 * of(long, "response")?);
    let shared = of("Share the server (PS)", "response")?;
    assert!(shared < of(long, "response")?);
    assert!((1.0..1.1).contains(&(shared / of("Server twice as fast", "response")?)));
    Ok(())
}

#[test]
fn the_areas_are_those_worked_by_hand_under_either_policy() -> Result<()> {
    let snapshot = Snapshot::of("ch04_sawtooth")?;
    let teeth = snapshot.table("teeth")?;
    assert_eq!(area(&teeth.filter("case", "Equal sizes"))?, 8.0);
    assert_eq!(area(&teeth.filter("case", "Unequal sizes"))?, 14.0);
    for policy in ["FCFS", "SRPT"] {
        assert_eq!(area(&snapshot.table("in_service")?.filter("case", policy))?, 14.0);
        assert_eq!(area(&snapshot.table("present")?.filter("case", policy))?, 21.0);
    }
    Ok(())
}

#[test]
fn variable_sizes_pass_ten_about_once_in_a_hundred_and_then_part() -> Result<()> {
    let snapshot = Snapshot::of("ch04_sizes")?;
    // The chance at the first point of the curve that lies beyond `size`.
    let beyond = |name, size| -> Result<f64> {
        let tail = snapshot.table("tails")?.filter("name", name);
        let passed = tail.numbers("size")?.partition_point(|&it| it <= size);
        Ok(tail.numbers("chance")?.get(passed).copied().unwrap_or(0.0))
    };
    assert!(beyond("exp", 10.0)? < 1e-4);
    for name in ["hyperexp:scv=4", "lognormal:scv=4", "pareto:shape=1.5"] {
        assert!((0.004..0.02).contains(&beyond(name, 10.0)?), "{name}");
        let row = snapshot.table("sizes")?.filter("name", name);
        assert!(row.number("median")? < 0.6 && row.number("top_work")? > 0.1);
    }
    assert!(beyond("lognormal:scv=4", 45.0)? > 10.0 * beyond("hyperexp:scv=4", 45.0)?);
    assert!(beyond("pareto:shape=1.5", 45.0)? > beyond("lognormal:scv=4", 45.0)?);
    Ok(())
}

#[test]
fn simulation_agrees_with_pollaczek_and_khinchine() -> Result<()> {
    let snapshot = Snapshot::of("ch04_sizes")?;
    let sizes = snapshot.table("sizes")?;
    for name in ["det", "uniform", "exp", "hyperexp:scv=4", "lognormal:scv=4"] {
        let row = sizes.filter("name", name);
        assert_agrees(&row, "simulated", row.number("exact")?)?;
    }
    let exact = |name| sizes.filter("name", name).number("exact");
    assert_eq!(exact("hyperexp:scv=4")?, exact("lognormal:scv=4")?);
    assert_eq!(2.0 * exact("det")?, exact("exp")?);
    assert_eq!(exact("pareto:shape=1.5")?, f64::INFINITY);
    Ok(())
}

#[test]
fn three_orders_have_one_mean_and_their_own_variances() -> Result<()> {
    let snapshot = Snapshot::of("ch04_order")?;
    let load: f64 = snapshot.knob("load")?.parse()?;
    let (spare, mean) = (1.0 - load, load / (1.0 - load));
    // Second moments of the wait in M/M/1. Random's is that of a priority queue,
    // averaged over the tickets.
    let random = load * (2.0 - load) / spare.powi(2)
        + 2.0 * load * load * (3.0 - load) / (3.0 * spare.powi(3));
    let (fcfs, lcfs) = (2.0 * load / spare.powi(2), 2.0 * load / spare.powi(3));
    for (policy, square) in [("FCFS", fcfs), ("Random", random), ("LCFS", lcfs)] {
        let row = snapshot.table("waits")?.filter("policy", policy);
        assert_agrees(&row, "mean", mean)?;
        assert_agrees(&row, "variance", square - mean * mean)?;
        let any_wait =
            snapshot.table("tails")?.filter("policy", policy).filter("limit", 0);
        assert_agrees(&any_wait, "share", load)?;
    }
    let variances = snapshot.table("waits")?.select().numbers("variance")?;
    assert!(variances.is_sorted() && variances[2] > 5.0 * variances[0]);
    Ok(())
}

#[test]
fn lcfs_has_fewer_moderate_waits_and_far_more_long_ones() -> Result<()> {
    let snapshot = Snapshot::of("ch04_order")?;
    let tails = snapshot.table("tails")?;
    let share = |policy, limit| {
        tails.filter("policy", policy).filter("limit", limit).number("share")
    };
    assert!(share("LCFS", 2)? < 0.6 * share("FCFS", 2)?);
    assert!(share("LCFS", 30)? > 10.0 * share("FCFS", 30)?);
    Ok(())
}

#[test]
fn the_ranking_of_fcfs_ps_and_fb_flips_at_an_scv_of_one() -> Result<()> {
    let snapshot = Snapshot::of("ch04_sharing")?;
    let curves = snapshot.table("curves")?;
    for scv in curves.filter("policy", "PS").numbers("scv")? {
        let of = |it| curves.filter("policy", it).filter("scv", scv).number("exact");
        let (fcfs, ps, fb) = (of("FCFS")?, of("PS")?, of("FB")?);
        assert_eq!(ps, 5.0);
        assert_eq!([fcfs.total_cmp(&ps), ps.total_cmp(&fb)], [scv.total_cmp(&1.0); 2]);
    }
    for policy in ["FCFS", "PS", "FB"] {
        let row = snapshot.table("means")?.filter("policy", policy);
        assert_agrees(&row, "simulated", row.number("exact")?)?;
    }
    Ok(())
}

#[test]
fn the_variance_of_the_wait_is_withheld_if_the_run_misses_the_jobs_behind_it()
-> Result<()> {
    let report =
        crate::run("ch04_order", &[("size", "lognormal:scv=4"), ("effort", "0.4")])?;
    let fcfs = report.find_table("waits")?.filter("policy", "FCFS");
    assert_agrees(&fcfs, "mean", 10.0)?;
    assert!(fcfs.number("variance").is_err());
    Ok(())
}
