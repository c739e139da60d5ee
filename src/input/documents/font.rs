//! Fonts that draw arrows in the place of letters. Word corrects `-->` to a Wingdings `à`.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Font {
    #[default]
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
