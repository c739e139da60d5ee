//! Judges all the tests of one input.

use std::io::Read;

use super::format::number;
use super::input::setups;
use super::problem::Problem;
use super::ruling::Ruling;
use super::test_case::TestCase;
use super::words::WordStream;
use crate::grade::met_in;
use crate::remedy::Obstacle;
use crate::render::report::counted;

impl Problem {
    /// The ruling on `output`. The jury's `answer` has a solution for each test, or their numbers of
    /// moves alone, or is empty. The first test to fail decides, and otherwise the lowest share.
    pub fn judge(&self, input: impl Read, answer: impl Read, output: impl Read) -> Ruling {
        let tests = match self.tests(input, answer) {
            Ok(tests) => tests,
            Err(why) => return Ruling::JuryFailure(why),
        };
        let (mut output, mut worst) = (WordStream::new(output), None);
        for test in &tests {
            let ruling = test.judge(&mut output);
            match (&ruling, &worst) {
                (Ruling::Accepted(_), _) if self.has_tests => {}
                (Ruling::Partial(share, _), Some(Ruling::Partial(least, _))) if share >= least => {}
                (Ruling::Accepted(_) | Ruling::Partial(..), _) => worst = Some(ruling),
                _ => return ruling,
            }
        }
        worst
            .unwrap_or_else(|| Ruling::Accepted(format!("solved {}", counted(tests.len(), "test"))))
    }

    /// The ruling where the contestant left no output at all. The jury's files are still checked.
    pub fn judge_absent(&self, input: impl Read, answer: impl Read) -> Ruling {
        let absent = |_| Ruling::WrongFormat("there is no output file".into());
        self.tests(input, answer).map_or_else(Ruling::JuryFailure, absent)
    }

    /// The tests, each with the jury's number of moves.
    fn tests(&self, input: impl Read, answer: impl Read) -> Result<Vec<TestCase<'_>>, Obstacle> {
        let in_input = |why| met_in("the input file", why);
        let setups = setups(input, self.input_format.as_ref(), self.has_tests, &self.options.setup)
            .map_err(in_input)?;
        let count = setups.len();
        let test = |(setup, place)| {
            TestCase::new(self, setup, place, place == count).map_err(Obstacle::from)
        };
        let mut tests: Vec<_> =
            setups.into_iter().zip(1..).map(test).collect::<Result<_, _>>().map_err(in_input)?;

        let mut answer = WordStream::new(answer);
        let in_answer = |why| met_in("the answer file", why);
        if answer.is_at_end().map_err(|error| in_answer(error.reason().into()))? {
            return Ok(tests);
        }
        let words = answer.peek(count + 1);
        let is_count = |word: &&[u8]| number(word).is_some() || self.count_only_above.is_some();
        let has_only_counts = self.has_count && words.len() == count && words.iter().all(is_count);
        for test in &mut tests {
            test.read_answer(&mut answer, has_only_counts).map_err(in_answer)?;
        }
        Ok(tests)
    }
}
