/-! The two kinds of finite sum that the four-peg proof needs. -/

namespace Hanoi.FourPegs

open Classical in
/-- How many numbers below `n` are in the set. -/
noncomputable def size (set : Nat → Prop) : (n : Nat) → Nat
  | 0 => 0
  | n + 1 => size set n + if set n then 1 else 0

variable {A B C : Nat → Prop} {f g h : Nat → Nat} {m n tiers : Nat}

theorem size_le_add (n : Nat) (cover : ∀ k < n, C k → A k ∨ B k) :
    size C n ≤ size A n + size B n := by
  induction n with
  | zero => simp [size]
  | succ n ih => have := ih (by grind); have := cover n; simp only [size]; grind

theorem size_add_le (n : Nat) (apart : ∀ k < n, (A k ∨ B k → C k) ∧ ¬(A k ∧ B k)) :
    size A n + size B n ≤ size C n := by
  induction n with
  | zero => simp [size]
  | succ n ih => have := ih (by grind); have := apart n; simp only [size]; grind

theorem size_mono (n : Nat) (subset : ∀ k < n, A k → B k) : size A n ≤ size B n :=
  Nat.le_trans (Nat.le_add_right ..) (size_add_le (B := fun _ => False) n (by grind))

theorem size_congr (n : Nat) (same : ∀ k < n, A k ↔ B k) : size A n = size B n :=
  Nat.le_antisymm (size_mono n (by grind)) (size_mono n (by grind))

theorem size_interval (low high n : Nat) :
    size (fun k => low ≤ k ∧ k < high) n = min high n - low := by
  induction n with
  | zero => simp [size]
  | succ n ih => simp only [size, ih]; split <;> omega

theorem size_below (A : Nat → Prop) (le : m ≤ n) : size (fun k => A k ∧ k < m) n = size A m := by
  induction le with
  | refl => exact size_congr m (by grind)
  | @step n le ih => rw [size, ih, if_neg (by grind), Nat.add_zero]

/-- `f 0 + f 1 + 2 * f 2 + 4 * f 3 + …`, as far as `f tiers`. -/
def weigh (f : Nat → Nat) : (tiers : Nat) → Nat
  | 0 => f 0
  | t + 1 => weigh f t + 2 ^ t * f (t + 1)

theorem weigh_mono (tiers : Nat) (le : ∀ j, f j ≤ g j) : weigh f tiers ≤ weigh g tiers := by
  induction tiers with
  | zero => exact le 0
  | succ t ih => exact Nat.add_le_add ih (Nat.mul_le_mul_left _ (le _))

theorem weigh_add (f g : Nat → Nat) (tiers : Nat) :
    weigh (fun j => f j + g j) tiers = weigh f tiers + weigh g tiers := by
  induction tiers with
  | zero => rfl
  | succ t ih => simp only [weigh, ih, Nat.mul_add]; omega

theorem weigh_le_add (tiers : Nat) (le : ∀ j, f j ≤ g j + h j) :
    weigh f tiers ≤ weigh g tiers + weigh h tiers :=
  weigh_add g h tiers ▸ weigh_mono tiers le

theorem weigh_shift (f : Nat → Nat) (tiers : Nat) :
    weigh f (tiers + 1) + f 1 = f 0 + 2 * weigh (fun j => f (j + 1)) tiers := by
  induction tiers with
  | zero => simp [weigh]; omega
  | succ t ih => rw [weigh, weigh.eq_2 (fun j => f (j + 1)), Nat.pow_succ', Nat.mul_assoc]; omega

theorem weigh_grows (f : Nat → Nat) (le : m ≤ n) : weigh f m ≤ weigh f n := by
  induction le with
  | refl => omega
  | step _ ih => rw [weigh]; omega

theorem weigh_ge {least : Nat} (tiers : Nat) (le : ∀ j ≤ tiers, least ≤ f j) :
    2 ^ tiers * least ≤ weigh f tiers := by
  induction tiers with
  | zero => simpa [weigh] using le 0
  | succ t ih =>
    have := ih (by grind)
    have := Nat.mul_le_mul_left (2 ^ t) (le (t + 1) (by omega))
    rw [weigh, Nat.pow_succ', Nat.mul_assoc]
    omega

theorem weigh_ones (last tiers : Nat) :
    weigh (fun j => if j ≤ last then 1 else 0) tiers ≤ 2 ^ last := by
  suffices weigh (fun j => if j ≤ last then 1 else 0) tiers = 2 ^ min tiers last from
    this ▸ Nat.pow_le_pow_right (by omega) (by omega)
  induction tiers with
  | zero => simp [weigh]
  | succ t ih =>
    rw [weigh, ih]
    split
    · rw [Nat.min_eq_left (by omega), Nat.min_eq_left (by omega)]; omega
    · rw [Nat.min_eq_right (by omega), Nat.min_eq_right (by omega)]; omega

theorem weigh_countdown (n tiers : Nat) : weigh (n - ·) tiers < 2 ^ n := by
  induction n with
  | zero => induction tiers <;> simp_all [weigh]
  | succ n ih =>
    have := weigh_le_add (f := (n + 1 - ·)) (g := (n - ·))
      (h := fun j => if j ≤ n then 1 else 0) tiers (by grind)
    have := weigh_ones n tiers
    omega

end Hanoi.FourPegs
