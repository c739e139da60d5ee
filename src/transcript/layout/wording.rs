//! The shape of a move, learned or given.

use std::fmt;

use compact_str::CompactString;

use crate::text::{Kind, Sense, Token, printable};

/// With fewer words than this, sharing most of them says nothing.
const FEWEST_WORDS_TO_RESEMBLE: usize = 3;

/// What a slot, which is a varying label or number in a wording, stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    From,
    To,
    Disk,
    /// The move's number, which starts again with each run.
    Step,
    /// Called a step, but does not count as steps do.
    Tally,
    /// Nothing that is checked.
    Other,
}

/// What a slot accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotClass {
    Letter,
    Label,
    Number,
    LabelOrNumber,
    /// A label, a number or any word.
    Anything,
}

/// One place in a wording.
#[derive(Clone, Debug, strum::EnumIs)]
pub enum Part {
    /// This very word, arrow or label.
    Fixed(Token),
    /// `gap` is the punctuation that must come before it, if it follows another slot.
    Slot { role: Role, class: SlotClass, gap: Option<CompactString> },
    /// Any few tokens, or none.
    Wildcard,
}

impl Part {
    /// Whether it matches this one token. A wildcard is matched by the parts after it instead.
    #[inline(always)]
    pub(super) fn fits(&self, token: &Token) -> bool {
        match self {
            Self::Fixed(fixed) => {
                let is_text = |kind| matches!(kind, Kind::Word | Kind::Label);
                let is_same_kind =
                    fixed.kind == token.kind || (is_text(fixed.kind) && is_text(token.kind));
                is_same_kind && fixed.text == token.text
            }
            Self::Slot { class, gap, .. } => {
                let is_of_class = match class {
                    SlotClass::Letter => token.is_letter(),
                    SlotClass::Label => token.kind == Kind::Label,
                    SlotClass::Number => token.kind == Kind::Number,
                    SlotClass::LabelOrNumber => token.is_slot(),
                    SlotClass::Anything => token.is_slot() || token.kind == Kind::Word,
                };
                is_of_class && gap.as_ref().is_none_or(|gap| token.separator().eq(gap.chars()))
            }
            Self::Wildcard => false,
        }
    }

    /// Its token, if it is fixed text.
    fn fixed(&self) -> Option<&Token> {
        if let Self::Fixed(token) = self { Some(token) } else { None }
    }

    /// Its role and class, if it is a slot.
    fn slot(&self) -> Option<(Role, SlotClass)> {
        if let Self::Slot { role, class, .. } = *self { Some((role, class)) } else { None }
    }
}

/// One way of writing a move.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    pub parts: Vec<Part>,
    /// What usually follows. A move does not need it.
    pub tail: Vec<Part>,
    /// Whether a bracket must open before it, so that `[A, B, C]` does not end in the move `B, C]`.
    pub opened: bool,
    /// Whether a bracket must close after it, as in `[1, 0, 2]`.
    pub closed: bool,
}

impl Wording {
    /// The shape of these tokens, with any value in each slot.
    pub fn shape_of(tokens: &[Token]) -> Self {
        let slot = |class| Part::Slot { role: Role::Other, class, gap: None };
        let part = |token: &Token| match token.kind {
            Kind::Label => slot(SlotClass::Label),
            Kind::Number => slot(SlotClass::Number),
            _ => Part::Fixed(token.clone()),
        };
        Self { parts: tokens.iter().map(part).collect(), ..Self::default() }
    }

    /// A wording that is these very tokens.
    pub fn fixed(tokens: &[Token]) -> Self {
        Self { parts: tokens.iter().cloned().map(Part::Fixed).collect(), ..Self::default() }
    }

