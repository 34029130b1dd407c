//! Solutions for chapter 1. The book explains each of them.

use sim::{
    Job,
    policy::{JobView, Policy},
};

// ANCHOR: srpt_by_hand
pub fn srpt_by_hand() -> f64 {
    // Each job's completion time, minus its arrival time.
    let response_times = [15.0 - 0.0, 5.0 - 1.0, 9.0 - 3.0, 7.0 - 6.0];
    response_times.iter().sum::<f64>() / 4.0
}
// ANCHOR_END: srpt_by_hand

// ANCHOR: fcfs_ends
pub fn fcfs_ends(jobs: &[Job]) -> Vec<f64> {
    let mut ends = Vec::new();
    let mut free_at = 0.0;
    for job in jobs {
        // A job starts when it has arrived and the server is free.
        let start = job.arrival.max(free_at);
        free_at = start + job.size;
        ends.push(free_at);
    }
    ends
}
// ANCHOR_END: fcfs_ends

// ANCHOR: srpt_victim
pub fn srpt_victim() -> Vec<Job> {
    // The victim is first in the queue, and each other job is slightly shorter.
    let mut jobs = vec![Job::new(0.0, 10.0)];
    jobs.extend([Job::new(0.0, 9.0); 10]);
    jobs
}
// ANCHOR_END: srpt_victim

// ANCHOR: weighted_rank
pub fn weighted_rank(size: f64, weight: f64) -> f64 {
    // Serving job `a` just before job `b` adds a.size * b.weight to the total cost.
    // The other order adds b.size * a.weight. Divide both amounts by both weights.
    size / weight
}
// ANCHOR_END: weighted_rank

// ANCHOR: past_halfway
struct PastHalfway;

impl Policy for PastHalfway {
    fn preempts(&self) -> bool {
        true
    }

    fn rank(&self, job: &JobView) -> f64 {
        // A new job's rank is never below zero, and a job of equal rank cannot preempt.
        if job.age >= job.estimate / 2.0 { 0.0 } else { job.remaining }
    }
}

pub fn past_halfway() -> impl Policy {
    PastHalfway
}
// ANCHOR_END: past_halfway

// ANCHOR: beat_sjf
pub fn beat_sjf() -> Vec<Job> {
    // This order frees the server at time 4, just as the job of size 1 arrives.
    // SJF starts the job of size 4 at time 3, so the job of size 1 must wait.
    vec![Job::new(0.0, 4.0), Job::new(4.0, 1.0), Job::new(0.0, 3.0)]
}
// ANCHOR_END: beat_sjf
