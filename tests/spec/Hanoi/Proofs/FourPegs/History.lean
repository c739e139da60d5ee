import Hanoi.Proofs.FourPegs.Sums
import Hanoi.Proofs.Walk

/-! A walk on four pegs as a function of time, so that a proof can speak of its moments. -/

namespace Hanoi.FourPegs

/-- Where each disk is at each time. Between two times one disk moves, or none does. -/
structure History where
  peg : (time disk : Nat) → Fin 4
  mover : (time : Nat) → Nat
  only : ∀ t k, peg t k ≠ peg (t + 1) k → mover t = k
  free : ∀ t k, peg t k ≠ peg (t + 1) k → ∀ j < k, peg t j ≠ peg t k ∧ peg t j ≠ peg (t + 1) k

theorem four_pegs : ∀ {a b c d : Fin 4}, [a, b, c, d].Nodup →
    ∀ x, x = a ∨ x = b ∨ x = c ∨ x = d := by decide

theorem last_peg : ∀ {a b c : Fin 4}, a ≠ b → a ≠ c → b ≠ c → ∃ d, [a, b, c, d].Nodup := by decide

theorem first_change (holds : Nat → Prop) {s t : Nat} (le : s ≤ t) (start : holds s)
    (stop : ¬holds t) : ∃ i, s ≤ i ∧ i < t ∧ ¬holds (i + 1) ∧ ∀ j, s ≤ j → j ≤ i → holds j := by
  induction t using Nat.strongRecOn with
  | ind t ih =>
    by_cases earlier : ∃ j, s ≤ j ∧ j < t ∧ ¬holds j
    · obtain ⟨j, sj, jt, fails⟩ := earlier
      obtain ⟨i, _⟩ := ih j jt sj fails
      exact ⟨i, by grind⟩
    · exact ⟨t - 1, by grind⟩

theorem exists_greatest (holds : Nat → Prop) {k n : Nat} (lt : k < n) (some : holds k) :
    ∃ i, k ≤ i ∧ i < n ∧ holds i ∧ ∀ j, i < j → j < n → ¬holds j := by
  induction n with
  | zero => omega
  | succ n ih =>
    by_cases last : holds n
    · exact ⟨n, by grind⟩
    · obtain ⟨i, _⟩ := ih (by grind)
      exact ⟨i, by grind⟩

namespace History

variable (H : History) {A B C : Nat → Prop} {a : Fin 4} {i k s t : Nat}

/-- When a disk moves, the smaller ones are on neither of its pegs, before or after. -/
theorem aside (moves : H.peg t k ≠ H.peg (t + 1) k) (j : Nat) (smaller : j < k) :
    H.peg (t + 1) j = H.peg t j ∧ H.peg t j ≠ H.peg t k ∧ H.peg t j ≠ H.peg (t + 1) k := by
  have := H.only t k moves
  have := H.only t j
  have := H.free t k moves j smaller
  grind

/-- A disk first leaves a peg no later than it last arrives on another. -/
theorem leaves_and_arrives {b : Fin 4} (le : s ≤ t) (start : H.peg s k = a) (stop : H.peg t k = b)
    (ne : a ≠ b) : ∃ first last, s ≤ first ∧ first ≤ last ∧ last < t ∧
      (∀ i, s ≤ i → i ≤ first → H.peg i k = a) ∧ H.peg (first + 1) k ≠ a ∧
      H.peg last k ≠ b ∧ ∀ i, last < i → i ≤ t → H.peg i k = b := by
  obtain ⟨first, _, _, _, before⟩ := first_change (H.peg · k = a) le start (by grind)
  obtain ⟨last, _⟩ :=
    exists_greatest (H.peg · k ≠ b) (k := first) (n := t + 1) (by omega) (by grind)
  exact ⟨first, last, by grind⟩

/-- How many moves the disks of a set make between the times `s` and `t`. -/
noncomputable def cost (disks : Nat → Prop) (s t : Nat) : Nat :=
  size (fun i => s ≤ i ∧ disks (H.mover i)) t

theorem cost_split (A : Nat → Prop) (s i t : Nat) (order : s ≤ i ∧ i ≤ t := by omega) :
    H.cost A s t = H.cost A s i + H.cost A i t := by
  rw [cost.eq_1 H A s i, ← size_below _ order.2]
  exact Nat.le_antisymm (size_le_add t (by grind)) (size_add_le t (by grind))

theorem cost_add_le (A B C : Nat → Prop) (s t : Nat)
    (apart : ∀ k, (A k ∨ B k → C k) ∧ ¬(A k ∧ B k) := by grind) :
    H.cost A s t + H.cost B s t ≤ H.cost C s t :=
  size_add_le t fun i _ => by have := apart (H.mover i); grind

theorem cost_mono (A B : Nat → Prop) (s t : Nat) (subset : ∀ k, A k → B k := by grind) :
    H.cost A s t ≤ H.cost B s t :=
  size_mono t fun _ _ h => ⟨h.1, subset _ h.2⟩

