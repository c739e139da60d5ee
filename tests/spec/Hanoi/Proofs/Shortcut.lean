import Hanoi.Proofs.Legal

/-! Larger disks are never in the way of smaller ones. -/

namespace Hanoi

theorem stack_alike {m peg : Nat} {board other : Board} {stack : List Nat}
    (alike : small m board = small m other) (h : board[peg]? = some stack) :
    ∃ twin, other[peg]? = some twin ∧ twin.filter (· ≤ m) = stack.filter (· ≤ m) := by
  simpa [small, h] using (congrArg (·[peg]?) alike).symm

theorem top_alike {m disk : Nat} {twin rest : List Nat} (sorted : twin.Pairwise (· < ·))
    (h : twin.filter (· ≤ m) = disk :: rest) :
    ∃ under, twin = disk :: under ∧ under.filter (· ≤ m) = rest := by
  cases twin with
  | nil => simp at h
  | cons top under =>
    have : disk ∈ (top :: under).filter (· ≤ m) := by simp only [h, List.mem_cons_self]
    have : top ≤ m := by have := (List.pairwise_cons.mp sorted).1; grind
    simp_all

theorem set_same {α : Type} {list : List α} {i : Nat} {x : α} (h : list[i]? = some x) :
    list.set i x = list := by
  apply List.ext_getElem?
  grind

theorem small_move {rules : Rules} {m n disk : Nat} {board other next : Board} {move : Move}
    {under : List Nat} (legal : Legal n other) (alike : small m board = small m other)
    (top : board[move.source]? = some (disk :: under)) (isSmall : disk ≤ m)
    (h : play rules board move = .ok next) :
    ∃ rest otherNext, other[move.source]? = some (disk :: rest) ∧
      play rules other move = .ok otherNext ∧
      small m next = small m otherNext ∧ large m otherNext = large m other := by
  obtain ⟨d, r, target, hs, ht, hne, hroute, hdisk, hfits, rfl⟩ := play_ok.mp h
  obtain ⟨rfl, rfl⟩ : disk = d ∧ under = r := by simpa [top] using hs
  obtain ⟨source, os, sameSource⟩ := stack_alike alike hs
  obtain ⟨twin, ot, sameTarget⟩ := stack_alike alike ht
  obtain ⟨rest, rfl, sameRest⟩ := top_alike (m := m) (disk := disk) (rest := under.filter (· ≤ m))
    (legal.1 _ (List.mem_of_getElem? os)) (by simpa [isSmall] using sameSource)
  have pegs : board.length = other.length := by simpa [small] using congrArg List.length alike
  have fits : ∀ d ∈ twin, disk < d := fun d hd => by
    have : d ∈ twin.filter (· ≤ m) ↔ d ∈ target.filter (· ≤ m) := by rw [sameTarget]
    grind
  refine ⟨rest, _, os, play_ok.mpr ⟨_, _, _, os, ot, hne, pegs ▸ hroute, hdisk, fits, rfl⟩, ?_, ?_⟩
  · unfold small at alike ⊢
    simp [List.map_set, alike, sameRest, sameTarget, isSmall]
  · have notLarge : ¬ m < disk := by omega
    simp only [large, List.map_set]
    rw [set_same (i := move.source) (by simp [os, notLarge]), set_same (by simp [ot, notLarge])]

theorem onlySmallDisksMatter : Statement.OnlySmallDisksMatter := by
  intro rules m moves
  induction moves with
  | nil =>
    rintro n board _ otherN other - - alike ⟨⟩
    exact ⟨other, rfl, alike.symm, rfl⟩
  | cons move moves ih =>
    rintro n board last otherN other legal otherLegal alike
      ⟨⟨disk, under, top, isSmall⟩, next, played, plays⟩
    obtain ⟨rest, otherNext, otherTop, otherPlayed, alike, stay⟩ :=
      small_move otherLegal alike top isSmall played
    obtain ⟨otherLast, otherPlays, alike, stayOn⟩ := ih n next last otherN otherNext
      (movesKeepBoardsLegal _ _ _ _ _ legal played).1
      (movesKeepBoardsLegal _ _ _ _ _ otherLegal otherPlayed).1 alike plays
    exact ⟨otherLast, ⟨⟨disk, rest, otherTop, isSmall⟩, otherNext, otherPlayed, otherPlays⟩,
      alike, stayOn.trans stay⟩

end Hanoi
