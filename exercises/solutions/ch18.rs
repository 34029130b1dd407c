//! Solutions for chapter 18. The book explains each of them.

use std::ops::RangeInclusive;

// ANCHOR: million_tasks
pub fn million_tasks() -> f64 {
    let chunks = 2.0_f64.powi(10);
    2.0 * chunks - 1.0
}
// ANCHOR_END: million_tasks

// ANCHOR: catch_hasty
pub fn catch_hasty() -> [RangeInclusive<u32>; 2] {
    [5001..=10_000, 1..=150]
}
// ANCHOR_END: catch_hasty

// ANCHOR: mend_split
pub fn mend_split(first: u32, last: u32, granularity: u32) -> Vec<RangeInclusive<u32>> {
    (first..=last)
        .step_by(granularity as usize)
        .map(|start| start..=last.min(start.saturating_add(granularity - 1)))
        .collect()
}
// ANCHOR_END: mend_split

// ANCHOR: lost_granularity
pub fn lost_granularity() -> f64 {
    // 21 numbers are split into 10 and 11. The 11 should be split again, but are not.
    10.0 + 11.0
}
// ANCHOR_END: lost_granularity

// ANCHOR: best_grain
pub fn best_grain() -> f64 {
    let (items, workers, per_item, per_chunk) = (1e7, 8.0, 50.0, 200.0);
    f64::sqrt(items * per_chunk / (workers * per_item))
}
// ANCHOR_END: best_grain
