//! Fuzzes every parser: the first byte chooses the format, or detection, and the rest is the file.

#![no_main]

use noisymouse_formats::{Format, Reader};
use std::collections::HashSet;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, file @ ..] = data else { return };
    let reader = match Format::ALL.get(usize::from(choice % 32)) {
        Some(&format) if choice & 32 == 0 => Reader::new(file).format(format),
        Some(format) => Reader::new(file).file_name(&format!("graph.{format}")),
        None => Reader::new(file),
    };
    for item in reader {
        match item {
            // A few bytes can rightly name millions of vertices.
            Ok(entry) if entry.graph().order() > 1000 => return,
            Ok(entry) => {
                let (graph, code) = (entry.graph(), entry.code());
                let again = Reader::new(code.as_bytes()).next().unwrap().unwrap().into_graph();
                assert!(again.order() == graph.order() && again.edges().eq(graph.edges()));
                assert_eq!(
                    graph.vertices().map(|vertex| graph.name(vertex)).collect::<HashSet<_>>().len(),
                    graph.order()
                );
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error}"),
        }
    }
});
