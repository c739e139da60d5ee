import Hanoi.Rules

/-!
# What is proved

Each definition in the namespace `Statement` is a theorem's statement. `Audit.lean` fails unless
Lean has accepted a proof of each. With `Rules.lean`, this file is all that they depend on.
-/

namespace Hanoi

/-! ## Legal moves -/

/-- A legal move keeps the board legal, with the same disks and pegs, under any rules. -/
def Statement.MovesKeepBoardsLegal : Prop :=
  ∀ rules n board move next, Legal n board → play rules board move = .ok next →
    Legal n next ∧ next.length = board.length

def Statement.TowersAreLegal : Prop :=
  ∀ n pegs peg, peg < pegs → Legal n (tower n pegs peg)

/-! ## The kernel's representation -/

/-- As `Position` in `src/kernel/position.rs`. The floor counts as a disk larger than all. -/
structure Linked where
  floor : Nat
  top : List Nat
  below : Nat → Nat

/-- As `Position::play`. -/
def Linked.play (linked : Linked) (move : Move) : Except Fault Linked :=
  match linked.top[move.source]?, linked.top[move.target]? with
  | some disk, some onto =>
    if disk ≥ onto ∨ move.disk.any (· ≠ disk) then
      if move.source = move.target then .error .samePeg
      else if disk = linked.floor then .error .emptyPeg
      else if move.disk.any (· ≠ disk) then .error .wrongDisk
      else .error .largerOnSmaller
    else .ok { linked with
      top := (linked.top.set move.source (linked.below disk)).set move.target disk
      below := fun other => if other = disk then onto else linked.below other }
  | _, _ => .error .unknownPeg

/-- As `Referee::play`. -/
def Linked.referee (rules : Rules) (linked : Linked) (move : Move) : Except Fault Linked :=
  let pegs := linked.top.length
  let isRoute := move.source ≠ move.target ∧ move.source < pegs ∧ move.target < pegs
  if isRoute ∧ !rules.allows pegs move.source move.target then .error .forbiddenRoute
  else linked.play move

/-- `below` leads down the stack, and then to the floor. -/
def Linked.Follows (linked : Linked) : List Nat → Prop
  | [] => True
  | disk :: rest => linked.below disk = rest.headD linked.floor ∧ linked.Follows rest

def Linked.Represents (linked : Linked) (board : Board) : Prop :=
  linked.top = board.map (·.headD linked.floor) ∧ ∀ stack ∈ board, linked.Follows stack

def Statement.EveryBoardIsRepresented : Prop :=
  ∀ n board floor, Legal n board → ∃ linked : Linked, linked.floor = floor ∧ linked.Represents board

/-- Both refuse a move, for the same fault, or both make it and still agree. -/
def Statement.LinkedPlaysAlike : Prop :=
  ∀ rules n board move (linked : Linked),
    Legal n board → n < linked.floor → linked.Represents board →
    match play rules board move, linked.referee rules move with
    | .ok next, .ok linkedNext => linkedNext.Represents next ∧ linkedNext.floor = linked.floor
    | .error fault, .error linkedFault => fault = linkedFault
    | _, _ => False

/-- So the kernel may tell "solved" by comparing its two tables with the goal's. -/
def Statement.LinkedComparesAlike : Prop :=
  ∀ n board goal (a b : Linked), Legal n board → Legal n goal →
    n < a.floor → b.floor = a.floor → a.Represents board → b.Represents goal →
    (board = goal ↔ a.top = b.top ∧ ∀ disk, 1 ≤ disk → disk ≤ n → a.below disk = b.below disk)

/-! ## The shortcut -/

def small (m : Nat) (board : Board) : Board := board.map (·.filter (· ≤ m))

def large (m : Nat) (board : Board) : Board := board.map (·.filter (m < ·))

/-- The moves are legal, take only disks up to `m`, and lead from one board to the other. -/
def PlaysSmall (rules : Rules) (m : Nat) : Board → List Move → Board → Prop
  | board, [], last => board = last
  | board, move :: rest, last =>
    (∃ disk under, board[move.source]? = some (disk :: under) ∧ disk ≤ m) ∧
    ∃ next, play rules board move = .ok next ∧ PlaysSmall rules m next rest last

