//! The options that choose a game.

use super::by_name;
use crate::exit::Failure;
use clap::{Args, ValueEnum};
use noisymouse::{Cats, Game, Goal, Rules, Sensor};

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// The preset that the other rules change
    #[arg(long, value_enum, default_value = "noisy")]
    game: Preset,

    /// What each cat learns about its distance to the mouse
    #[arg(long, value_parser = by_name(Sensor::ALL, Sensor::name))]
    sensor: Option<Sensor>,

    /// Whether the cats must probe the mouse's vertex, or need only work out which it is
    #[arg(long, value_parser = by_name(Goal::ALL, Goal::name))]
    goal: Option<Goal>,

    /// Let the mouse stay where it is
    #[arg(long)]
    mouse_may_stay: bool,

    /// Bar the mouse from the vertices probed in the round before
    #[arg(long)]
    mouse_avoids_cats: bool,

    /// The number of cats, or `min` for the fewest that win [default: 1]
    #[arg(long, value_name = "N|min", value_parser = parse_cats, allow_negative_numbers = true)]
    cats: Option<Cats>,
}

impl RuleOptions {
    pub const ONE_CAT: Cats = Cats::Exactly(std::num::NonZeroU32::MIN);

    pub fn cats(&self) -> Cats {
        self.cats_or(Self::ONE_CAT)
    }

    pub fn cats_or(&self, default: Cats) -> Cats {
        self.cats.unwrap_or(default)
    }

    pub fn game(&self) -> Result<Game, Failure> {
        if let Some(preset) = self.game.rules() {
            return Ok(self.change(preset).into());
        }
        let switches = [
            ("--sensor", self.sensor.is_some()),
            ("--goal", self.goal.is_some()),
            ("--mouse-may-stay", self.mouse_may_stay),
            ("--mouse-avoids-cats", self.mouse_avoids_cats),
        ];
        match switches.into_iter().find(|&(_, given)| given) {
            Some((switch, _)) => Err(Failure::Input(format!("{switch} is for a hidden mouse, not for --game cops"))),
            None => Ok(Game::Cops),
        }
    }

    fn change(&self, preset: Rules) -> Rules {
        preset
            .with_sensor(self.sensor.unwrap_or(preset.sensor()))
            .with_goal(self.goal.unwrap_or(preset.goal()))
            .with_mouse_may_stay(self.mouse_may_stay || preset.mouse_may_stay())
            .with_mouse_avoids_cats(self.mouse_avoids_cats || preset.mouse_avoids_cats())
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    /// The Cat and the Noisy Mouse: the noisy sensor, capture
    Noisy,
    /// Haslegrave's game, or hunters and rabbit: no sensor, capture
    Blind,
    /// Seager's robber locating game: exact distances, locate, the mouse may stay and avoids the cats
    Seager,
    /// The localization game: exact distances, locate, the mouse may stay
    Localization,
    /// Cops and Robbers: everyone sees everything and moves along edges; takes no other rule but --cats
    Cops,
}

impl Preset {
    fn rules(self) -> Option<Rules> {
        Some(match self {
            Self::Noisy => Rules::NOISY,
            Self::Blind => Rules::BLIND,
            Self::Seager => Rules::SEAGER,
            Self::Localization => Rules::LOCALIZATION,
            Self::Cops => return None,
        })
    }
}

fn parse_cats(text: &str) -> Result<Cats, &'static str> {
    match text {
        "min" => Ok(Cats::Fewest),
        _ => text.parse().map(Cats::Exactly).map_err(|_| "expected a whole number from 1, or `min`"),
    }
}
