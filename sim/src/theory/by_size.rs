//! One server, and policies that favour small jobs.

use super::mg1::{Mg1, Parts};
use super::numeric::{average, integral};
use crate::{Queue, Result, dist::Distribution};

// ANCHOR: waiting
/// The mean wait of a job of size x. It may have to wait for a piece of each other
/// job, and `mean_square` is the mean of that piece's squared length.
fn waiting(queue: &Mg1, x: f64, mean_square: f64) -> f64 {
    let leftover = queue.rate * mean_square / 2.0;
    let work_ahead = leftover / queue.spare_up_to(x);
    work_ahead / queue.spare_below(x)
}
// ANCHOR_END: waiting

/// Mean response time in M/G/1 under shortest job first, by Phipps's formula:
///
/// E\[T(x)\] = λ·E\[S²\] / (2(1 − ρ(≤x))(1 − ρ(<x))) + x.
///
/// Like that of FCFS, it is infinite if E\[S²\] is.
///
/// ```
/// use sim::{Load, Queue, dist::Exponential, theory};
///
/// let queue = Queue::new(Exponential::with_mean(1.0)?, Load::new(0.9)?);
/// assert!((theory::sjf(&queue)? - 4.196_913).abs() < 1e-6);
/// # Ok::<(), sim::Error>(())
/// ```
pub fn sjf(queue: &Queue) -> Result<f64> {
    let queue = Mg1::with_known_sizes(queue, "SJF")?;
    if queue.size.moment(2).is_infinite() {
        return Ok(f64::INFINITY);
    }
    Ok(average(queue.size, |x| sjf_parts(&queue, x).total())? / queue.speed)
}

// ANCHOR: sjf
pub(super) fn sjf_parts(queue: &Mg1, x: f64) -> Parts {
    Parts { waiting: waiting(queue, x, queue.size.moment(2)), residence: x }
}
// ANCHOR_END: sjf

/// Mean response time in M/G/1 under preemptive shortest job first:
///
/// E\[T(x)\] = λ·E\[S²; S ≤ x\] / (2(1 − ρ(≤x))(1 − ρ(<x))) + x / (1 − ρ(<x)).
///
/// ```
/// use sim::{Load, Queue, dist::Exponential, theory};
///
/// let queue = Queue::new(Exponential::with_mean(1.0)?, Load::new(0.9)?);
/// assert!((theory::psjf(&queue)? - 4.051_773).abs() < 1e-6);
/// # Ok::<(), sim::Error>(())
/// ```
pub fn psjf(queue: &Queue) -> Result<f64> {
    let queue = Mg1::with_known_sizes(queue, "PSJF")?;
    Ok(average(queue.size, |x| psjf_parts(&queue, x).total())? / queue.speed)
}

// ANCHOR: psjf
pub(super) fn psjf_parts(queue: &Mg1, x: f64) -> Parts {
    let waiting = waiting(queue, x, queue.size.moment_up_to(2, x));
    Parts { waiting, residence: x / queue.spare_below(x) }
}
// ANCHOR_END: psjf

/// Mean response time in M/G/1 under SRPT, by Schrage and Miller's formula:
///
/// E\[T(x)\] = λ·E\[min(S, x)²\] / (2(1 − ρ(≤x))(1 − ρ(<x))) + ∫₀ˣ dt / (1 − ρ(<t)).
///
/// No policy does better, and it is finite even when E\[S²\] is not.
///
/// ```
/// use sim::{Load, Queue, dist::Exponential, theory};
///
/// let queue = Queue::new(Exponential::with_mean(1.0)?, Load::new(0.9)?);
/// assert!((theory::srpt(&queue)? - 3.552_125).abs() < 1e-6);
/// # Ok::<(), sim::Error>(())
/// ```
// ANCHOR: srpt
pub fn srpt(queue: &Queue) -> Result<f64> {
    let queue = Mg1::with_known_sizes(queue, "SRPT")?;
    let waiting = average(queue.size, |x| srpt_waiting(&queue, x))?;
    // Only jobs larger than t reach remaining size t, so one integral covers all sizes.
    let slowed = |t| queue.size.survival(t) / queue.spare_up_to(t);
    let residence = integral(queue.size, f64::INFINITY, slowed)?;
    Ok((waiting + residence) / queue.speed)
}

pub(super) fn srpt_waiting(queue: &Mg1, x: f64) -> f64 {
    waiting(queue, x, queue.capped_second_moment(x))
}

pub(super) fn srpt_residence(queue: &Mg1, x: f64) -> Result<f64> {
    // ρ(≤t) and ρ(<t) differ only at single points, so the integral is the same.
    integral(queue.size, x, |t| 1.0 / queue.spare_up_to(t))
}
// ANCHOR_END: srpt
