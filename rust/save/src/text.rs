//! A save as text: RON, or for a large one, packed.

use serde::Deserializer as _;
use serde::de::{IgnoredAny, MapAccess, Visitor};

use crate::migration::{self, STEPS, Step};
use crate::{Game, packed};

/// In bytes, packed or not. It is over twice what ten thousand men in a fight fill.
pub const LARGEST_SAVE: usize = 1 << 28;
/// Every save has this near its start.
pub const MARK: &str = "squad_ai_";

/// A save of more units than this is packed.
const MOST_UNPACKED_UNITS: usize = 100;
const FORMAT_FIELD: &str = "squad_ai_save";
/// Whatever is nested deeper goes on one line.
const INDENTED_DEPTH: usize = 4;

/// Why a text was refused as a save.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("this is not a Squad AI save; pass what save_state() returned")]
    NotASave,
    #[error("the save is in format {found}, but this addon reads format {newest}; update Squad AI")]
    UnknownFormat { found: u32, newest: u32 },
    #[error(transparent)]
    Malformed(Box<ron::error::SpannedError>),
    #[error("the packed save is damaged ({0}); pass all that save_state() returned, unchanged")]
    Damaged(String),
    /// The chain of command is not a forest with each unit in it once.
    #[error("{0}")]
    Chart(String),
}

impl Game {
    /// Reads a save of this format or an older one, and checks it.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        read(text, STEPS)
    }

    pub fn write(&self) -> String {
        if self.units.len() > MOST_UNPACKED_UNITS {
            return packed::write(self);
        }
        let style = ron::ser::PrettyConfig::new()
            .new_line("\n")
            .depth_limit(INDENTED_DEPTH);
        ron::ser::to_string_pretty(self, style).expect("plain data always serialises") + "\n"
    }
}

fn read(text: &str, steps: &[Step]) -> Result<Game, ReadError> {
    let newest = migration::newest(steps);
    let steps_from = |found| {
        migration::remaining(steps, found).ok_or(ReadError::UnknownFormat { found, newest })
    };
    // The format comes first, because a newer one may differ in everything else.
    let mut game: Game = if let Some(records) = packed::unpack(text).transpose()? {
        packed::read(&records).or_else(|error| {
            steps_from(packed::read::<Versioned>(&records)?.squad_ai_save)?;
            Err(error)
        })?
    } else {
        match format_of(text) {
            Some(format) => _ = steps_from(format)?,
            // A damaged save, of which the parser will say more.
            None if text.contains(FORMAT_FIELD) => {}
            None => return Err(ReadError::NotASave),
        }
        ron::from_str(text).map_err(|error| ReadError::Malformed(error.into()))?
    };
    for step in steps_from(game.squad_ai_save)? {
        step(&mut game);
    }
    game.squad_ai_save = newest;
    game.chart.check().map_err(ReadError::Chart)?;
    Ok(game)
}

/// A save of any format.
#[derive(serde::Deserialize)]
struct Versioned {
    squad_ai_save: u32,
}

