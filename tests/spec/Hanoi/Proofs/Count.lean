import Hanoi.Statements

/-!
The closed form obeys the recurrence. By Pascal's rule, the disks for which a tier has no room are
at most those left over among the parked and the carried ones, and the best split loses none.
-/

namespace Hanoi

def pascal : (spares tier : Nat) → Nat
  | 0, _ => 1
  | _ + 1, 0 => 1
  | s + 1, t + 1 => pascal (s + 1) t + pascal s (t + 1)

theorem pascal_zero (s : Nat) : pascal s 0 = 1 := by cases s <;> simp [pascal]

theorem pascal_one (t : Nat) : pascal 1 t = t + 1 := by induction t <;> simp [pascal, *]

theorem pascal_mul (s t : Nat) : pascal s t * (t + s + 1) = pascal (s + 1) t * (s + 1) := by
  induction s generalizing t with
  | zero => simp [pascal_one, pascal]
  | succ s outer =>
    induction t with
    | zero => simp [pascal]
    | succ t inner =>
      have := outer (t + 1)
      have : pascal (s + 1) (t + 1) = pascal (s + 1) t + pascal s (t + 1) := by rw [pascal]
      have : pascal (s + 1 + 1) (t + 1) = pascal (s + 1 + 1) t + pascal (s + 1) (t + 1) := by
        rw [pascal]
      grind only

theorem room_eq (s t : Nat) : room s t = pascal s t := by
  induction s with
  | zero => simp [room, pascal]
  | succ s ih => rw [room, ih, pascal_mul, Nat.mul_div_cancel _ (by omega)]

theorem room_zero (s : Nat) : room s 0 = 1 := by rw [room_eq, pascal_zero]

theorem room_succ (s t : Nat) : room (s + 1) (t + 1) = room (s + 1) t + room s (t + 1) := by
  simp only [room_eq, pascal]

theorem room_mono (s : Nat) {t u : Nat} (h : t ≤ u) : room s t ≤ room s u := by
  induction h with
  | refl => omega
  | step _ ih => cases s with
    | zero => simp [room]
    | succ s => rw [room_succ]; omega

theorem room_gt (s t : Nat) : t < room (s + 1) t := by
  induction t with
  | zero => simp [room_zero]
  | succ t ih => have := room_mono s (Nat.zero_le (t + 1)); rw [room_succ]; grind [room_zero]

/-- The closed form, with the sum over so many tiers. -/
def upTo (s n : Nat) : (tiers : Nat) → Nat
  | 0 => n
  | t + 1 => upTo s n t + 2 ^ t * (n - room s t)

theorem count_upTo (s n : Nat) : count s n = upTo s n n := by
  suffices ∀ t, n + ((List.range t).map fun tier => 2 ^ tier * (n - room s tier)).sum = upTo s n t
    from this n
  intro t
  induction t with
  | zero => rfl
  | succ t ih => simp [List.range_succ, upTo, ← ih]; omega

theorem upTo_stable {s n t u : Nat} (fits : n ≤ room s t) (h : t ≤ u) : upTo s n u = upTo s n t := by
  induction h with
  | refl => rfl
  | @step u h ih =>
    have : n - room s u = 0 := by have := room_mono s h; omega
    simp [upTo, ih, this]

theorem count_of_room {s n t : Nat} (fits : n ≤ room (s + 1) t) :
    count (s + 1) n = upTo (s + 1) n t := by
  rw [count_upTo, ← upTo_stable fits (Nat.le_max_left t n),
    upTo_stable (Nat.le_of_lt (room_gt s n)) (Nat.le_max_right t n)]

theorem count_of_tiers {s n t : Nat} (h : n ≤ t) : count (s + 1) n = upTo (s + 1) n t :=
  count_of_room (by have := room_gt s t; omega)

