//! The formatting that decides whether text is seen, and as which characters.

/// What a style or an element says of its text. `None` leaves the matter to the level above.
#[derive(Clone, Copy, Default)]
pub struct TextFormat {
    pub hidden: Option<bool>,
    pub struck: Option<bool>,
    pub double_struck: Option<bool>,
    /// In HTML, whether line ends in the source are line ends.
    pub keeps_lines: Option<bool>,
    pub font: Option<Font>,
}

impl TextFormat {
    pub fn is_hidden(self) -> bool {
        self.hidden == Some(true)
    }

    pub fn is_seen(self) -> bool {
        ![self.hidden, self.struck, self.double_struck].contains(&Some(true))
    }

    /// This format, with what it leaves open taken from `base`.
    pub fn over(self, base: Self) -> Self {
        Self {
            hidden: self.hidden.or(base.hidden),
            struck: self.struck.or(base.struck),
            double_struck: self.double_struck.or(base.double_struck),
            keeps_lines: self.keeps_lines.or(base.keeps_lines),
            font: self.font.or(base.font),
        }
    }
}

/// A font that draws arrows in the place of letters. Word corrects `-->` to a Wingdings `à`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Font {
    Ordinary,
    Symbol,
    Wingdings,
    Wingdings3,
}

impl Font {
    pub fn named(name: &str) -> Self {
        match name.trim().trim_matches(['"', '\'']).to_ascii_lowercase().as_str() {
            "symbol" => Self::Symbol,
            "wingdings" => Self::Wingdings,
            "wingdings 3" => Self::Wingdings3,
            _ => Self::Ordinary,
        }
    }

    /// The arrow that the font draws for this character, or else the character.
    pub fn draws(self, character: char) -> char {
        // A symbol font's characters are stored as they are, or moved up to U+F000.
        let place = match u32::from(character) {
            code @ 0xF000..=0xF0FF => code - 0xF000,
            code => code,
        };
        match (self, place) {
            (Self::Symbol, 0xAC | 0xDC)
            | (Self::Wingdings, 0xDF | 0xE7 | 0xEF)
            | (Self::Wingdings3, 0x21 | 0x66 | 0x74 | 0xD1 | 0xD9) => '←',
            (Self::Symbol, 0xAE | 0xDE)
            | (Self::Wingdings, 0xE0 | 0xE8 | 0xF0)
            | (Self::Wingdings3, 0x22 | 0x67 | 0x75 | 0x8A | 0xD2 | 0xDA) => '→',
            _ => character,
        }
    }
}
