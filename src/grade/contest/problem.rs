//! A contest's problem, and the judging of one test.

use std::cmp::Ordering;
use std::io::Read;

use num_traits::ToPrimitive;

use super::flaw::OutputFlaw;
use super::format::{MoveFormat, number};
use super::ruling::Ruling;
use super::words::WordStream;
use crate::check::Options;
use crate::grade::met_in;
use crate::kernel::{Puzzle, Referee, Solved};
use crate::limits::MOVES_READ;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::render::report::counted;
use crate::solve::{Basis, minimum};
use crate::transcript::puzzle::{Stated, whole_number};

/// What a problem asks for, apart from the size that each test's input gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The rest of the puzzle, the search limit, and whether any legal solution is accepted.
    pub options: Options,
    /// A move's wording.
    pub format: MoveFormat,
    /// Whether the number of moves comes before them. By default it does.
    pub has_count: bool,
    /// Whether a longer solution earns minimum / moves.
    pub is_partial: bool,
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            options: Options::default(),
            format: MoveFormat::default(),
            has_count: true,
            is_partial: false,
        }
    }
}

/// One test of a problem.
struct TestCase<'a> {
    problem: &'a Problem,
    puzzle: Puzzle,
    labels: Vec<String>,
    minimum: Option<u64>,
    /// Whether that minimum is proven, not only the best known.
    is_proven: bool,
}

impl Problem {
    /// The ruling on `output`. The test's `input` holds `n` or `n k`. The jury's `answer` is a
    /// solution, its number of moves alone, or empty.
    pub fn judge(&self, input: impl Read, answer: impl Read, output: impl Read) -> Ruling {
        let test = match self.test(WordStream::new(input)) {
            Ok(test) => test,
            Err(why) => return Ruling::JuryFailure(met_in("the input file", why.into())),
        };
        test.judge(WordStream::new(answer), WordStream::new(output))
    }

    fn accepts_any(&self) -> bool {
        self.options.accept_longer && !self.is_partial
    }

    fn test(&self, mut input: WordStream<impl Read>) -> Result<TestCase<'_>, String> {
        let mut next = || match input.next() {
            Ok(word) => Ok(word.map(|word| String::from_utf8_lossy(word).into_owned())),
            Err(flaw) => Err(flaw.describe()),
        };
        let unusable =
            || "it must hold `n` or `n k`, as whole numbers, and nothing else".to_owned();
        let (Some(disks), pegs, None) = (next()?, next()?, next()?) else { return Err(unusable()) };
        let disks = whole_number(&disks).map_err(|_| unusable())?;
        let pegs = pegs.map(|pegs| whole_number(&pegs)).transpose().map_err(|_| unusable())?;

        let mut options = self.options.clone();
        let setup = &mut options.setup;
        if setup.disks.iter().any(|&given| given != disks)
            || setup.pegs.zip(pegs).is_some_and(|(given, pegs)| given != pegs)
        {
            return Err(
                "it disagrees with the size that the options give: leave that out of them".into()
            );
        }
        (setup.disks, setup.pegs) = (vec![disks], pegs.or(setup.pegs));
        options.validate().map_err(|why| why.to_string())?;
        let numbers = |pegs| (1..=pegs).map(|peg: u16| peg.to_string()).collect();
        let Stated { puzzle, names } =
            options.setup.stated(numbers).map_err(|why| why.to_string())?;
        let minimum = minimum(&puzzle, options.budget);
        let is_proven = minimum.as_ref().is_some_and(|minimum| minimum.basis == Basis::Proven);
        let minimum = minimum
            .map(|minimum| minimum.moves.to_u64().filter(|moves| moves <= MOVES_READ.end()))
            .map(|moves| moves.ok_or("its solution is longer than the limit of 2^32 moves"))
            .transpose()?;
        Ok(TestCase { problem: self, puzzle, labels: names, minimum, is_proven })
    }
}

