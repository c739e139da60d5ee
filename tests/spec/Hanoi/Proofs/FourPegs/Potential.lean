import Hanoi.Proofs.Count
import Hanoi.Proofs.FourPegs.Sums

/-!
Bousch's function Ψ of a set of disks, and its inequalities. Disks count from 0 here.

He defines Ψ(E) as the largest value, over L, of (1 − L)·2^L − 1 + Σ 2^min(∇e, L), where e runs
over E and ∇e is the tier of e. Going from L = j − 1 to L = j adds 2^(j−1) times (the disks of E in
tier j or higher, less j). That factor only falls, so the largest value is the sum of the positive
steps. This sum is the definition here, and most inequalities then hold term by term.
-/

namespace Hanoi.FourPegs

/-- The first disk of a tier. Tier `j` has `j + 1` disks. -/
def triangle : Nat → Nat
  | 0 => 0
  | j + 1 => triangle j + j + 1

variable {A B C E : Nat → Prop} {i j m n tiers : Nat}

theorem triangle_mono (le : i ≤ j) : triangle i ≤ triangle j := by
  induction le with
  | refl => omega
  | step _ ih => rw [triangle]; omega

theorem le_triangle (j : Nat) : j ≤ triangle j := by
  cases j <;> simp [triangle]

theorem exists_tier (disk : Nat) : ∃ j, triangle j ≤ disk ∧ disk < triangle (j + 1) := by
  induction disk with
  | zero => exact ⟨0, by decide⟩
  | succ disk ih =>
    obtain ⟨j, _, _⟩ := ih
    by_cases disk + 1 < triangle (j + 1)
    · exact ⟨j, by omega⟩
    · exact ⟨j + 1, by rw [triangle.eq_2 (j + 1)]; omega⟩

/-- How many disks of `E` below `n` are in tier `j` or higher. -/
noncomputable def fromTier (E : Nat → Prop) (n j : Nat) : Nat :=
  size (fun k => E k ∧ triangle j ≤ k) n

/-- Ψ of the disks of `E` below `n`, if `n ≤ tiers`. -/
noncomputable def psi (tiers : Nat) (E : Nat → Prop) (n : Nat) : Nat :=
  weigh (fun j => fromTier E n j - j) tiers

/-- The least that Ψ can add up to, for two sets that have `n` disks between them. -/
def shared (tiers n : Nat) : Nat := weigh (fun j => n - (triangle j + 2 * j)) tiers

theorem psi_lt (tiers : Nat) (E : Nat → Prop) (n : Nat) : psi tiers E n < 2 ^ size E n :=
  Nat.lt_of_le_of_lt (weigh_mono tiers fun j => Nat.sub_le_sub_right (size_mono n (by grind)) j)
    (weigh_countdown ..)

theorem psi_succ_of_absent (absent : ¬E n) : psi tiers E (n + 1) = psi tiers E n := by
  simp [psi, fromTier, size, absent]

/-- What the largest disk adds, if few disks are in high tiers. -/
theorem psi_succ_le (tiers : Nat) (few : fromTier E (n + 1) (i + 1) ≤ i + 1) :
    psi tiers E (n + 1) ≤ psi tiers E n + 2 ^ i := by
  refine Nat.le_trans (weigh_le_add tiers fun j => ?_) (Nat.add_le_add_left (weigh_ones i tiers) _)
  split
  · simp only [fromTier, size]; split <;> omega
  · have := triangle_mono (show i + 1 ≤ j by omega)
    have : fromTier E (n + 1) j ≤ fromTier E (n + 1) (i + 1) := size_mono _ (by grind)
    omega

theorem shared_le_psi (tiers : Nat) {disks : Nat} (le : m ≤ n) (enough : disks ≤ size C n)
    (cover : ∀ k < n, C k → A k ∧ k < m ∨ B k) :
    shared tiers disks ≤ psi tiers A m + psi tiers B n := by
  refine weigh_le_add tiers fun j => ?_
  have : size C n ≤ size (fun k => 0 ≤ k ∧ k < triangle j) n + fromTier C n j :=
    size_le_add n (by grind)
  have : fromTier C n j ≤ fromTier A m j + fromTier B n j := by
    rw [fromTier.eq_1 A, ← size_below _ le]
    exact size_le_add n (by grind)
  have := size_interval 0 (triangle j) n
  omega