/-- Moves of the `m` smallest disks are legal on any board where those disks stand alike, and
leave them alike. The larger disks stay where they are. -/
def Statement.OnlySmallDisksMatter : Prop :=
  ∀ rules m moves n board last otherN other,
    Legal n board → Legal otherN other → small m board = small m other →
    PlaysSmall rules m board moves last →
    ∃ otherLast, PlaysSmall rules m other moves otherLast ∧
      small m otherLast = small m last ∧ large m otherLast = large m other

/-! ## Three pegs -/

def recursion : (n source spare target : Nat) → List Move
  | 0, _, _, _ => []
  | n + 1, source, spare, target =>
    recursion n source target spare ++ { source, target } :: recursion n spare source target

def Statement.RecursionIsShortest : Prop :=
  ∀ n source spare target, [source, spare, target].Perm [0, 1, 2] →
    Shortest (tower n 3 source) (tower n 3 target) (recursion n source spare target) ∧
    (recursion n source spare target).length = 2 ^ n - 1

/-- The peg of each of the `n` smallest disks, largest first. -/
def placement (board : Board) : (n : Nat) → List Nat
  | 0 => []
  | n + 1 => board.findIdx (n + 1 ∈ ·) :: placement board n

def third (a b : Nat) : Nat := 3 - a - b

/-- The moves that it takes to bring the disks of a placement into a tower on `peg`. -/
def gather : (placed : List Nat) → (peg : Nat) → Nat
  | [], _ => 0
  | largest :: rest, peg =>
    if largest = peg then gather rest peg else gather rest (third largest peg) + 2 ^ rest.length

/-- The largest disk that has to move goes straight, or stops on the third peg. -/
def between : (start goal : List Nat) → Nat
  | a :: start, b :: goal =>
    if a = b then between start goal
    else min (gather start (third a b) + 1 + gather goal (third a b))
      (gather start b + 2 ^ start.length + 1 + gather goal a)
  | _, _ => 0

def distance (n : Nat) (start goal : Board) : Nat := between (placement start n) (placement goal n)

def Statement.DistanceIsExact : Prop :=
  ∀ n start goal, Legal n start → Legal n goal → start.length = 3 → goal.length = 3 →
    ∃ moves, Shortest start goal moves ∧ moves.length = distance n start goal

/-- How many of the first moves are legal, and bring the goal nearer. The next one, if it is
legal, is the first wasted move. -/
def onCourse (n : Nat) (board goal : Board) : List Move → Nat
  | [] => 0
  | move :: rest =>
    match play .classic board move with
    | .ok next =>
      if distance n next goal < distance n board goal then onCourse n next goal rest + 1 else 0
    | .error _ => 0

/-- Up to there, and no further, the moves can be continued to a shortest solution. -/
def Statement.FirstWastedMoveIsExact : Prop :=
  ∀ n start goal moves made, Legal n start → Legal n goal → start.length = 3 → goal.length = 3 →
    made ≤ moves.length →
    (made ≤ onCourse n start goal moves ↔ ∃ rest, Shortest start goal (moves.take made ++ rest))

/-! ## Three pegs, under any rules -/

/-- So many moves lead from `start` to one of the goals under these rules, and no fewer do. -/
def Fewest (rules : Rules) (start : Board) (goals : List Board) (length : Nat) : Prop :=
  (∃ moves, ∃ goal ∈ goals, playAll rules start moves = .ok goal ∧ moves.length = length) ∧
  ∀ moves, ∀ goal ∈ goals, playAll rules start moves = .ok goal → length ≤ moves.length