theorem upTo_le (s m r t : Nat) (h : 1 ≤ r) :
    upTo (s + 1) (m + r) (t + 1) ≤ 2 * upTo (s + 1) m t + upTo s r (t + 1) := by
  induction t with
  | zero => simp [upTo, room_zero]; omega
  | succ t ih =>
    have : m + r - room (s + 1) (t + 1) ≤ (m - room (s + 1) t) + (r - room s (t + 1)) := by
      rw [room_succ]; omega
    have := Nat.mul_le_mul_left (2 ^ (t + 1)) this
    rw [Nat.mul_add] at this
    have : 2 ^ (t + 1) * (m - room (s + 1) t) = 2 * (2 ^ t * (m - room (s + 1) t)) := by
      rw [Nat.pow_succ', Nat.mul_assoc]
    simp only [upTo] at ih ⊢
    omega

theorem upTo_eq (s m r t : Nat) (h : 1 ≤ r)
    (even : ∀ u, m + r - room (s + 1) (u + 1) = (m - room (s + 1) u) + (r - room s (u + 1))) :
    upTo (s + 1) (m + r) (t + 1) = 2 * upTo (s + 1) m t + upTo s r (t + 1) := by
  induction t with
  | zero => simp [upTo, room_zero]; omega
  | succ t ih =>
    have : 2 ^ (t + 1) * (m - room (s + 1) t) = 2 * (2 ^ t * (m - room (s + 1) t)) := by
      rw [Nat.pow_succ', Nat.mul_assoc]
    simp only [upTo, even, Nat.mul_add] at ih ⊢
    omega

theorem even_split (s n : Nat) (h : 1 ≤ n) : ∃ m r, n = m + r ∧ 1 ≤ r ∧
    ∀ u, m + r - room (s + 1) (u + 1) = (m - room (s + 1) u) + (r - room s (u + 1)) := by
  have tier : ∀ n, ∃ t, room (s + 1) t ≤ n + 1 ∧ n + 1 < room (s + 1) (t + 1) := fun n => by
    have grows : ∀ t, room (s + 1) t < room (s + 1) (t + 1) := fun t => by
      have := room_mono s (Nat.zero_le (t + 1)); have := room_zero s; rw [room_succ]; omega
    induction n with
    | zero => exact ⟨0, by have := grows 0; have := room_zero (s + 1); omega⟩
    | succ n ih =>
      obtain ⟨t, ht⟩ := ih
      by_cases n + 2 < room (s + 1) (t + 1)
      · exact ⟨t, by omega⟩
      · exact ⟨t + 1, by have := grows (t + 1); omega⟩
  obtain ⟨t, lower, upper⟩ := tier (n - 1)
  have carried : room s t ≤ room (s + 1) t := by
    cases t <;> simp [room_zero, room_succ]
  have := room_mono s (Nat.zero_le t)
  have := room_zero s
  refine ⟨n - max (room s t) (n - room (s + 1) t), max (room s t) (n - room (s + 1) t),
    by omega, by omega, fun u => ?_⟩
  rw [room_succ] at upper ⊢
  by_cases h : t ≤ u
  · have := room_mono (s + 1) h
    have := room_mono s (Nat.succ_le_succ h)
    have := room_mono s (Nat.le_succ t)
    simp only [Nat.succ_eq_add_one] at *
    omega
  · obtain ⟨t, rfl⟩ : ∃ v, t = v + 1 := ⟨t - 1, by omega⟩
    have := room_mono (s + 1) (show u ≤ t by omega)
    have := room_mono s (show u + 1 ≤ t + 1 by omega)
    have := room_succ s t
    omega

theorem count_three_pegs (n : Nat) : count 1 n = 2 ^ n - 1 := by
  have sum : ∀ t ≤ n, upTo 1 n t + 1 = 2 ^ t * (n - t + 1) := fun t => by
    induction t with
    | zero => simp [upTo]
    | succ t ih =>
      intro h
      have ih := ih (by omega)
      rw [show n - t = n - (t + 1) + 1 by omega] at ih
      simp only [upTo, room_eq, pascal_one, Nat.pow_succ]
      generalize n - (t + 1) = left at ih ⊢
      generalize 2 ^ t = power at ih ⊢
      grind only
  have := sum n (by omega)
  simp at this
  rw [count_upTo]
  omega

theorem splitCount_upTo (s m r : Nat) : splitCount (s + 2) (m + r) r =
    2 * upTo (s + 2) m (m + r) + upTo (s + 1) r (m + r + 1) := by
  rw [splitCount, Nat.add_sub_cancel, count_of_tiers (t := m + r) (by omega),
    show s + 2 - 1 = s + 1 by omega, count_of_tiers (t := m + r + 1) (by omega)]

theorem countIsTheRecurrence : Statement.CountIsTheRecurrence := by
  refine ⟨fun _ => rfl, count_three_pegs, fun spares n hs hn => ?_⟩
  obtain ⟨s, rfl⟩ : ∃ s, spares = s + 2 := ⟨spares - 2, by omega⟩
  rw [count_of_tiers (Nat.le_add_right n 1)]
  constructor
  · intro r hr hle
    obtain ⟨m, rfl⟩ : ∃ m, n = m + r := ⟨n - r, by omega⟩
    rw [splitCount_upTo]
    exact upTo_le _ _ _ _ hr
  · obtain ⟨m, r, rfl, hr, even⟩ := even_split (s + 1) n hn
    exact ⟨r, hr, by omega, by rw [splitCount_upTo]; exact upTo_eq _ _ _ _ hr even⟩

end Hanoi
