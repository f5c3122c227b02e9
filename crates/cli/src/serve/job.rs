//! Work for one request. Its reply is a stream of JSON lines, and the work is cancelled when nobody reads them.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use noisymouse::Cancel;
use serde_json::{Value, json};
use std::convert::Infallible;
use std::time::Duration;
use tokio::sync::mpsc;

/// An empty line is sent this often, since only a write shows that the page has gone.
const HEARTBEAT: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct Job {
    lines: mpsc::UnboundedSender<Value>,
}

impl Job {
    /// Sends a line ahead of the result.
    pub fn send(&self, line: Value) {
        // The page may have gone, which `is_abandoned` tells.
        let _ = self.lines.send(line);
    }

    pub fn is_abandoned(&self) -> bool {
        self.lines.is_closed()
    }

    /// Runs `work`, and throws the switch if the page goes before it is done.
    pub fn cancelling<T>(&self, cancel: &Cancel, work: impl FnOnce() -> T) -> T {
        let (lines, cancel) = (self.lines.clone(), cancel.clone());
        let watch = tokio::spawn(async move {
            lines.closed().await;
            cancel.cancel();
        });
        let result = work();
        watch.abort();
        result
    }
}

/// The last line is the result, or `{"error": ...}`.
pub fn stream(work: impl FnOnce(&Job) -> Result<Value, String> + Send + 'static) -> Response {
    let (lines, receiver) = mpsc::unbounded_channel();
    let job = Job { lines };
    tokio::task::spawn_blocking(move || {
        if !job.is_abandoned() {
            job.send(work(&job).unwrap_or_else(|error| json!({"error": error})));
        }
    });
    let body = futures_util::stream::unfold(receiver, |mut receiver| async move {
        let line = match tokio::time::timeout(HEARTBEAT, receiver.recv()).await {
            Ok(line) => format!("{}\n", line?),
            Err(_) => "\n".to_owned(),
        };
        Some((Ok::<_, Infallible>(line), receiver))
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(body)).into_response()
}
