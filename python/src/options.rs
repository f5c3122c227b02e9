//! The keyword arguments that choose a game and a budget.

use crate::errors::bad_option;
use noisymouse::{Budget, Cancel, Cats, Game, Goal, RuleNames, Sensor, Solver};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};
use serde_json::{Map, Value};
use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::LazyLock;
use std::time::Duration;

const MOST_THREADS: usize = 1024;

static CORES: LazyLock<NonZeroUsize> =
    LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));

#[pyclass(frozen, module = "noisymouse._core")]
#[derive(Clone)]
pub struct Options {
    pub game: Game,
    pub cats: Cats,
    pub winner_only: bool,
    search_only: bool,
    budget: Budget,
}

/// A bool is an int to Python, but hardly what was meant.
fn number<'py, T: FromPyObjectOwned<'py>>(value: &Bound<'py, PyAny>) -> Option<T> {
    value.extract().ok().filter(|_| !value.is_instance_of::<PyBool>())
}

#[pymethods]
impl Options {
    /// The package has checked the keys.
    #[new]
    fn new(given: &Bound<'_, PyDict>) -> PyResult<Self> {
        let budget = Budget::default().threads(*CORES).memory_limit(Budget::half_of_memory());
        let (mut rules, mut cats, mut budget, mut flags) =
            (Map::new(), Cats::Exactly(NonZeroU32::MIN), budget, [false; 2]);
        for (key, value) in given.iter().filter(|(_, value)| !value.is_none()) {
            let key: String = key.extract()?;
            let text = value.extract::<String>().ok();
            let wants = |what: &str| bad_option(format!("{key} must be {what}, not {value:?}"));
            let flag = || value.extract::<bool>().map_err(|_| wants("True or False"));
            match key.as_str() {
                "game" | "sensor" | "goal" => {
                    let example = if key == "goal" { Goal::Locate.name() } else { Sensor::Blind.name() };
                    rules
                        .insert(key.clone(), text.ok_or_else(|| wants(&format!("a name such as '{example}'")))?.into());
                }
                "mouse_may_stay" | "mouse_avoids_cats" => drop(rules.insert(key.clone(), flag()?.into())),
                "winner_only" => flags[0] = flag()?,
                "search_only" => flags[1] = flag()?,
                "cats" if text.as_deref() == Some("min") => cats = Cats::Fewest,
                "cats" => cats = Cats::Exactly(number(&value).ok_or_else(|| wants("a whole number from 1, or 'min'"))?),
                "threads" => {
                    let threads = number(&value).filter(|threads: &NonZeroUsize| threads.get() <= MOST_THREADS);
                    budget = budget.threads(threads.ok_or_else(|| wants(&format!("from 1 to {MOST_THREADS}")))?);
                }
                "time_limit" => {
                    let time = number(&value).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                    budget = budget.time_limit(
                        time.filter(|time| !time.is_zero()).ok_or_else(|| wants("a positive number of seconds"))?,
                    );
                }
                "memory_limit" => {
                    let parse = |text: String| parse_size::Config::new().with_binary().parse_size(text).ok();
                    let bytes = text.map_or_else(|| number(&value), parse).filter(|&bytes| bytes > 0);
                    budget =
                        budget.memory_limit(bytes.ok_or_else(|| wants("a number of bytes, or a size such as '8G'"))?);
                }
                _ => return Err(bad_option(format!("there is no option {key}"))),
            }
        }
        let names: RuleNames = serde_json::from_value(Value::Object(rules)).map_err(bad_option)?;
        Ok(Self { game: names.game().map_err(bad_option)?, cats, winner_only: flags[0], search_only: flags[1], budget })
    }

    /// The `rules` object of the command line's JSON.
    fn rules(&self) -> String {
        serde_json::to_string(&RuleNames::from(self.game)).expect("the rules are names")
    }
}

impl Options {
    pub fn budget(&self, cancel: Cancel) -> Budget {
        self.budget.clone().cancel_with(cancel)
    }

    pub fn solver(&self, cancel: Cancel) -> Solver {
        let solver = Solver::new(self.game).cats(self.cats).budget(self.budget(cancel));
        solver.winner_only(self.winner_only).search_only(self.search_only)
    }
}

/// One of the library's enums by its name.
pub fn by_name<T: Copy>(option: &str, all: &[T], name: fn(T) -> &'static str, given: &str) -> PyResult<T> {
    all.iter().copied().find(|&value| name(value) == given).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|&value| name(value)).collect();
        bad_option(format!("{option} must be one of {}, not {given:?}", names.join(", ")))
    })
}