/-- The moves of a tower by a route that one disk may take, and by any other route. -/
def towerCosts (rules : Rules) : (n : Nat) → Nat × Nat
  | 0 => (0, 0)
  | n + 1 =>
    let (direct, indirect) := towerCosts rules n
    match rules with
    | .classic => (2 * direct + 1, 0)
    | .adjacent => (direct + indirect + 1, 3 * indirect + 2)
    | .cyclic => (2 * indirect + 1, direct + 2 * indirect + 2)

def towerCost (rules : Rules) (n source target : Nat) : Nat :=
  if source = target then 0
  else if rules.allows 3 source target then (towerCosts rules n).1
  else (towerCosts rules n).2

def Statement.TowerCostIsExact : Prop :=
  ∀ rules n source target, source < 3 → target < 3 →
    Fewest rules (tower n 3 source) [tower n 3 target] (towerCost rules n source target)

/-- From end to end a tower takes 3^n − 1 moves, and to the middle half as many. -/
def Statement.AdjacentCostsArePowers : Prop :=
  ∀ n, towerCosts .adjacent n = ((3 ^ n - 1) / 2, 3 ^ n - 1)

/-- As `gather`. A disk that may not go straight stops on the third peg. -/
def gatherUnder (rules : Rules) : (placed : List Nat) → (peg : Nat) → Nat
  | [], _ => 0
  | a :: rest, b =>
    let cost := towerCost rules rest.length
    if a = b then gatherUnder rules rest b
    else if rules.allows 3 a b then gatherUnder rules rest (third a b) + 1 + cost (third a b) b
    else gatherUnder rules rest b + 1 + cost b a + 1 + cost a b

/-- The moves from a tower on `peg` to a placement. -/
def scatterUnder (rules : Rules) : (peg : Nat) → (placed : List Nat) → Nat
  | _, [] => 0
  | a, b :: rest =>
    let cost := towerCost rules rest.length
    if a = b then scatterUnder rules a rest
    else if rules.allows 3 a b then cost a (third a b) + 1 + scatterUnder rules (third a b) rest
    else cost a b + 1 + cost b a + 1 + scatterUnder rules a rest

/-- As `between`, for the rules that leave the largest disk only one way. -/
def betweenUnder (rules : Rules) : (start goal : List Nat) → Nat
  | a :: start, b :: goal =>
    if a = b then betweenUnder rules start goal
    else if rules.allows 3 a b then
      gatherUnder rules start (third a b) + 1 + scatterUnder rules (third a b) goal
    else gatherUnder rules start b + 1 + towerCost rules start.length b a + 1 +
      scatterUnder rules a goal
  | _, _ => 0

def distanceUnder (rules : Rules) (n : Nat) (start goal : Board) : Nat :=
  match rules with
  | .classic => distance n start goal
  | _ => betweenUnder rules (placement start n) (placement goal n)

/-- The distance to the nearest of the goals. -/
def nearest (rules : Rules) (n : Nat) (start : Board) (goals : List Board) : Nat :=
  (goals.map (distanceUnder rules n start)).min?.getD 0

/-- From any position, to any one position or to the nearest of several. -/
def Statement.NearestIsExact : Prop :=
  ∀ rules n start goals, goals ≠ [] → (∀ board ∈ start :: goals, Legal n board ∧ board.length = 3) →
    Fewest rules start goals (nearest rules n start goals)

/-! ## The goal "any other peg" -/

/-- Each tower, except the start if that is one. -/
def otherTowers (n : Nat) (start : Board) : List Board :=
  ((List.range start.length).map (tower n start.length)).filter (· ≠ start)

/-- On three pegs, a tower does best by a route that one disk may take. -/
def Statement.AnyOtherPegIsDirect : Prop :=
  ∀ rules n source, 1 ≤ n → source < 3 →
    Fewest rules (tower n 3 source) (otherTowers n (tower n 3 source)) (towerCosts rules n).1

/-- Under the classic rules, on any number of pegs, a tower gains nothing by the choice. -/
def Statement.AnyOtherPegSavesNothing : Prop :=
  ∀ n pegs source target length, 1 ≤ n → source < pegs → target < pegs → source ≠ target →
    Fewest .classic (tower n pegs source) [tower n pegs target] length →
    Fewest .classic (tower n pegs source) (otherTowers n (tower n pegs source)) length

