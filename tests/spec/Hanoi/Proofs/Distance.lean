import Hanoi.Proofs.Walk

/-!
The distance on three pegs. No move lowers the formula by more than one, so nothing is shorter,
and there is a walk of just that length.
-/

namespace Hanoi
open List (replicate)

variable {a b c n t : Nat} {p q goal : List Nat}

theorem recursion_length : (recursion n a b c).length = 2 ^ n - 1 := by
  induction n generalizing a b c with
  | zero => rfl
  | succ n ih => have := Nat.two_pow_pos n; simp [recursion, ih]; omega

theorem recursion_walks (h : a < 3 ∧ b < 3 ∧ c < 3 ∧ a ≠ b ∧ a ≠ c ∧ b ≠ c) :
    Walk (· < 3) (replicate n a) (recursion n a b c) (replicate n c) := by
  induction n generalizing a b c with
  | zero => exact .nil
  | succ n ih =>
    exact ((ih (by omega)).above [a]).append <| .cons (by omega) (by omega) (by omega)
      (.largest (by simp; omega) (by simp; omega))
      ((ih (a := b) (b := a) (c := c) (by omega)).above [c])

theorem third_spec (ha : a < 3) (hb : b < 3) (hne : a ≠ b) :
    third a b < 3 ∧ third a b ≠ a ∧ third a b ≠ b ∧ third a b + a + b = 3 := by
  unfold third; omega

theorem reach_tower (ha : a < 3) (hb : b < 3) (hne : a ≠ b) :
    Reach 3 (2 ^ n - 1) (replicate n a) (replicate n b) :=
  ⟨_, recursion_walks (b := third a b) (by unfold third; omega), recursion_length⟩

theorem reach_largest (ha : a < 3) (hb : b < 3) (hne : a ≠ b) (hc : c ≠ a ∧ c ≠ b) :
    Reach 3 1 (a :: replicate n c) (b :: replicate n c) :=
  (Step.largest (by grind) (by grind)).reach ha hb hne

theorem Reach.cast {pegs s : Nat} (h : Reach pegs s p q) (same : s = t) : Reach pegs t p q :=
  same ▸ h

theorem within_cons {pegs : Nat} : Within pegs (a :: p) ↔ a < pegs ∧ Within pegs p :=
  List.forall_mem_cons

theorem reach_gather (hp : Within 3 p) (hc : c < 3) :
    Reach 3 (gather p c) p (replicate p.length c) := by
  induction p generalizing c with
  | nil => exact .refl
  | cons a p ih =>
    obtain ⟨ha, hp⟩ := within_cons.mp hp
    by_cases h : a = c
    · simpa [gather, h, List.replicate_succ] using (ih hp hc).above c
    obtain ⟨hb, ba, bc, -⟩ := third_spec ha hc h
    have := Nat.two_pow_pos p.length
    exact (((ih hp hb).above a).trans (reach_largest ha hc h ⟨ba, bc⟩)
      |>.trans ((reach_tower hb hc bc).above c)).cast (by simp [gather, h]; omega)

theorem reach_between (hp : Within 3 p) (hq : Within 3 q) (length : q.length = p.length) :
    Reach 3 (between p q) p q := by
  induction p generalizing q with
  | nil => simp_all [between, Reach.refl]
  | cons a p ih =>
    obtain _ | ⟨b, q⟩ := q
    · simp at length
    replace length : q.length = p.length := by simpa using length
    obtain ⟨ha, hp⟩ := within_cons.mp hp
    obtain ⟨hb, hq⟩ := within_cons.mp hq
    by_cases h : a = b
    · simpa [between, h] using (ih hp hq length).above b
    obtain ⟨hc, ca, cb, -⟩ := third_spec ha hb h
    have scatter := fun c (hc : c < 3) => ((length ▸ reach_gather hq hc).above b).symm
    have straight := ((reach_gather hp hc).above a).trans (reach_largest ha hb h ⟨ca, cb⟩)
      |>.trans (scatter _ hc)
    have stopping := ((reach_gather hp hb).above a)
      |>.trans (reach_largest ha hc ca.symm ⟨Ne.symm h, cb.symm⟩)
      |>.trans ((reach_tower hb ha (Ne.symm h)).above _)
      |>.trans (reach_largest hc hb cb ⟨ca.symm, h⟩) |>.trans (scatter _ ha)
    have := Nat.two_pow_pos p.length
    simp only [between, h, if_false, Nat.min_def]
    split
    · exact straight
    · exact stopping.cast (by omega)

theorem gather_lt (p : List Nat) (c : Nat) : gather p c < 2 ^ p.length := by
  induction p generalizing c with
  | nil => simp [gather]
  | cons a p ih => have := ih c; have := ih (third a c); simp [gather]; split <;> omega

theorem gather_tower (ha : a < 3) (hc : c < 3) :
    gather (replicate n a) c = if a = c then 0 else 2 ^ n - 1 := by
  induction n generalizing c with
  | zero => simp [gather]
  | succ n ih =>
    by_cases h : a = c
    · simpa [List.replicate_succ, gather, h] using ih hc
    obtain ⟨hb, ba, -⟩ := third_spec ha hc h
    have := Nat.two_pow_pos n
    simp [List.replicate_succ, gather, h, ih hb, ba.symm]; omega

theorem between_tower (ha : a < 3) (hq : Within 3 q) :
    between (replicate q.length a) q = gather q a := by
  induction q with
  | nil => rfl
  | cons b q ih =>
    obtain ⟨hb, hq⟩ := within_cons.mp hq
    by_cases h : a = b
    · simpa [List.replicate_succ, between, gather, h] using ih hq
    obtain ⟨hc, ca, -⟩ := third_spec ha hb h
    have := gather_lt q (third a b)
    have swap : third b a = third a b := by unfold third; omega
    simp [List.replicate_succ, between, gather, h, Ne.symm h, gather_tower, ha, hb, hc, ca.symm,
      swap]
    omega