theorem shared_ge (high : triangle j ≤ n) (le : j ≤ tiers) : 2 ^ j ≤ shared tiers n + 1 := by
  let f := fun j => n - (triangle j + 2 * j)
  by_cases low : j ≤ 2
  · have : n ≤ shared tiers n := weigh_grows f (Nat.zero_le tiers)
    obtain rfl | rfl | rfl : j = 0 ∨ j = 1 ∨ j = 2 := by omega
    all_goals simp only [triangle] at high; omega
  obtain ⟨i, rfl⟩ : ∃ i, j = i + 3 := ⟨j - 3, by omega⟩
  simp only [triangle] at high
  have : weigh f i + 2 ^ i * f (i + 1) ≤ shared tiers n := weigh_grows f (m := i + 1) (by omega)
  have : 2 ^ i * 5 ≤ weigh f i := weigh_ge i fun j le => by have := triangle_mono le; grind
  have : 2 ^ i * 3 ≤ 2 ^ i * f (i + 1) := Nat.mul_le_mul_left _ (by simp only [f, triangle]; omega)
  rw [Nat.pow_add]
  omega

/-- Ψ of a whole tower. -/
def whole (tiers n : Nat) : Nat := weigh (fun j => n - (triangle j + j)) tiers

theorem psi_whole (all : ∀ k < n, E k) : psi tiers E n = whole tiers n := by
  refine congrArg (weigh · tiers) (funext fun j => ?_)
  rw [fromTier, size_congr (B := fun k => triangle j ≤ k ∧ k < n) n (by grind), size_interval]
  omega

theorem whole_succ (tiers n : Nat) : whole (tiers + 1) (n + 2) = 2 * shared tiers n + 2 := by
  have shift := weigh_shift (fun j => n + 2 - (triangle j + j)) tiers
  have same : ∀ j, n + 2 - (triangle (j + 1) + (j + 1)) = n - (triangle j + 2 * j) := by
    grind [triangle]
  simp only [same] at shift
  simp only [whole, shared, triangle] at shift ⊢
  omega

theorem shared_le_whole (tiers n more : Nat) :
    shared tiers (n + more) < whole tiers n + 2 ^ more :=
  Nat.lt_of_le_of_lt (weigh_le_add tiers (by omega))
    (Nat.add_lt_add_left (weigh_countdown more tiers) _)

/-- What the disks from `m` on add, if they are few: no more than they add to a whole tower. -/
theorem psi_le_whole (tiers : Nat) (le : m ≤ n) (high : triangle i ≤ m)
    (few : size (fun k => E k ∧ m < k) n ≤ i) :
    psi tiers E n + whole tiers m ≤ psi tiers E m + whole tiers (m + i + 1) := by
  simp only [psi, whole, ← weigh_add]
  refine weigh_mono tiers fun j => ?_
  have : fromTier E n j ≤ fromTier E m j + size (fun k => E k ∧ m ≤ k) n := by
    rw [fromTier.eq_1 E m, ← size_below _ le]
    exact size_le_add n (by grind)
  have : size (fun k => E k ∧ m ≤ k) n ≤
      size (fun k => m ≤ k ∧ k < m + 1) n + size (fun k => E k ∧ m < k) n :=
    size_le_add n (by grind)
  have : fromTier E m j ≤ size (fun k => triangle j ≤ k ∧ k < m) m := size_mono m (by grind)
  have := size_interval m (m + 1) n
  have := size_interval (triangle j) m m
  have := @triangle_mono j i
  omega

theorem psi_le_shared (tiers : Nat) (le : m ≤ n) (high : triangle (i + 1) ≤ m)
    (few : size (fun k => E k ∧ m < k) n ≤ i + 1) :
    psi tiers E n ≤ psi tiers E m + shared tiers (m + i) + 2 ^ i + 1 := by
  have added := psi_le_whole tiers le high few
  rw [show m + (i + 1) + 1 = m + i + 2 by omega] at added
  have : whole tiers (m + i + 2) ≤ whole (tiers + 1) (m + i + 2) := weigh_grows _ (by omega)
  have := whole_succ tiers (m + i)
  have := shared_le_whole tiers m i
  omega

theorem room_triangle (j : Nat) : room 2 j = triangle (j + 1) := by
  induction j with
  | zero => rfl
  | succ j ih => rw [room_succ, ih, room_eq, pascal_one, triangle.eq_2 (j + 1)]; omega

theorem count_four_pegs (n : Nat) : count 2 (n + 1) = 2 * whole n n + 1 := by
  suffices ∀ t, upTo 2 (n + 1) (t + 1) = 2 * whole t n + 1 by rw [count_upTo, this]
  intro t
  induction t with
  | zero => simp [upTo, whole, weigh, room_zero, triangle]; omega
  | succ t ih =>
    have : n + 1 - room 2 (t + 1) = n - (triangle (t + 1) + (t + 1)) := by
      rw [room_triangle, triangle]; omega
    rw [upTo, ih, this, whole, whole, weigh, Nat.pow_succ', Nat.mul_assoc]
    omega

end Hanoi.FourPegs
