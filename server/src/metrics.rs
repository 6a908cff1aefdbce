//! Health, and counts in Prometheus's text format.

use std::fmt::{Display, Write};
use std::time::Duration;

use crate::exchange::Answer;
use crate::front::Services;

/// The upper bounds of the histogram, in milliseconds.
const BUCKETS: [u64; 10] = [1, 5, 10, 25, 50, 100, 250, 1000, 5000, 30_000];

#[derive(Default)]
pub struct Metrics {
    /// By the status's first digit.
    responses: [u64; 10],
    /// The last is for what exceeds every bound.
    durations: [u64; BUCKETS.len() + 1],
    total_duration: Duration,
    sent_bytes: u64,
    pub connections: usize,
    /// The requests that wait for a worker or have one.
    pub jobs: usize,
}

impl Metrics {
    pub fn count(&mut self, status: u16, size: u64, duration: Duration) {
        self.responses[usize::from(status / 100) % 10] += 1;
        self.durations[BUCKETS.partition_point(|&bound| Duration::from_millis(bound) < duration)] += 1;
        self.total_duration += duration;
        self.sent_bytes += size;
    }
}

#[derive(Default)]
struct Exposition(String);

impl Exposition {
    /// Each sample is what follows the name, and a value.
    fn add(
        &mut self,
        name: &str,
        kind: &str,
        help: &str,
        samples: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) {
        _ = writeln!(self.0, "# HELP howdah_{name} {help}\n# TYPE howdah_{name} {kind}");
        samples.into_iter().for_each(|(labels, value)| _ = writeln!(self.0, "howdah_{name}{labels} {value}"));
    }
}

fn histogram(metrics: &Metrics) -> impl Iterator<Item = (String, f64)> {
    let bounds = BUCKETS.iter().map(|&bound| (bound as f64 / 1000.0).to_string()).chain(["+Inf".into()]);
    let up_to = |end: usize| metrics.durations[..=end].iter().sum::<u64>() as f64;
    let totals = [("_sum".into(), metrics.total_duration.as_secs_f64()), ("_count".into(), up_to(BUCKETS.len()))];
    bounds.enumerate().map(move |(index, bound)| (format!("_bucket{{le=\"{bound}\"}}"), up_to(index))).chain(totals)
}

fn exposition(Services { metrics, pool, .. }: &Services) -> String {
    let mut out = Exposition::default();
    let classes = (2..=5).map(|class| (format!("{{code=\"{class}xx\"}}"), metrics.responses[class]));
    out.add("requests_total", "counter", "Responses, by class of status.", classes);
    out.add(
        "request_duration_seconds",
        "histogram",
        "From a request's first byte to its response's last.",
        histogram(metrics),
    );
    out.add("response_bytes_total", "counter", "The size of the responses' bodies.", [("", metrics.sent_bytes)]);
    out.add("connections", "gauge", "Open connections.", [("", metrics.connections)]);
    let (ready, busy) = (pool.ready_workers(), pool.busy_workers());
    let states = [("{state=\"busy\"}", busy), ("{state=\"idle\"}", ready.saturating_sub(busy))];
    out.add("workers", "gauge", "Workers that have started.", states);
    out.add("queued_requests", "gauge", "Requests that wait for a worker.", [("", metrics.jobs.saturating_sub(busy))]);
    out.add("worker_resident_bytes", "gauge", "The resident memory of all workers.", [("", pool.resident_size())]);
    let exits = [("{reason=\"retired\"}", pool.retirements), ("{reason=\"died\"}", pool.deaths)];
    out.add("worker_exits_total", "counter", "Workers that have ended.", exits);
    out.add("reloads_total", "counter", "Reloads that have taken effect.", [("", pool.reloads)]);
    out.0
}

/// What the status address serves.
pub fn answer(path: &[u8], services: &Services) -> Answer {
    match path {
        b"/health" if services.is_draining() => Answer::text(503, "draining\n".into()),
        b"/health" if services.pool.is_failing() => Answer::text(503, "no worker has started\n".into()),
        b"/health" => Answer::text(200, "ok\n".into()),
        b"/metrics" => Answer::text(200, exposition(services)),
        _ => Answer::bare(404),
    }
}
