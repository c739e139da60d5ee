import Hanoi.Proofs.FourPegs.History
import Hanoi.Proofs.FourPegs.Potential

/-! The claim that is proved by induction on the disks, and the ways in which it is used. -/

namespace Hanoi.FourPegs

/-- At time `t`, none of the `n` smallest disks is on the peg `a`, nor on some second peg. -/
def History.Clear (H : History) (t n : Nat) (a : Fin 4) : Prop :=
  ∃ b, b ≠ a ∧ ∀ k < n, H.peg t k ≠ a ∧ H.peg t k ≠ b

/-- To clear a peg and one more takes at least Ψ of the disks that start on the first. -/
def Bound (tiers n : Nat) : Prop :=
  ∀ (H : History) s t a, s ≤ t → H.Clear t n a →
    psi tiers (H.peg s · = a) n ≤ H.cost (· < n) s t

variable {H : History} {a b : Fin 4} {i k m n s t tiers : Nat}

theorem History.Clear.mono (clear : H.Clear t n a) (le : m ≤ n) : H.Clear t m a :=
  clear.imp fun _ h => ⟨h.1, fun k _ => h.2 k (by omega)⟩

theorem History.clear_source (source : H.peg t k = a) (leaves : H.peg (t + 1) k ≠ a) :
    H.Clear t k a :=
  ⟨_, leaves, source ▸ H.free t k (source ▸ leaves.symm)⟩

theorem History.clear_target (away : H.peg t k ≠ a) (target : H.peg (t + 1) k = a) :
    H.Clear t k a :=
  ⟨_, away, fun j lt => (target ▸ H.free t k (target ▸ away) j lt).symm⟩

theorem Bound.backwards (bound : Bound tiers n) (le : s ≤ t) (clear : H.Clear s n a) :
    psi tiers (H.peg t · = a) n ≤ H.cost (· < n) s t := by
  have := bound (H.reverse t) 0 (t - s) a (by omega)
    (by simpa only [History.Clear, History.reverse, Nat.sub_sub_self le] using clear)
  rwa [H.cost_reverse _ (by omega), Nat.sub_sub_self le] at this

/-- The disks are shared between two pegs at time `i`. One was clear before, and one is later. -/
theorem Bound.through (bound : Bound tiers n) (order : s ≤ i ∧ i ≤ t) (before : H.Clear s n a)
    (after : H.Clear t n b) (between : ∀ k < n, H.peg i k = a ∨ H.peg i k = b) :
    shared tiers n ≤ H.cost (· < n) s t := by
  have := bound.backwards order.1 before
  have := bound H i t b order.2 after
  have := H.cost_split (· < n) s i t order
  have := shared_le_psi (A := (H.peg i · = a)) (B := (H.peg i · = b)) (disks := n)
    (C := fun k => 0 ≤ k ∧ k < n) tiers (Nat.le_refl n) (by rw [size_interval]; omega) (by grind)
  omega

end Hanoi.FourPegs
