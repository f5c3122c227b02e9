//! Runs work on a thread of its own, so that the calling thread can let go of the GIL and still notice Ctrl-C.

use noisymouse::Cancel;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(50);
/// Cancelled work gets this long to write its checkpoint. Work that cannot be cancelled is then left to run out.
const GRACE: Duration = Duration::from_secs(1);

/// `work` should stop when its switch is thrown.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Cancel) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    run_with(py, Cancel::new(), &mut || Ok(None), work)
}

/// The same with a given switch, while this thread keeps calling `feed`, which says how long to pause until it is done.
pub fn run_with<T: Send + 'static>(
    py: Python<'_>,
    cancel: Cancel,
    feed: &mut dyn FnMut() -> PyResult<Option<Duration>>,
    work: impl FnOnce(Cancel) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (sender, mut receiver) = mpsc::channel();
    let switch = cancel.clone();
    std::thread::Builder::new().stack_size(8 << 20).spawn(move || drop(sender.send(work(switch))))?;
    let mut wait = |time| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time))
    };
    let mut checked = Instant::now();
    // A Dask worker's thread gets no signal when its client is interrupted.
    let mut check_task = || {
        if checked.elapsed() >= POLL {
            checked = Instant::now();
            py.import("noisymouse._cluster")?.call_method0("stop_if_cancelled")?;
        }
        Ok(())
    };
    loop {
        match py
            .check_signals()
            .and_then(|()| check_task())
            .and_then(|()| feed())
            .map(|pause| wait(pause.unwrap_or(POLL)))
        {
            Ok(Ok(result)) => return result,
            Ok(Err(RecvTimeoutError::Timeout)) => {}
            Ok(Err(RecvTimeoutError::Disconnected)) => return Err(PyRuntimeError::new_err("the solver has crashed")),
            Err(error) => {
                cancel.cancel();
                drop(wait(GRACE));
                return Err(error);
            }
        }
    }
}