impl TestCase<'_> {
    fn judge(&self, answer: WordStream<impl Read>, mut output: WordStream<impl Read>) -> Ruling {
        let best = match self.best(answer) {
            Ok(best) => best,
            Err(why) => return Ruling::JuryFailure(met_in("the answer file", why)),
        };
        match self.count(&mut output).and_then(|count| self.play(count, &mut output)) {
            Ok(solved) => self.compare(solved, best),
            Err(OutputFlaw::Format(why)) => Ruling::WrongFormat(why),
            Err(OutputFlaw::Answer(why)) => Ruling::WrongAnswer(why),
            Err(OutputFlaw::Io(error)) => {
                Ruling::JuryFailure(format!("cannot read the output: {error}").into())
            }
        }
    }

    /// The ruling on a solution, where `best` is the length to match.
    fn compare(&self, solution: Solved, best: Option<u64>) -> Ruling {
        let moves = solution.moves();
        let solved = format!("solved in {}", counted(moves, "move"));
        let failure = |cause: String| Ruling::JuryFailure(cause.into());
        if let Some(minimum) = self.minimum
            && self.is_proven
            && moves < minimum
        {
            return failure(format!(
                "{solved}, below the proven minimum of {minimum}: this checker is wrong, so report it"
            ));
        }
        if self.problem.accepts_any() {
            return Ruling::Accepted(solved);
        }
        let Some(best) = best else {
            return failure(
                "the minimum is beyond the search limit: put it in the answer file".into(),
            );
        };
        let longer = format!("{solved}, but it can be done in {best}");
        match moves.cmp(&best) {
            Ordering::Less => failure(format!("{solved}, which beats the jury's {best}")),
            Ordering::Equal => Ruling::Accepted(solved),
            Ordering::Greater if self.problem.is_partial => {
                Ruling::Partial(best as f64 / moves as f64, longer)
            }
            Ordering::Greater => Ruling::WrongAnswer(longer),
        }
    }

    /// The length to match. The jury's answer is empty, a count alone, or a whole solution.
    fn best(&self, mut answer: WordStream<impl Read>) -> Result<Option<u64>, Obstacle> {
        let mut read = || {
            if answer.is_at_end()? {
                return Ok(None);
            }
            match self.count(&mut answer)? {
                Some(count) if answer.is_at_end()? => Ok(Some(count)),
                count => self.play(count, &mut answer).map(|solved| Some(solved.moves())),
            }
        };
        let jury = read().map_err(|flaw| match flaw {
            OutputFlaw::Format(why) => Obstacle::new(why)
                .remedy(Remedy::give(OptionName::Pattern).when("for another format"))
                .remedy(Remedy::give(OptionName::Labels))
                .remedy(Remedy::give(OptionName::NoCount)),
            flaw => flaw.describe().into(),
        })?;
        match (jury, self.minimum) {
            (Some(jury), Some(minimum)) if jury > minimum && self.problem.options.accept_longer => {
                Ok(Some(minimum))
            }
            (Some(jury), Some(minimum)) if jury != minimum => {
                Err(format!("it has {jury} moves, but the minimum is {minimum}").into())
            }
            _ => Ok(jury.or(self.minimum)),
        }
    }

    fn count(&self, words: &mut WordStream<impl Read>) -> Result<Option<u64>, OutputFlaw> {
        if !self.problem.has_count {
            return Ok(None);
        }
        let word = words.next()?;
        word.and_then(number)
            .map(Some)
            .ok_or_else(|| OutputFlaw::expected("the number of moves", word))
    }

    /// Plays `count` moves, or all that there are. Nothing may follow them.
    fn play(
        &self,
        count: Option<u64>,
        words: &mut WordStream<impl Read>,
    ) -> Result<Solved, OutputFlaw> {
        let limit = self.minimum.unwrap_or(0).saturating_mul(4);
        let limit = limit.clamp(*MOVES_READ.start(), *MOVES_READ.end());
        let mut referee = Referee::new(self.puzzle.clone());
        while Some(referee.moves()) != count && !words.is_at_end()? {
            let step = referee.moves() + 1;
            if step > limit {
                return Err(OutputFlaw::Answer(format!("there are more than {limit} moves")));
            }
            let made = self.problem.format.read(words, &self.labels, step);
            made.and_then(|made| {
                referee.play(made).map_err(|why| OutputFlaw::Answer(why.to_string()))
            })
            .map_err(|flaw| flaw.in_move(step))?;
        }
        let moves = referee.moves();
        if let Some(count) = count.filter(|&count| count != moves) {
            return Err(OutputFlaw::Format(format!(
                "the count is {count}, but the moves end at {moves}"
            )));
        }
        if let word @ Some(_) = words.next()? {
            return Err(OutputFlaw::expected(
                &format!("the end, since the count is {moves}"),
                word,
            ));
        }
        referee.solved().ok_or_else(|| OutputFlaw::Answer("the moves do not reach the goal".into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ruling on the three moves that solve two disks, had the solver given four as the minimum.
    fn ruling_below_minimum(problem: &Problem, is_proven: bool) -> Ruling {
        let words = |text: &'static str| WordStream::new(text.as_bytes());
        let test = TestCase { minimum: Some(4), is_proven, ..problem.test(words("2")).unwrap() };
        test.judge(words(""), words("3  1 2  1 3  2 3"))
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
