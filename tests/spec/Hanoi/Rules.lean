/-!
# The rules of the Tower of Hanoi

Pegs count from 0. A disk is its size, and the smallest is 1.
-/

namespace Hanoi

/-- For each peg its disks, top first. Three disks on the first of three pegs are
`[[1, 2, 3], [], []]`. -/
abbrev Board := List (List Nat)

/-- The `n` disks on one of `pegs` pegs. -/
def tower (n pegs peg : Nat) : Board :=
  (List.range pegs).map fun other => if other = peg then List.range' 1 n else []

/-- Each disk lies on larger ones only, and each of the disks 1 to `n` is there once. -/
def Legal (n : Nat) (board : Board) : Prop :=
  (∀ stack ∈ board, stack.Pairwise (· < ·)) ∧ board.flatten.Perm (List.range' 1 n)

/-- A move may also say which disk it takes. -/
structure Move where
  source : Nat
  target : Nat
  disk : Option Nat := none

inductive Rules
  | classic
  | adjacent
  | cyclic

/-- Whether a disk may go from one peg to another. -/
def Rules.allows (rules : Rules) (pegs source target : Nat) : Bool :=
  match rules with
  | classic => true
  | adjacent => source + 1 = target ∨ target + 1 = source
  | cyclic => (source + 1) % pegs = target

inductive Fault
  | unknownPeg
  | samePeg
  | forbiddenRoute
  | emptyPeg
  | wrongDisk
  | largerOnSmaller

/-- The board after a move, or the first rule that the move breaks. -/
def play (rules : Rules) (board : Board) (move : Move) : Except Fault Board :=
  match board[move.source]?, board[move.target]? with
  | some source, some target =>
    if move.source = move.target then .error .samePeg
    else if !rules.allows board.length move.source move.target then .error .forbiddenRoute
    else match source with
      | [] => .error .emptyPeg
      | disk :: rest =>
        if move.disk.any (· ≠ disk) then .error .wrongDisk
        else if !target.all (disk < ·) then .error .largerOnSmaller
        else .ok ((board.set move.source rest).set move.target (disk :: target))
  | _, _ => .error .unknownPeg

/-- The board after all the moves, or the first fault. -/
def playAll (rules : Rules) (board : Board) : List Move → Except Fault Board
  | [] => .ok board
  | move :: rest =>
    match play rules board move with
    | .ok next => playAll rules next rest
    | .error fault => .error fault

/-- The moves are legal under the classic rules, and lead from `start` to `goal`. -/
def Solves (start goal : Board) (moves : List Move) : Prop :=
  playAll .classic start moves = .ok goal

/-- They do so, and no fewer moves do. -/
def Shortest (start goal : Board) (moves : List Move) : Prop :=
  Solves start goal moves ∧ ∀ other, Solves start goal other → moves.length ≤ other.length

end Hanoi