/-- Under the classic rules, no tower is nearer than the one on the largest disk. -/
def Statement.LargestDiskMayStay : Prop :=
  ∀ n start peg moves, 1 ≤ n → Legal n start → peg < start.length →
    Solves start (tower n start.length peg) moves →
    ∃ other, Solves start (tower n start.length (start.findIdx (n ∈ ·))) other ∧
      other.length ≤ moves.length

/-! ## Any number of pegs -/

/-- The largest disks may be left out, if they start where they are to end. -/
def Statement.SettledDisksChangeNothing : Prop :=
  ∀ rules n m start goal length, Legal n start → Legal n goal → m ≤ n →
    large m start = large m goal →
    (Fewest rules start [goal] length ↔ Fewest rules (small m start) [small m goal] length)

/-- C(`tier` + `spares`, `spares`): how many disks fit into the tiers up to this one. -/
def room : (spares tier : Nat) → Nat
  | 0, _ => 1
  | spares + 1, tier => room spares tier * (tier + spares + 1) / (spares + 1)

/-- The closed form of the Frame–Stewart count. A disk moves once, and 2^t times more for each
tier t that has no room for it. -/
def count (spares n : Nat) : Nat :=
  n + ((List.range n).map fun tier => 2 ^ tier * (n - room spares tier)).sum

/-- To park all but `carried` disks, carry those with one spare peg fewer, and restack the rest. -/
def splitCount (spares n carried : Nat) : Nat :=
  2 * count spares (n - carried) + count (spares - 1) carried

/-- The closed form is the Frame–Stewart recurrence, which has only one solution. -/
def Statement.CountIsTheRecurrence : Prop :=
  (∀ spares, count spares 0 = 0) ∧ (∀ n, count 1 n = 2 ^ n - 1) ∧
  ∀ spares n, 2 ≤ spares → 1 ≤ n →
    (∀ carried, 1 ≤ carried → carried ≤ n → count spares n ≤ splitCount spares n carried) ∧
    ∃ carried, 1 ≤ carried ∧ carried ≤ n ∧ count spares n = splitCount spares n carried

/-- The fewest disks to carry that give the count. -/
def split (spares n : Nat) : Nat :=
  if spares ≤ 1 then 1
  else ((List.range n).find? fun more => count spares n = splitCount spares n (more + 1)).getD 0 + 1

def frameStewart (n source target : Nat) (spares : List Nat) : List Move :=
  if n = 0 then []
  else match spares with
    | [] => [{ source, target }]
    | park :: others =>
      let carried := split (others.length + 1) n
      frameStewart (n - carried) source park (others ++ [target]) ++
      frameStewart carried source target others ++
      frameStewart (n - carried) park target (source :: others)
termination_by (spares.length, n)
decreasing_by all_goals simp [Prod.lex_def]; try (unfold split; split <;> omega)

def Statement.FrameStewartSolves : Prop :=
  ∀ n pegs source target spares, 3 ≤ pegs → (source :: target :: spares).Perm (List.range pegs) →
    Solves (tower n pegs source) (tower n pegs target) (frameStewart n source target spares) ∧
    (frameStewart n source target spares).length = count (pegs - 2) n

/-- For a low tower, nothing beats the count. -/
def Statement.LowTowersNeedTheCount : Prop :=
  ∀ n pegs source target moves, 3 ≤ pegs → n ≤ pegs * (pegs - 1) / 2 →
    source < pegs → target < pegs → source ≠ target →
    Solves (tower n pegs source) (tower n pegs target) moves → count (pegs - 2) n ≤ moves.length

/-- On four pegs, nothing beats the count. This is Thierry Bousch's theorem of 2014. -/
def Statement.FourPegsNeedTheCount : Prop :=
  ∀ n source target moves, source < 4 → target < 4 → source ≠ target →
    Solves (tower n 4 source) (tower n 4 target) moves → count 2 n ≤ moves.length

end Hanoi
