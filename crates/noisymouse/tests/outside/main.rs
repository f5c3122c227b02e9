//! Tests of the library through its public API. They need nauty's tools on the path.

mod families;
mod formats;
mod stream;
mod support;

#[path = "../../src/hidden/plain.rs"]
mod plain;
#[path = "../../src/random.rs"]
mod random;
