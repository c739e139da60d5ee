import Hanoi.Proofs.Walk

/-! Moves between placements under any rules, and how they answer to moves between boards. -/

namespace Hanoi

/-- So many moves that the rules allow lead from one placement to the other. -/
inductive Route (rules : Rules) (pegs : Nat) : Nat → List Nat → List Nat → Prop
  | nil {p} : Route rules pegs 0 p p
  | cons {a b t p q r} : a < pegs → b < pegs → a ≠ b → rules.allows pegs a b → Step a b p q →
      Route rules pegs t q r → Route rules pegs (t + 1) p r

/-- So many do, and no fewer. -/
def Least (rules : Rules) (pegs length : Nat) (p q : List Nat) : Prop :=
  Route rules pegs length p q ∧ ∀ t, Route rules pegs t p q → length ≤ t

variable {rules : Rules} {a b n pegs s t : Nat} {p q r : List Nat} {board next start goal : Board}

theorem Route.cast (h : Route rules pegs s p q) (same : s = t) : Route rules pegs t p q := same ▸ h

theorem Route.trans (h : Route rules pegs s p q) (next : Route rules pegs t q r) :
    Route rules pegs (s + t) p r := by
  induction h with
  | nil => exact next.cast (by omega)
  | cons ha hb hne allowed step _ ih =>
    exact (cons ha hb hne allowed step (ih next)).cast (by omega)

theorem Route.above (h : Route rules pegs t p q) (largest : Nat) :
    Route rules pegs t (largest :: p) (largest :: q) := by
  induction h with
  | nil => exact .nil
  | cons ha hb hne allowed step _ ih => exact .cons ha hb hne allowed step.smaller ih

theorem play_under {move : Move} : play rules board move = .ok next ↔
    play .classic board move = .ok next ∧ rules.allows board.length move.source move.target := by
  simp only [play_ok, show Rules.classic.allows _ _ _ = true from rfl]
  grind

@[simp] theorem boardOf_length : (boardOf pegs p).length = pegs := by simp [boardOf]

theorem Route.plays (h : Route rules pegs t p q) :
    ∃ moves, playAll rules (boardOf pegs p) moves = .ok (boardOf pegs q) ∧ moves.length = t := by
  induction h with
  | nil => exact ⟨[], rfl, rfl⟩
  | cons ha hb hne allowed step _ ih =>
    obtain ⟨moves, rest, rfl⟩ := ih
    exact ⟨_ :: moves,
      playAll_cons.mpr ⟨_, play_under.mpr ⟨step.plays hne ha hb, by simpa⟩, rest⟩, rfl⟩

theorem route_of_plays {moves : List Move} (hp : Within pegs p) (length : q.length = p.length)
    (h : playAll rules (boardOf pegs p) moves = .ok (boardOf pegs q)) :
    Route rules pegs moves.length p q := by
  induction moves generalizing p with
  | nil => exact boardOf_injective hp length (Except.ok.inj h) ▸ .nil
  | cons move moves ih =>
    obtain ⟨next, played, rest⟩ := playAll_cons.mp h
    obtain ⟨played, allowed⟩ := play_under.mp played
    obtain ⟨ha, hb, hne, r, step, rfl⟩ := step_of_play played
    exact .cons ha hb hne (by simpa using allowed) step
      (ih (step.within hb hp) (by rw [length, step.length]) rest)

theorem fewest_one : Fewest rules start [goal] t ↔
    (∃ moves, playAll rules start moves = .ok goal ∧ moves.length = t) ∧
    ∀ moves, playAll rules start moves = .ok goal → t ≤ moves.length := by
  simp [Fewest]

theorem fewest_iff_least (hp : Within pegs p) (length : q.length = p.length) :
    Fewest rules (boardOf pegs p) [boardOf pegs q] t ↔ Least rules pegs t p q := by
  rw [fewest_one]
  constructor
  · rintro ⟨⟨moves, plays, rfl⟩, least⟩
    refine ⟨route_of_plays hp length plays, fun t route => ?_⟩
    obtain ⟨other, plays, rfl⟩ := route.plays
    exact least other plays
  · exact fun ⟨route, least⟩ => ⟨route.plays, fun _ h => least _ (route_of_plays hp length h)⟩

/-- The nearest of several goals. -/
theorem Fewest.of_nearest {goals : List Board} (h : Fewest rules start [goal] t)
    (mem : goal ∈ goals) (others : ∀ other ∈ goals, ∃ s, t ≤ s ∧ Fewest rules start [other] s) :
    Fewest rules start goals t := by
  obtain ⟨moves, plays, length⟩ := (fewest_one.mp h).1
  refine ⟨⟨moves, goal, mem, plays, length⟩, fun moves other mem plays => ?_⟩
  obtain ⟨s, le, fewest⟩ := others other mem
  exact Nat.le_trans le ((fewest_one.mp fewest).2 moves plays)

end Hanoi
