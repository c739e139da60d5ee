import Hanoi.Proofs.FourPegs.History

/-! Disks that keep off one of the four pegs need as many moves as on three pegs. -/

namespace Hanoi.FourPegs.History

/-- When a disk moves without the unused peg, the smaller ones that keep off it stand together. -/
theorem on_third_peg (H : History) {k t : Nat} {unused : Fin 4}
    (moves : H.peg t k ≠ H.peg (t + 1) k) (source : H.peg t k ≠ unused)
    (target : H.peg (t + 1) k ≠ unused) : ∃ c, (c ≠ H.peg t k ∧ c ≠ H.peg (t + 1) k) ∧
      ∀ j < k, H.peg t j ≠ unused → H.peg t j = c := by
  obtain ⟨c, pegs⟩ := last_peg moves source target
  refine ⟨c, by grind, fun j lt off => ?_⟩
  have := H.free t k moves j lt
  simpa [this, off] using four_pegs pegs (H.peg t j)

theorem cost_of_unused_peg (H : History) (E : Nat → Prop) (n s t : Nat) (a b unused : Fin 4)
    (le : s ≤ t) (ne : a ≠ b) (ends : ∀ k < n, E k → H.peg s k = a ∧ H.peg t k = b)
    (avoids : ∀ k < n, E k → ∀ i, s ≤ i → i ≤ t → H.peg i k ≠ unused) :
    2 ^ size E n ≤ H.cost (fun k => E k ∧ k < n) s t + 1 := by
  induction n generalizing s t a b with
  | zero => simp [size]
  | succ n ih =>
    by_cases member : E n
    case neg =>
      have := ih s t a b le ne (by grind) (by grind)
      have := H.cost_mono (fun k => E k ∧ k < n) (fun k => E k ∧ k < n + 1) s t
      rw [size, if_neg member, Nat.add_zero]
      omega
    obtain ⟨start, stop⟩ := ends n (by omega) member
    obtain ⟨first, last, _, _, _, before, left, away, after⟩ :=
      H.leaves_and_arrives le start stop ne
    have off := avoids n (by omega) member
    have parking : 2 ^ size E n ≤ H.cost (fun k => E k ∧ k < n) s first + 1 := by
      obtain ⟨c, other, third⟩ := H.on_third_peg (t := first) (k := n) (by grind)
        (off _ (by omega) (by omega)) (off _ (by omega) (by omega))
      exact ih s first a c (by omega) (by grind)
        (fun k lt member => ⟨(ends k (by omega) member).1,
          third k lt (avoids k (by omega) member _ (by omega) (by omega))⟩)
        (fun k _ member i _ _ => avoids k (by omega) member i (by omega) (by omega))
    have restacking : 2 ^ size E n ≤ H.cost (fun k => E k ∧ k < n) last t + 1 := by
      obtain ⟨c, other, third⟩ := H.on_third_peg (t := last) (k := n) (by grind)
        (off _ (by omega) (by omega)) (off _ (by omega) (by omega))
      exact ih last t c b (by omega) (by grind)
        (fun k lt member => ⟨third k lt (avoids k (by omega) member _ (by omega) (by omega)),
          (ends k (by omega) member).2⟩)
        (fun k _ member i _ _ => avoids k (by omega) member i (by omega) (by omega))
    have := H.cost_pos (k := n) le (by grind)
    have := H.cost_split (fun k => E k ∧ k < n) s first t
    have := H.cost_split (fun k => E k ∧ k < n) first last t
    have := H.cost_add_le (fun k => E k ∧ k < n) (· = n) (fun k => E k ∧ k < n + 1) s t
    rw [size, if_pos member]
    omega

end Hanoi.FourPegs.History