/-- When the largest disk moves, all the others stand on the third peg. -/
theorem on_third (hp : Within 3 p) (ha : a < 3) (hb : b < 3) (hne : a ≠ b) (na : a ∉ p)
    (nb : b ∉ p) : ∃ n c, c + a + b = 3 ∧ p = replicate n c := by
  refine ⟨p.length, third a b, by unfold third; omega, List.eq_replicate_iff.mpr ⟨rfl, ?_⟩⟩
  grind [Within, third]

theorem three_cases (h : a < 3) : a = 0 ∨ a = 1 ∨ a = 2 := by omega

theorem gather_step (h : Step a b p q) (ha : a < 3) (hb : b < 3) (hne : a ≠ b) (hp : Within 3 p)
    (hc : c < 3) : gather p c ≤ gather q c + 1 := by
  induction h generalizing c with
  | largest na nb =>
    obtain ⟨n, z, sum, rfl⟩ := on_third (within_cons.mp hp).2 ha hb hne na nb
    obtain rfl : z = 3 - a - b := by omega
    have := Nat.two_pow_pos n
    rcases three_cases ha with rfl | rfl | rfl <;> rcases three_cases hb with rfl | rfl | rfl <;>
      rcases three_cases hc with rfl | rfl | rfl <;>
      first | contradiction | (simp [gather, third, gather_tower] <;> omega)
  | @smaller peg p q step ih =>
    obtain ⟨hpeg, hp⟩ := within_cons.mp hp
    simp only [gather, step.length]
    split
    · exact ih hp hc
    · have := ih hp (third_spec hpeg hc ‹_›).1; omega

theorem between_step (h : Step a b p q) (ha : a < 3) (hb : b < 3) (hne : a ≠ b) (hp : Within 3 p)
    (hgoal : Within 3 goal) (length : goal.length = p.length) :
    between p goal ≤ between q goal + 1 := by
  induction h generalizing goal with
  | largest na nb =>
    obtain _ | ⟨c, goal⟩ := goal
    · simp at length
    obtain ⟨hc, hgoal⟩ := within_cons.mp hgoal
    obtain ⟨n, z, sum, rfl⟩ := on_third (within_cons.mp hp).2 ha hb hne na nb
    obtain rfl : z = 3 - a - b := by omega
    obtain rfl : goal.length = n := by simpa using length
    have tower := fun z (h : z < 3) => between_tower h hgoal
    have := gather_lt goal 0; have := gather_lt goal 1; have := gather_lt goal 2
    rcases three_cases ha with rfl | rfl | rfl <;> rcases three_cases hb with rfl | rfl | rfl <;>
      rcases three_cases hc with rfl | rfl | rfl <;>
      first | contradiction | (simp [between, third, gather_tower, tower] <;> omega)
  | @smaller peg p q step ih =>
    obtain _ | ⟨c, goal⟩ := goal
    · simp at length
    obtain ⟨hc, hgoal⟩ := within_cons.mp hgoal
    obtain ⟨hpeg, hp⟩ := within_cons.mp hp
    simp only [between, step.length]
    split
    · exact ih hp hgoal (by simpa using length)
    · have := gather_step step ha hb hne hp hc
      have := gather_step step ha hb hne hp (third_spec hpeg hc ‹_›).1
      omega

theorem between_self : between p p = 0 := by
  induction p <;> simp [between, *]

theorem between_le (h : Reach 3 t p q) (hp : Within 3 p) (hq : Within 3 q)
    (length : q.length = p.length) : between p q ≤ t := by
  obtain ⟨moves, walk, rfl⟩ := h
  induction walk with
  | nil => simp [between_self]
  | cons ha hb hne step _ ih =>
    have := between_step step ha hb hne hp hq length
    have := ih (step.within hb hp) hq (by rw [length, step.length])
    simp; omega

theorem distanceIsExact : Statement.DistanceIsExact := by
  intro n start goal hstart hgoal pegs goalPegs
  have hp := pegs ▸ hstart.within
  have hq := goalPegs ▸ hgoal.within
  have startIs := pegs ▸ hstart.boardOf
  have goalIs := goalPegs ▸ hgoal.boardOf
  obtain ⟨moves, walk, length⟩ := reach_between hp hq (by simp)
  refine ⟨moves, ⟨by simpa [startIs, goalIs] using walk.solves, fun other h => ?_⟩, length⟩
  rw [length]
  exact between_le (reach_of_solves hp (by simp) (by rwa [startIs, goalIs])) hp hq (by simp)

theorem recursionIsShortest : Statement.RecursionIsShortest := by
  intro n a b c pegs
  have h : a < 3 ∧ b < 3 ∧ c < 3 ∧ a ≠ b ∧ a ≠ c ∧ b ≠ c := by
    have := pegs.nodup_iff.mpr (by decide)
    have := pegs.mem_iff (a := a); have := pegs.mem_iff (a := b); have := pegs.mem_iff (a := c)
    grind
  have ⟨ha, _, hc, _, hne, _⟩ := h
  simp only [← boardOf_tower]
  refine ⟨⟨(recursion_walks h).solves, fun other solves => ?_⟩, recursion_length⟩
  have := between_le (reach_of_solves (within_tower ha) (by simp) solves)
    (within_tower ha) (within_tower hc) (by simp)
  have formula := between_tower ha (within_tower (n := n) hc)
  simp [gather_tower hc ha, Ne.symm hne] at formula
  rw [recursion_length]
  omega

end Hanoi
