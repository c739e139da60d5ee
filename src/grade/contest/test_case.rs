//! One test: its puzzle, and the judging of its part of an output.

use std::cmp::Ordering;

use num_traits::ToPrimitive;

use super::format::number;
use super::problem::Problem;
use super::ruling::Ruling;
use super::words::Words;
use crate::check::Options;
use crate::kernel::{Referee, Solved};
use crate::limits::{MOVES_READ, moves_read};
use crate::remedy::{Message, OptionName, Remedy};
use crate::render::report::counted;
use crate::setup::{Setup, Stated};
use crate::solve::{Basis, minimum};
use crate::write::Style;

/// How many words of a failed output are tried again, to see whether only its count is missing.
const WORDS_TO_RETRY: usize = 600;

pub struct TestCase<'a> {
    problem: &'a Problem,
    is_last: bool,
    stated: Stated,
    minimum: Option<u64>,
    /// Whether that minimum is proven, not only the best known.
    is_proven: bool,
    /// The length to match: the minimum, or else the jury's.
    best: Option<u64>,
    /// The minimum in decimal, if the output is that alone.
    lone_count: Option<String>,
}

impl<'a> TestCase<'a> {
    pub fn new(problem: &'a Problem, setup: Setup, is_last: bool) -> Result<Self, String> {
        let options = Options { setup, ..problem.options.clone() };
        options.validate().map_err(|why| why.to_string())?;
        let stated = Stated::new(&options.setup, Style::Pairs).map_err(|why| why.to_string())?;
        let fewest = minimum(&stated.puzzle, options.budget);
        let is_proven = fewest.as_ref().is_some_and(|it| it.basis == Basis::Proven);
        let (mut minimum, mut lone_count) = (None, None);
        if problem.count_only_above.is_some_and(|most| stated.puzzle.disks() > most) {
            lone_count =
                Some(fewest.ok_or("its minimum is beyond the search limit")?.moves.to_string());
        } else if let Some(fewest) = fewest {
            let moves = fewest.moves.to_u64().filter(|moves| moves <= MOVES_READ.end());
            minimum = Some(moves.ok_or("its solution is longer than the limit of 2^32 moves")?);
        }
        Ok(Self { problem, is_last, stated, minimum, is_proven, best: minimum, lone_count })
    }

    /// Checks the jury's answer to this test, which is a whole solution or its count alone.
    pub fn read_answer(&mut self, answer: &mut Words, is_count_alone: bool) -> Result<(), Message> {
        let jury = match &self.lone_count {
            Some(count) => self.read_lone_count(count, answer).map(|()| None),
            None if is_count_alone => self.count(answer),
            None => self.solution(answer).map(|solved| Some(solved.moves())),
        };
        let jury = jury.map_err(|error| match error {
            Ruling::WrongFormat(why) => Message::new(why)
                .remedy(Remedy::give(OptionName::Pattern).when("for another format"))
                .remedy(Remedy::give(OptionName::Labels))
                .remedy(Remedy::give(OptionName::NoCount)),
            error => error.reason().into(),
        })?;
        // Where any solution is accepted, the jury's may be a longer one too.
        if let Some((jury, minimum)) = jury.zip(self.minimum)
            && (jury < minimum || (jury > minimum && !self.problem.options.accept_longer))
        {
            return Err(format!("it has {jury} moves, but the minimum is {minimum}").into());
        }
        self.best = self.minimum.or(jury);
        Ok(())
    }

    pub fn judge(&self, output: &mut Words) -> Ruling {
        let right_count = |()| Ruling::Accepted("the count is right".into());
        let (Ok(ruling) | Err(ruling)) = match &self.lone_count {
            Some(count) => self.read_lone_count(count, output).map(right_count),
            None => self.solution(output).map(|solved| self.compare(solved)),
        };
        ruling
    }

    /// The ruling on a solution.
    fn compare(&self, solution: Solved) -> Ruling {
        let moves = solution.moves();
        let solved = format!("solved in {}", counted(moves, "move"));
        let failure = |cause: &str| Ruling::JuryFailure(cause.into());
        if let Some(minimum) = self.minimum.filter(|&minimum| self.is_proven && moves < minimum) {
            return failure(&format!(
                "{solved}, below the proven minimum of {minimum}: this checker is wrong, so report it"
            ));
        }
        if self.problem.options.accept_longer && !self.problem.is_partial {
            return Ruling::Accepted(solved);
        }
        let Some(best) = self.best else {
            return failure("the minimum is beyond the search limit: put it in the answer file");
        };
        let longer = format!("{solved}, but it can be done in {best}");
        match moves.cmp(&best) {
            Ordering::Less => failure(&format!("{solved}, which beats the jury's {best}")),
            Ordering::Equal => Ruling::Accepted(solved),
            Ordering::Greater if self.problem.is_partial => {
                Ruling::Partial(best as f64 / moves as f64, longer)
            }
            Ordering::Greater => Ruling::WrongAnswer(longer),
        }
    }