/// Reads no further than the format's field, which saves begin with.
fn format_of(text: &str) -> Option<u32> {
    #[derive(serde::Deserialize)]
    #[serde(field_identifier, rename_all = "snake_case")]
    enum Field {
        SquadAiSave,
        #[serde(other)]
        Other,
    }

    struct Finder<'a>(&'a mut Option<u32>);

    impl<'de> Visitor<'de> for Finder<'_> {
        type Value = ();

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a save")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
            while let Some(field) = fields.next_key()? {
                if let Field::SquadAiSave = field {
                    *self.0 = Some(fields.next_value()?);
                    break;
                }
                fields.next_value::<IgnoredAny>()?;
            }
            Ok(())
        }
    }

    let mut format = None;
    let mut parser = ron::Deserializer::from_str(text).ok()?;
    // Stopping early is an error to the parser, so the answer comes back on the side.
    _ = parser.deserialize_struct("Game", &[FORMAT_FIELD], Finder(&mut format));
    format
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FORMAT;

    /// The least that format 1 allows. It has none of the fields that have defaults.
    const EMPTY_WORLD: &str = "(
        squad_ai_save: 1,
        world: (now: 0.0, joined: 1, factions: (truces: []), shouts: []),
        chart: (revision: 0, squads: []),
        radio: (air: [], sent: 0),
        marches: {}, units: {}, unmissed: [], bodies: {}, objectives: {},
    )";

    /// Each leaves its mark, and the result shows in which order they ran.
    const TWO_STEPS: &[Step] = &[
        |game| game.world.joined += 10,
        |game| game.world.joined *= 2,
    ];

    fn in_format(format: u32) -> String {
        EMPTY_WORLD.replace("save: 1", &format!("save: {format}"))
    }

    fn refusal(text: &str, steps: &[Step]) -> String {
        read(text, steps).err().expect("it is refused").to_string()
    }

    #[test]
    fn a_save_takes_the_steps_after_its_own_format_in_order() {
        for (format, joined) in [(1, 22), (2, 2), (3, 1)] {
            let game = read(&in_format(format), TWO_STEPS).unwrap();
            assert_eq!((game.squad_ai_save, game.world.joined), (3, joined));
        }
    }

    #[test]
    fn a_migrated_save_is_not_migrated_again() {
        let migrated = read(EMPTY_WORLD, TWO_STEPS).unwrap().write();
        assert_eq!(read(&migrated, TWO_STEPS).unwrap().write(), migrated);
    }

    #[test]
    fn an_unknown_format_is_named_whatever_else_the_save_holds() {
        for (text, found) in [
            (in_format(0).as_str(), 0),
            (in_format(4).as_str(), 4),
            ("(squad_ai_save: 4, world: Reshaped([", 4),
            ("(before: [Some((a: 1))], squad_ai_save: 9)", 9),
        ] {
            let expected = format!("format {found}, but this addon reads format 3");
            assert!(refusal(text, TWO_STEPS).contains(&expected), "{text}");
        }
    }

    #[test]
    fn a_field_with_a_default_may_be_absent_and_an_unknown_one_is_ignored() {
        let text = EMPTY_WORLD.replace("units: {}", "units: {}, later: Some((a: [B(1)]))");
        let game = Game::read(&text).unwrap();
        assert!(game.working.is_none());
        assert_eq!(game.squad_ai_save, FORMAT);
    }

    #[test]
    fn a_packed_save_is_migrated_and_checked_as_any_other() {
        let mut game = Game::read(EMPTY_WORLD).unwrap();
        let text = packed::write(&game);
        assert_eq!(Game::read(&text).unwrap().write(), game.write());
        assert_eq!(read(&text, TWO_STEPS).unwrap().world.joined, 22);
        for end in 22..text.len() - 1 {
            assert!(refusal(&text[..end], STEPS).contains("is damaged"), "{end}");
        }
        // A length of 0x1010_1010, and enough after it for that to be possible.
        let bomb = format!("squad_ai_packed_save:{}", "EBAQ".repeat(400_000));
        assert!(refusal(&bomb, STEPS).contains("larger than any"));
        game.squad_ai_save = 9;
        assert!(refusal(&packed::write(&game), STEPS).contains("format 9"));
    }

    #[test]
    fn a_number_that_no_game_writes_is_refused() {
        for number in ["NaN", "inf", "-1e13"] {
            let text = EMPTY_WORLD.replace("0.0", number);
            assert!(refusal(&text, STEPS).contains("out of range for a saved number"));
        }
    }

    #[test]
    fn any_number_is_written_so_that_it_reads_back() {
        for number in [f64::NAN, f64::INFINITY, f64::MIN] {
            let mut game = Game::read(EMPTY_WORLD).unwrap();
            game.world.now = number.into();
            assert!(Game::read(&game.write()).is_ok(), "{number}");
        }
    }
}
