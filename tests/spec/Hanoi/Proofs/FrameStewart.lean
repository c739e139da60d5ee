import Hanoi.Proofs.Count
import Hanoi.Proofs.Walk

/-! The construction is legal, reaches the goal, and has the count's length. -/

namespace Hanoi
open List (replicate)

theorem split_spec (s : Nat) {n : Nat} (h : n ≠ 0) :
    split (s + 1) n ≤ n ∧ (s = 0 → split (s + 1) n ≤ 1) ∧
    count (s + 1) n = splitCount (s + 1) n (split (s + 1) n) := by
  by_cases hs : s = 0
  · obtain ⟨n, rfl⟩ := Nat.exists_eq_succ_of_ne_zero h
    have := Nat.two_pow_pos n
    simp [split, hs, splitCount, count_three_pegs, show count 0 1 = 1 by decide]
    omega
  obtain ⟨r, hr, hle, best⟩ := (countIsTheRecurrence.2.2 (s + 1) n (by omega) (by omega)).2
  rw [split, if_neg (by omega)]
  cases found : (List.range n).find? fun more => count (s + 1) n = splitCount (s + 1) n (more + 1)
  · have := List.find?_eq_none.mp found (r - 1) (by simp; omega)
    simp [Nat.sub_add_cancel hr, best] at this
  · have inside := List.mem_of_find?_eq_some found
    exact ⟨List.mem_range.mp inside, by simp [hs], by simpa using List.find?_some found⟩

theorem frameStewart_walks (n source target : Nat) (spares : List Nat)
    (apart : (source :: target :: spares).Nodup) (fits : spares = [] → n ≤ 1) :
    Walk (· ∈ source :: target :: spares) (replicate n source)
      (frameStewart n source target spares) (replicate n target) ∧
    (frameStewart n source target spares).length = count spares.length n := by
  fun_induction frameStewart n source target spares with
  | case1 => exact ⟨.nil, rfl⟩
  | case2 n source target h =>
    obtain rfl : n = 1 := by grind
    exact ⟨.cons (by simp) (by simp) (by grind) (.largest (by simp) (by simp)) .nil, rfl⟩
  | case3 n source target h park others carried parking carrying restacking =>
    obtain ⟨hle, hone, hcount⟩ := split_spec others.length h
    have parking := parking (by grind) (by simp)
    have carrying := carrying (by grind) fun none => hone (by simp [none])
    have restacking := restacking (by grind) (by simp)
    refine ⟨?_, ?_⟩
    · have parts : ∀ peg : Nat,
          replicate n peg = replicate carried peg ++ replicate (n - carried) peg := fun peg => by
        rw [List.replicate_append_replicate, Nat.add_sub_cancel' hle]
      rw [parts source, parts target]
      exact ((parking.1.above _).mono (by grind)).append
        ((carrying.1.beside _ (by grind)).mono (by grind))
        |>.append ((restacking.1.above _).mono (by grind))
    · simp [parking.2, carrying.2, restacking.2]
      simp [hcount, splitCount, carried]
      omega

theorem frameStewartSolves : Statement.FrameStewartSolves := by
  intro n pegs source target spares three all
  have length : spares.length = pegs - 2 := by have := all.length_eq; simp at this; omega
  obtain ⟨walk, moves⟩ := frameStewart_walks n source target spares
    (all.nodup_iff.mpr List.nodup_range) (by grind)
  simp only [← boardOf_tower]
  exact ⟨(walk.mono fun peg h => List.mem_range.mp (all.subset h)).solves, length ▸ moves⟩

end Hanoi
