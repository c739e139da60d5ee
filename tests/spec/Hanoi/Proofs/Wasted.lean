import Hanoi.Proofs.Distance

/-! The first wasted move follows from the exact distance. -/

namespace Hanoi

theorem shortest_iff {n : Nat} {start goal : Board} {moves : List Move} (hstart : Legal n start)
    (hgoal : Legal n goal) (pegs : start.length = 3) (goalPegs : goal.length = 3) :
    Shortest start goal moves ↔ Solves start goal moves ∧ moves.length = distance n start goal := by
  obtain ⟨best, ⟨solves, least⟩, length⟩ := distanceIsExact n start goal hstart hgoal pegs goalPegs
  grind [Shortest]

theorem shortest_cons {n : Nat} {start goal : Board} {move : Move} {moves : List Move}
    (hstart : Legal n start) (hgoal : Legal n goal) (pegs : start.length = 3)
    (goalPegs : goal.length = 3) :
    Shortest start goal (move :: moves) ↔ ∃ next, play .classic start move = .ok next ∧
      distance n next goal < distance n start goal ∧ Shortest next goal moves := by
  rw [shortest_iff hstart hgoal pegs goalPegs, Solves, playAll_cons, ← exists_and_right]
  refine exists_congr fun next => ?_
  by_cases played : play .classic start move = .ok next
  case neg => simp [played]
  obtain ⟨hnext, nextPegs⟩ := movesKeepBoardsLegal _ _ _ _ _ hstart played
  rw [shortest_iff hnext hgoal (by omega) goalPegs]
  obtain ⟨onward, ⟨solves, least⟩, length⟩ := distanceIsExact n next goal hnext hgoal (by omega) ‹_›
  obtain ⟨best, ⟨-, bound⟩, bestLength⟩ := distanceIsExact n start goal hstart hgoal pegs goalPegs
  have := bound (move :: onward) (playAll_cons.mpr ⟨next, played, solves⟩)
  have := least moves
  grind [Solves]

theorem firstWastedMoveIsExact : Statement.FirstWastedMoveIsExact := by
  intro n start goal moves made hstart hgoal pegs goalPegs inside
  induction made generalizing start moves with
  | zero =>
    obtain ⟨best, shortest, -⟩ := distanceIsExact n start goal hstart hgoal pegs goalPegs
    simpa using ⟨best, shortest⟩
  | succ made ih =>
    obtain _ | ⟨move, moves⟩ := moves
    · simp at inside
    simp only [List.take_succ_cons, List.cons_append, shortest_cons hstart hgoal pegs goalPegs,
      onCourse]
    cases played : play .classic start move with
    | error => simp
    | ok next =>
      obtain ⟨hnext, nextPegs⟩ := movesKeepBoardsLegal _ _ _ _ _ hstart played
      have onward := ih next moves hnext (by omega) (by simpa using inside)
      by_cases nearer : distance n next goal < distance n start goal <;> simp [nearer, onward]

end Hanoi
