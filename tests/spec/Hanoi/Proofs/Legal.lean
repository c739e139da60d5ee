import Hanoi.Statements

/-! What a legal move is, and what it keeps. -/

namespace Hanoi

variable {rules : Rules} {n : Nat} {board next : Board} {move : Move}

theorem play_ok : play rules board move = .ok next ↔
    ∃ disk rest target, board[move.source]? = some (disk :: rest) ∧
      board[move.target]? = some target ∧ move.source ≠ move.target ∧
      rules.allows board.length move.source move.target ∧ move.disk.any (· ≠ disk) = false ∧
      (∀ under ∈ target, disk < under) ∧
      next = (board.set move.source rest).set move.target (disk :: target) := by
  constructor
  · intro h
    unfold play at h
    repeat' split at h
    all_goals try contradiction
    exact ⟨_, _, _, ‹_›, ‹_›, ‹_›, by simp_all, by simp_all, by simp_all, by simp_all⟩
  · rintro ⟨disk, rest, target, hs, ht, hne, hroute, hdisk, hfits, rfl⟩
    have : target.all (disk < ·) := by simpa using hfits
    simp only [play, hs, ht, hne, hroute, hdisk, this]
    simp

theorem playAll_cons {moves : List Move} {last : Board} :
    playAll rules board (move :: moves) = .ok last ↔
    ∃ next, play rules board move = .ok next ∧ playAll rules next moves = .ok last := by
  cases h : play rules board move <;> simp [playAll, h]

theorem count_set (disk : Nat) {peg : Nat} {old : List Nat} (new : List Nat)
    (h : board[peg]? = some old) :
    (board.set peg new).flatten.count disk + old.count disk =
      board.flatten.count disk + new.count disk := by
  induction board generalizing peg with
  | nil => simp at h
  | cons stack others ih =>
    cases peg with
    | zero => simp at h; simp [h]; omega
    | succ peg => have := ih (peg := peg) (by simpa using h); simp; omega

theorem movesKeepBoardsLegal : Statement.MovesKeepBoardsLegal := by
  intro rules n board move next ⟨sorted, whole⟩ h
  obtain ⟨disk, rest, target, hs, ht, hne, -, -, hfits, rfl⟩ := play_ok.mp h
  refine ⟨⟨?_, .trans ?_ whole⟩, by simp⟩
  · intro stack h
    obtain h | rfl := List.mem_or_eq_of_mem_set h
    · obtain h | rfl := List.mem_or_eq_of_mem_set h
      · exact sorted _ h
      · exact (sorted _ (List.mem_of_getElem? hs)).tail
    · exact .cons hfits (sorted _ (List.mem_of_getElem? ht))
  · refine List.perm_iff_count.mpr fun other => ?_
    have taken := count_set other rest hs
    have put := count_set (board := board.set move.source rest) (peg := move.target)
      (old := target) other (disk :: target) (by grind)
    simp only [List.count_cons] at taken put
    omega

theorem Legal.mem (legal : Legal n board) {disk : Nat} :
    (∃ stack ∈ board, disk ∈ stack) ↔ 1 ≤ disk ∧ disk ≤ n := by
  rw [← List.mem_flatten, legal.2.mem_iff, List.mem_range'_1]
  omega

theorem Legal.apart (legal : Legal n board) :
    board.Pairwise fun a b => ∀ x ∈ a, ∀ y ∈ b, x ≠ y :=
  (List.pairwise_flatten.mp (legal.2.nodup_iff.mpr List.nodup_range')).2

theorem Legal.one_peg (legal : Legal n board) {a b disk : Nat} {s t : List Nat}
    (ha : board[a]? = some s) (hb : board[b]? = some t) (hs : disk ∈ s) (ht : disk ∈ t) :
    a = b := by
  obtain ⟨la, rfl⟩ := List.getElem?_eq_some_iff.mp ha
  obtain ⟨lb, rfl⟩ := List.getElem?_eq_some_iff.mp hb
  have apart := List.pairwise_iff_getElem.mp legal.apart
  have := fun h => apart a b la lb h disk hs disk ht
  have := fun h => apart b a lb la h disk ht disk hs
  omega

theorem flatten_tower (n pegs peg : Nat) :
    (tower n pegs peg).flatten = if peg < pegs then List.range' 1 n else [] := by
  unfold tower
  induction pegs with
  | zero => simp
  | succ pegs ih =>
    rw [List.range_succ, List.map_append, List.flatten_append, ih]
    grind

theorem towersAreLegal : Statement.TowersAreLegal := by
  intro n pegs peg h
  refine ⟨fun stack hstack => ?_, by simp [flatten_tower, h]⟩
  obtain ⟨other, -, rfl⟩ := List.mem_map.mp hstack
  split
  · exact List.pairwise_lt_range'
  · simp

end Hanoi
