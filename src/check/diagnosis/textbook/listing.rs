//! A program as pseudo-code.

use std::fmt;

use super::language::*;
use crate::findings::{PseudoCode, WrongPiece};
use crate::text::printable;

const INDENT: &str = "    ";
const MISSING: &str = "(missing)";

/// The faulty program, marked where it differs from the right one. `names` are the pegs' labels.
pub fn pseudo_code(right: &Program, faulty: &Program, names: &[String]) -> PseudoCode {
    let mut code = PseudoCode { lines: Vec::new(), wrong: Vec::new() };
    for (right, faulty) in right.iter().zip(faulty) {
        let (mut written, fixed) =
            (pieces(faulty.statement, names), pieces(right.statement, names));
        if written.is_empty() && fixed.is_empty() {
            continue;
        }
        let (earlier, text, fix) = match written.iter().zip(&fixed).position(|(a, b)| a != b) {
            Some(at) => (at, written[at].clone(), fixed[at].clone()),
            None if written.is_empty() => {
                written.push(MISSING.into());
                (0, MISSING.into(), fixed.concat())
            }
            None => (0, written.concat(), fixed.concat()),
        };
        let indent = INDENT.repeat(right.depth);
        code.lines.push(indent.clone() + &written.concat());
        if faulty != right {
            let column = indent.len() + written[..earlier].concat().chars().count() + 1;
            code.wrong.push(WrongPiece { line: code.lines.len(), column, text, fix });
        }
    }
    code
}

/// A statement's text, cut so that an edit changes one piece.
fn pieces(statement: Statement, names: &[String]) -> Vec<String> {
    let pair = |pair: [Operand; 2]| pair.map(|peg| spell(peg, names)).join(", ");
    let texts = |texts: &[&str]| texts.iter().map(ToString::to_string).collect();
    match statement {
        Statement::Define(function) => {
            vec![format!("{function}(n, {}):", named(function, PARAMETERS, names))]
        }
        Statement::Call(function, size, pegs) => {
            let pegs = named(function, pegs, names);
            texts(&[&format!("{function}("), &size.to_string(), ", ", &pegs, ")"])
        }
        Statement::Print(disk, route) => {
            let [from, to] = route.map(|peg| spell(peg, names));
            texts(&["print(", &disk.to_string(), ", ", &format!("from={from}, to={to}"), ")"])
        }
        Statement::If(condition) => texts(&["if ", &condition.to_string(), ":"]),
        Statement::Return => texts(&["return"]),
        Statement::Park(split) => texts(&["parked = ", &split.to_string()]),
        Statement::EachStep => texts(&["for step from 1 to 2^n - 1:"]),
        Statement::Swap(pegs) => texts(&["swap(", &pair(pegs), ")"]),
        Statement::MoveBetween(pegs) => texts(&["move_between(", &pair(pegs), ")"]),
        Statement::Nothing => Vec::new(),
    }
}

/// A call's pegs by name, so that it holds whatever order a student's parameters have. The names
/// also keep right-to-left labels in their places.
fn named(function: Function, pegs: Arguments, names: &[String]) -> String {
    let [source, spare, other, target] = pegs.map(|peg| spell(peg, names));
    let more =
        if function == Function::FourPegs { format!(", via2={other}") } else { String::new() };
    format!("from={source}, to={target}, via={spare}{more}")
}

/// A parameter's name, or a fixed peg's label in quotes.
pub fn spell(peg: Operand, names: &[String]) -> String {
    match peg {
        Operand::Parameter(place) => ["source", "spare", "other", "target"][place].into(),
        Operand::Fixed(peg) => format!("\"{}\"", printable(&names[peg.index()])),
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variables = match (self.n, self.parked) {
            (0, 0) => return write!(f, "{}", self.constant),
            (0, _) => "parked",
            (_, 0) => "n",
            (_, 1) => "n + parked",
            _ => "n - parked",
        };
        match self.constant {
            0 => write!(f, "{variables}"),
            more @ 1.. => write!(f, "{variables} + {more}"),
            less => write!(f, "{variables} - {}", -less),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtMost(-1) => write!(f, "n < 0"),
            Self::AtMost(limit) => write!(f, "n <= {limit}"),
            Self::Parity(0) => write!(f, "n is even"),
            Self::Parity(_) => write!(f, "n is odd"),
            Self::Turn(remainder) => write!(f, "step % 3 == {remainder}"),
        }
    }
}
