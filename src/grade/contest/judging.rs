//! Judges all the tests of one input.

use std::io::Read;

use super::format::number;
use super::input::setups;
use super::problem::Problem;
use super::ruling::Ruling;
use super::test_case::TestCase;
use super::words::Words;
use crate::grade::met_in;
use crate::remedy::Message;
use crate::render::report::counted;

impl Problem {
    /// The ruling on `output`. The jury's `answer` has a solution for each test, or their numbers of
    /// moves alone, or is empty. The first test to fail decides, and otherwise the lowest share.
    pub fn judge(&self, input: impl Read, answer: impl Read, output: impl Read) -> Ruling {
        let tests = match self.tests(input, answer) {
            Ok(tests) => tests,
            Err(why) => return Ruling::JuryFailure(why),
        };
        let (mut output, mut worst) = (Words::new(output), None);
        for (test, place) in tests.iter().zip(1..) {
            let ruling = test.judge(&mut output);
            let ruling = if self.has_tests { ruling.at(&format!("test {place}")) } else { ruling };
            match (&ruling, &worst) {
                (Ruling::Accepted(_), _) if self.has_tests => {}
                (Ruling::Partial(share, _), Some(Ruling::Partial(least, _))) if share >= least => {}
                (Ruling::Accepted(_) | Ruling::Partial(..), _) => worst = Some(ruling),
                _ => return ruling,
            }
        }
        worst.unwrap_or(Ruling::Accepted(format!("solved {}", counted(tests.len(), "test"))))
    }

    /// The ruling where the contestant left no output at all. The jury's files are still checked.
    pub fn judge_absent(&self, input: impl Read, answer: impl Read) -> Ruling {
        let absent = |_| Ruling::WrongFormat("there is no output file".into());
        self.tests(input, answer).map_or_else(Ruling::JuryFailure, absent)
    }

    /// The tests, each with the jury's number of moves.
    fn tests(&self, input: impl Read, answer: impl Read) -> Result<Vec<TestCase<'_>>, Message> {
        let in_input = |why| met_in("the input file", why);
        let (format, base) = (self.input_format.as_ref(), &self.options.setup);
        let setups = setups(Words::new(input), format, self.has_tests, base).map_err(in_input)?;
        let count = setups.len();
        let test = |(setup, place)| TestCase::new(self, setup, place == count);
        let tests: Result<Vec<_>, _> = setups.into_iter().zip(1..).map(test).collect();
        let mut tests = tests.map_err(|why| in_input(why.into()))?;

        let mut answer = Words::new(answer);
        let in_answer = |why| met_in("the answer file", why);
        if answer.is_at_end().map_err(|error| in_answer(error.reason().into()))? {
            return Ok(tests);
        }
        let words = answer.peek(count + 1);
        let is_count = |word: &&[u8]| number(word).is_some() || self.count_only_above.is_some();
        let has_only_counts = self.has_count && words.len() == count && words.iter().all(is_count);
        for (test, place) in tests.iter_mut().zip(1..) {
            let in_test =
                |why| if self.has_tests { met_in(&format!("test {place}"), why) } else { why };
            test.read_answer(&mut answer, has_only_counts).map_err(in_test).map_err(in_answer)?;
        }
        Ok(tests)
    }
}
