import Hanoi.Statements

/-!
Runs the definitions that the theorems are about. Each line of input is a question in whole
numbers, and gets a line of JSON. `compare.py` asks them.
-/

open Hanoi

def Hanoi.Fault.name : Fault → String
  | .unknownPeg => "unknown-peg"
  | .samePeg => "same-peg"
  | .forbiddenRoute => "forbidden-route"
  | .emptyPeg => "empty-peg"
  | .wrongDisk => "wrong-disk"
  | .largerOnSmaller => "larger-on-smaller"

/-- From each disk's peg, smallest disk first. -/
def readBoard (pegs : Nat) (placed : List Nat) : Board :=
  (List.range pegs).map fun peg => ((placed.zipIdx 1).filter (·.1 = peg)).map (·.2)

/-- From a source, a target and a disk each. Disk 0 is none. -/
def readMoves (read : Array Move := #[]) : List Nat → List Move
  | source :: target :: disk :: rest =>
    readMoves (read.push { source, target, disk := if disk = 0 then none else disk }) rest
  | _ => read.toList

/-- The last legal board, the moves up to it, and the fault after it. -/
def playUntilFault (rules : Rules) (board : Board) (made : Nat) :
    List Move → Board × Nat × Option Fault
  | [] => (board, made, none)
  | move :: rest =>
    match play rules board move with
    | .ok next => playUntilFault rules next (made + 1) rest
    | .error fault => (board, made, fault)

/-- The numbers are the start's `n` pegs, the goal's `placed` pegs, and the moves. A goal that
places no disks is "any other peg". -/
def judge (rules : Rules) (pegs n placed : Nat) (numbers : List Nat) : String :=
  let start := readBoard pegs (numbers.take n)
  let goals :=
    if placed = 0 then otherTowers n start else [readBoard pegs ((numbers.drop n).take placed)]
  let moves := readMoves #[] (numbers.drop (n + placed))
  let (last, made, fault) := playUntilFault rules start 0 moves
  let fault := (fault.map (·.name.quote)).getD "null"
  let distances := if pegs ≠ 3 then "" else
    s!", \"minimum\": {nearest rules n start goals}, \"left\": {nearest rules n last goals}"
  let course := match rules, pegs, goals with
    | .classic, 3, [goal] => s!", \"on_course\": {onCourse n start goal moves}"
    | _, _, _ => ""
  s!"\{\"moves\": {made}, \"fault\": {fault}, \"solved\": {goals.contains last}{distances}{course}}"

def answer (line : String) : Option String := do
  let question :: words := line.trimAscii.toString.splitOn " " | none
  match question, ← words.mapM String.toNat? with
  | "classic", pegs :: n :: placed :: rest => judge .classic pegs n placed rest
  | "adjacent", pegs :: n :: placed :: rest => judge .adjacent pegs n placed rest
  | "cyclic", pegs :: n :: placed :: rest => judge .cyclic pegs n placed rest
  | "count", [pegs, n] => toString (count (pegs - 2) n)
  | "solve", n :: source :: target :: spares =>
    toString ((frameStewart n source target spares).map fun move => [move.source, move.target])
  | _, _ => none

def main : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let some reply := answer line | throw (.userError s!"not a question: {line.take 80}")
    output.putStrLn reply
    output.flush
