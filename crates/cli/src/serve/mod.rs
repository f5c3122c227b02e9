//! The local server behind the page. Its routes are private to that page.

mod assets;
mod games;
mod guard;
mod job;
mod setup;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Router, middleware};
use games::Games;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

const MOST_REQUEST_BYTES: usize = 4 << 20;

/// What the server may spend: the time on each solve, and the memory on all together.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Duration,
    pub memory: u64,
    pub threads: NonZeroUsize,
}

/// Serves until the program is ended.
pub fn run(listener: std::net::TcpListener, allowance: Allowance) -> std::io::Result<()> {
    let router = Router::new()
        .route("/api/game", post(game))
        .route("/api/read/{name}", post(read))
        .fallback_service(get(assets::serve))
        .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
        .layer(middleware::from_fn(guard::admit))
        .with_state(Arc::new(Games::new(allowance)));
    listener.set_nonblocking(true)?;
    // This thread only passes messages; all work is on the blocking pool, where requests beyond its size wait.
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(games::MOST_RUNNING).build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

async fn game(State(games): State<Arc<Games>>, body: Bytes) -> Response {
    job::stream(move |job| games.answer(&body, job))
}

/// The name is that of the user's file, for its extension. Nothing is opened by it.
async fn read(Path(name): Path<String>, body: Bytes) -> Response {
    job::stream(move |_| setup::read(&name, &body))
}