    /// Its parts, and then its tail's.
    pub fn all_parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().chain(&self.tail)
    }

    /// Its words, in order.
    pub fn words(&self) -> impl Iterator<Item = &Token> {
        let fixed = self.parts.iter().filter_map(Part::fixed);
        fixed.filter(|token| matches!(token.kind, Kind::Word | Kind::Label))
    }

    pub fn has(&self, wanted: Role) -> bool {
        self.parts.iter().filter_map(Part::slot).any(|(role, _)| role == wanted)
    }

    /// Whether it says enough to be a move whatever comes before it. `A -> C` does not.
    pub fn is_sentence(&self) -> bool {
        let in_any_route = Sense::FROM | Sense::TO | Sense::PEG;
        self.words().any(|word| word.kind == Kind::Word && !word.means(in_any_route))
    }

    /// Whether it has an arrow, or a word such as "to".
    pub fn leads_somewhere(&self) -> bool {
        let is_link = |it: &Token| it.is_arrow() || it.means(Sense::DIRECTION | Sense::MOVE);
        self.all_parts().filter_map(Part::fixed).any(is_link)
    }

    /// Whether its words say that the move is not made: `Cannot move disk 1 from A to C`.
    pub fn is_denial(&self) -> bool {
        self.words().any(|word| word.means(Sense::NOT | Sense::ERROR))
            || self.tail.iter().filter_map(Part::fixed).any(|word| word.means(Sense::ERROR))
    }

    /// Whether a peg is named again where the disk belongs: `Move disk A from A to C`.
    pub fn has_peg_for_disk(&self) -> bool {
        let may_be_noun = |word: &Token| {
            word.is_word(Sense::DISK | Sense::MOVE)
                || (word.kind == Kind::Word && word.sense.is_empty())
        };
        let role = |part: &Part| Some(part.slot()?.0);
        self.parts.array_windows().any(|[noun, slot, next]| {
            noun.fixed().is_some_and(may_be_noun)
                && next.fixed().is_some_and(|word| word.means(Sense::FROM))
                && matches!(role(slot), Some(Role::From | Role::To))
                && self.parts.iter().filter(|it| role(it) == role(slot)).count() > 1
        })
    }

    /// Whether it is nothing but slots.
    pub fn is_bare(&self) -> bool {
        !self.parts.iter().any(Part::is_fixed)
    }

    /// Whether it is nothing but numbers.
    pub fn is_bare_numbers(&self) -> bool {
        use SlotClass::{LabelOrNumber, Number};
        self.parts.iter().all(|part| matches!(part.slot(), Some((_, Number | LabelOrNumber))))
    }

    /// Whether it names its disk with a letter or a word: `disk a`.
    pub fn has_unread_disk(&self) -> bool {
        self.parts.windows(2).any(|pair| match pair {
            [Part::Fixed(noun), Part::Slot { role: Role::Other, .. }] => noun.means(Sense::DISK),
            _ => false,
        })
    }

    /// Whether no slot but the two pegs could hold a peg: `1 3` and `2 A C`, but not `3 0 0`.
    pub fn has_only_two_like_pegs(&self) -> bool {
        let slots = || self.parts.iter().filter_map(Part::slot);
        let Some((_, pegs)) = slots().find(|&(role, _)| role == Role::To) else { return false };
        let is_number = |class| class == SlotClass::Number;
        slots().filter(|&(_, class)| is_number(class) == is_number(pegs)).count() == 2
    }

    /// The wording in which a slot that is like the pegs, and has no role, trades with this one.
    pub fn with_spare_slot_as(&self, wanted: Role) -> Option<Self> {
        let slots: Vec<_> = self.all_parts().map(Part::slot).collect();
        let peg = slots.iter().position(|slot| slot.is_some_and(|(role, _)| role == wanted))?;
        let spare =
            slots.iter().rposition(|&slot| slot == slots[peg].map(|it| (Role::Other, it.1)))?;
        let mut traded = self.clone();
        traded.set_role(peg, Role::Other);
        traded.set_role(spare, wanted);
        Some(traded)
    }

    /// Gives the part at this place another role, if it is a slot.
    pub fn set_role(&mut self, place: usize, new: Role) {
        if let Some(Part::Slot { role, .. }) =
            self.parts.iter_mut().chain(&mut self.tail).nth(place)
        {
            *role = new;
        }
    }

    /// Whether the text is this wording, cut short or spoilt at its end.
    pub fn starts_with(&self, line: &[Token]) -> bool {
        let Some((last, earlier)) = line.split_last() else { return false };
        let last_fits = match self.parts.get(earlier.len()) {
            Some(Part::Fixed(word)) if !last.text.is_empty() => word.text.starts_with(&*last.text),
            Some(Part::Slot { .. }) if !earlier.is_empty() => true,
            part => part.is_some_and(|part| part.fits(last)),
        };
        last_fits && self.parts.iter().zip(earlier).all(|(part, token)| part.fits(token))
    }

    /// How often the text has all of this wording's words and arrows.
    pub fn times_in(&self, text: &[Token]) -> usize {
        let times = |part: &Part| text.iter().filter(|token| part.fits(token)).count();
        self.parts.iter().filter(|part| part.is_fixed()).map(times).min().unwrap_or(0)
    }

    /// Whether the text has more than two thirds of this wording's words.
    pub fn shares_most_words_with(&self, line: &[Token]) -> bool {
        let is_shared = |word: &&Token| line.iter().any(|token| token.text == word.text);
        let (words, shared) = (self.words().count(), self.words().filter(is_shared).count());
        words >= FEWEST_WORDS_TO_RESEMBLE && 3 * shared > 2 * words
    }

    /// Whether the text has this wording's arrow or words in their places, whatever is between.
    pub fn has_frame_of(&self, line: &[Token]) -> bool {
        let fixed = || self.parts.iter().zip(line).filter(|(part, _)| part.is_fixed());
        let is_telling = self.words().count() > 1 || fixed().any(|(_, token)| token.is_arrow());
        line.len() == self.parts.len() && is_telling && fixed().all(|(part, it)| part.fits(it))
    }
}

/// Written as a [`Pattern`](super::Pattern).
impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.closed { "[" } else { "" })?;
        for (index, part) in self.all_parts().enumerate() {
            let (gap, text) = match part {
                Part::Fixed(token) => match token.kind {
                    Kind::Arrow => (None, "->"),
                    Kind::BackArrow => (None, "<-"),
                    Kind::Timestamp => (None, "00:00:00"),
                    _ if printable(&token.text) != token.text => (None, "{_}"),
                    _ => (None, token.text.as_str()),
                },
                Part::Slot { role, gap, .. } => (gap.as_deref(), role.placeholder()),
                Part::Wildcard => (None, "{_}"),
            };
            write!(f, "{}{}{text}", gap.unwrap_or(""), if index > 0 { " " } else { "" })?;
        }
        f.write_str(if self.closed { "]" } else { "" })
    }
}

impl Role {
    pub(super) fn placeholder(self) -> &'static str {
        match self {
            Self::From => "{from}",
            Self::To => "{to}",
            Self::Disk => "{disk}",
            Self::Step | Self::Tally => "{step}",
            Self::Other => "{_}",
        }
    }
}