theorem cost_pos (le : s ≤ t) (moves : H.peg s k ≠ H.peg t k) : 1 ≤ H.cost (· = k) s t := by
  obtain ⟨i, _, _, _, _⟩ := first_change (H.peg · k = H.peg s k) le rfl moves.symm
  have := H.only i k (by grind)
  have : size (fun j => i ≤ j ∧ j < i + 1) t ≤ H.cost (· = k) s t := size_mono t (by grind)
  have := size_interval i (i + 1) t
  omega

theorem cost_le (A : Nat → Prop) (t : Nat) : H.cost A 0 t ≤ t := by
  have : H.cost A 0 t ≤ size (fun j => 0 ≤ j ∧ j < t) t := size_mono t (by grind)
  have := size_interval 0 t t
  omega

theorem cost_empty (A : Nat → Prop) (le : t ≤ s) : H.cost A s t = 0 := by
  have : H.cost A s t ≤ size (fun j => s ≤ j ∧ j < t) t := size_mono t (by grind)
  have := size_interval s t t
  omega

/-- The history backwards from the time `last`. -/
def reverse (last : Nat) : History where
  peg t := H.peg (last - t)
  mover t := H.mover (last - (t + 1))
  only t k moves := H.only _ k (by grind)
  free t k moves j smaller := by
    have before : last - t = last - (t + 1) + 1 := by grind
    rw [before] at moves ⊢
    have := H.aside moves.symm j smaller
    grind

theorem cost_reverse (A : Nat → Prop) (le : i ≤ t) :
    (H.reverse t).cost A 0 i = H.cost A (t - i) t := by
  induction i with
  | zero => simp [cost_empty]
  | succ i ih =>
    have earlier := ih (by omega)
    have none := H.cost_empty A (Nat.le_refl (t - (i + 1)))
    rw [H.cost_split A (t - (i + 1)) (t - i) t, ← earlier, show t - i = t - (i + 1) + 1 by omega]
    simp only [cost, size, reverse] at none ⊢
    rw [none]
    by_cases h : A (H.mover (t - (i + 1))) <;> simp [h, Nat.add_comm]

end History

/-- The peg of a disk, counted from 0, in a placement. -/
def pegOf : (placed : List Nat) → (disk : Nat) → Fin 4
  | [], _ => 0
  | largest :: rest, k => if k = rest.length then Fin.ofNat 4 largest else pegOf rest k

variable {a b k n : Nat} {p q : List Nat} {moves : List Move}

theorem ofNat_ne (ha : a < 4) (hb : b < 4) (ne : a ≠ b) : Fin.ofNat 4 a ≠ Fin.ofNat 4 b := by
  simp [Fin.ext_iff]; omega

theorem pegOf_tower (lt : k < n) : pegOf (List.replicate n a) k = Fin.ofNat 4 a := by
  induction n <;> grind [pegOf]

theorem pegOf_ne (hp : Within 4 p) (ha : a < 4) (absent : a ∉ p) (lt : k < p.length) :
    pegOf p k ≠ Fin.ofNat 4 a := by
  induction p with
  | nil => simp at lt
  | cons peg p ih =>
    rw [pegOf]
    split
    · exact ofNat_ne (hp peg (by simp)) ha (by grind)
    · exact ih (by grind [Within]) (by grind) (by grind)

theorem pegOf_step (step : Step a b p q) (hp : Within 4 p) (ha : a < 4) (hb : b < 4) :
    ∃ disk < p.length, (∀ k, pegOf p k ≠ pegOf q k → disk = k) ∧
      ∀ j < disk, pegOf p j ≠ pegOf p disk ∧ pegOf p j ≠ pegOf q disk := by
  induction step with
  | @largest rest na nb =>
    have inside : Within 4 rest := by grind [Within]
    refine ⟨rest.length, by simp, by grind [pegOf], fun j lt => ?_⟩
    simp only [pegOf, if_true, if_neg (Nat.ne_of_lt lt)]
    exact ⟨pegOf_ne inside ha na lt, pegOf_ne inside hb nb lt⟩
  | smaller step ih =>
    obtain ⟨disk, _, _, _⟩ := ih (by grind [Within])
    exact ⟨disk, by grind, by grind [pegOf, step.length], by grind [pegOf, step.length]⟩

theorem exists_history (walk : Walk (· < 4) p moves q) (hp : Within 4 p) :
    ∃ H : History, H.peg 0 = pegOf p ∧ H.peg moves.length = pegOf q := by
  induction walk with
  | @nil p => exact ⟨⟨fun _ => pegOf p, fun _ => 0, by simp, by simp⟩, rfl, rfl⟩
  | @cons _ _ p _ _ _ ha hb _ step _ ih =>
    obtain ⟨H, start, stop⟩ := ih (step.within hb hp)
    obtain ⟨disk, -, only, free⟩ := pegOf_step step hp ha hb
    refine ⟨⟨fun | 0 => pegOf p | t + 1 => H.peg t, fun | 0 => disk | t + 1 => H.mover t, ?_, ?_⟩,
      rfl, stop⟩
    · rintro (_ | t)
      · simpa only [start] using only
      · exact H.only t
    · rintro (_ | t)
      · simp only [start]
        exact fun k moves => only k moves ▸ free
      · exact H.free t

end Hanoi.FourPegs