    fn read_lone_count(&self, minimum: &str, words: &mut Words) -> Result<(), Ruling> {
        match words.next_long()? {
            Some(word) if word == minimum.as_bytes() => {
                self.expect_end("the end, since only the count is asked for", words)
            }
            Some([b'1'..=b'9', rest @ ..]) if rest.iter().all(u8::is_ascii_digit) => {
                Err(Ruling::WrongAnswer("the count is not the minimum".into()))
            }
            word => Err(Ruling::expected("the number of moves", word)),
        }
    }

    /// Reads the count, if there is one, and the moves.
    fn solution(&self, words: &mut Words) -> Result<Solved, Ruling> {
        let start = words.peek(WORDS_TO_RETRY).join(&b' ');
        let solved = self.count(words).and_then(|count| self.play(count, words));
        if solved.is_err() && self.problem.has_count && self.lacks_only_count(&start) {
            let why = "the count is missing: print the number of moves before them";
            return Err(Ruling::WrongFormat(why.into()));
        }
        solved
    }

    /// Whether these first words are legal moves that reach the goal, or go on past them.
    fn lacks_only_count(&self, start: &[u8]) -> bool {
        let (mut words, mut referee) =
            (Words::new(start), Referee::new(self.stated.puzzle.clone()));
        let is_cut = words.peek(WORDS_TO_RETRY).len() == WORDS_TO_RETRY;
        while referee.solved().is_none() && self.play_one(&mut referee, &mut words).is_ok() {}
        let is_used_up = words.is_at_end().unwrap_or(false);
        let is_solved = referee.solved().is_some();
        referee.moves() > 0
            && if is_solved { is_used_up || !self.is_last } else { is_cut && is_used_up }
    }

    fn count(&self, words: &mut Words) -> Result<Option<u64>, Ruling> {
        if !self.problem.has_count {
            return Ok(None);
        }
        let word = words.next()?;
        word.and_then(number).map(Some).ok_or_else(|| Ruling::expected("the number of moves", word))
    }

    /// Plays `count` moves. Without a count, those of the last test are all that are left, and an
    /// earlier test's end at its goal.
    fn play(&self, count: Option<u64>, words: &mut Words) -> Result<Solved, Ruling> {
        let limit = moves_read(self.minimum.unwrap_or(0));
        let mut referee = Referee::new(self.stated.puzzle.clone());
        let is_done = |referee: &Referee| match count {
            Some(count) => referee.moves() == count,
            None => !self.is_last && referee.solved().is_some(),
        };
        while !is_done(&referee) && !words.is_at_end()? {
            if referee.moves() == limit {
                return Err(Ruling::WrongAnswer(format!("there are more than {limit} moves")));
            }
            self.play_one(&mut referee, words)?;
        }
        let moves = referee.moves();
        if let Some(count) = count.filter(|&count| count != moves) {
            let why = format!("the count is {count}, but the moves end at {moves}");
            return Err(Ruling::WrongFormat(why));
        }
        self.expect_end(&format!("the end, since the count is {moves}"), words)?;
        referee
            .solved()
            .ok_or_else(|| Ruling::WrongAnswer("the moves do not reach the goal".into()))
    }

    fn play_one(&self, referee: &mut Referee, words: &mut Words) -> Result<(), Ruling> {
        let step = referee.moves() + 1;
        let play = |made| referee.play(made).map_err(|why| Ruling::WrongAnswer(why.to_string()));
        let played = self.problem.format.read(words, &self.stated.names, step).and_then(play);
        played.map(drop).map_err(|error| error.at(&format!("move {step}")))
    }

    /// Nothing may follow the last test.
    fn expect_end(&self, what: &str, words: &mut Words) -> Result<(), Ruling> {
        let word = if self.is_last { words.next()? } else { None };
        word.map_or(Ok(()), |_| Err(Ruling::expected(what, word)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ruling on the three moves that solve two disks, had the solver given four as the minimum.
    fn ruling_below_minimum(problem: &Problem, is_proven: bool) -> Ruling {
        let test = TestCase::new(problem, Options::default().disks(2).setup, true).unwrap();
        let test = TestCase { minimum: Some(4), best: Some(4), is_proven, ..test };
        test.judge(&mut Words::new(&b"3  1 2  1 3  2 3"[..]))
    }

    #[test]
    fn beating_a_proven_minimum_is_the_jurys_failure_whatever_is_required() {
        for (accept_longer, is_partial) in
            [(false, false), (true, false), (false, true), (true, true)]
        {
            let options = Options { accept_longer, ..Options::default() };
            let problem = Problem { options, is_partial, ..Problem::default() };
            let cause = "solved in 3 moves, below the proven minimum of 4: this checker is wrong, so report it";
            assert_eq!(ruling_below_minimum(&problem, true), Ruling::JuryFailure(cause.into()));
        }
    }

    #[test]
    fn beating_a_best_known_count_passes_only_where_any_solution_does() {
        let mut problem = Problem::default();
        let cause = "solved in 3 moves, which beats the jury's 4";
        assert_eq!(ruling_below_minimum(&problem, false), Ruling::JuryFailure(cause.into()));
        problem.options.accept_longer = true;
        assert_eq!(
            ruling_below_minimum(&problem, false),
            Ruling::Accepted("solved in 3 moves".into())
        );
    }
}
