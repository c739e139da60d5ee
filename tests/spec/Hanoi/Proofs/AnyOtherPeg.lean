import Hanoi.Proofs.Restricted

/-! The goal "any other peg". Under the classic rules, two pegs may be exchanged in any route. -/

namespace Hanoi
open List (replicate)

variable {a b n pegs t x y : Nat} {p q r s : List Nat}

theorem mem_otherTowers {goal : Board} (some : 1 ≤ n) (ha : a < pegs) :
    goal ∈ otherTowers n (tower n pegs a) ↔ ∃ b < pegs, a ≠ b ∧ tower n pegs b = goal := by
  have apart : ∀ b, tower n pegs a = tower n pegs b → a = b := fun b same => by
    simp only [← boardOf_tower] at same
    have := List.replicate_inj.mp (boardOf_injective (within_tower ha) (by simp) same)
    omega
  have length : (tower n pegs a).length = pegs := by simp [tower]
  simp only [otherTowers, length, List.mem_filter, List.mem_map, List.mem_range, decide_eq_true_eq]
  grind

theorem direct_le_indirect {rules : Rules} (restricted : rules ≠ .classic) (n : Nat) :
    (towerCosts rules n).1 ≤ (towerCosts rules n).2 := by
  induction n with
  | zero => simp [towerCosts]
  | succ n ih => cases rules <;> first | contradiction | (simp only [towerCosts]; omega)

theorem anyOtherPegIsDirect : Statement.AnyOtherPegIsDirect := by
  intro rules n a some ha
  obtain ⟨b, hb, hne, allowed⟩ : ∃ b < 3, a ≠ b ∧ rules.allows 3 a b := by
    revert a; cases rules <;> decide
  have direct := towerCostIsExact rules n a b ha hb
  rw [towerCost, if_neg hne, if_pos allowed] at direct
  refine direct.of_nearest ((mem_otherTowers some ha).mpr ⟨b, hb, hne, rfl⟩) fun goal mem => ?_
  obtain ⟨c, hc, hne, rfl⟩ := (mem_otherTowers some ha).mp mem
  refine ⟨_, ?_, towerCostIsExact rules n a c ha hc⟩
  rw [towerCost, if_neg hne]
  split
  · omega
  · exact direct_le_indirect (by rintro rfl; contradiction) n

def exchange (x y peg : Nat) : Nat := if peg = x then y else if peg = y then x else peg

theorem Step.exchanged (step : Step a b p q) (x y : Nat) :
    Step (exchange x y a) (exchange x y b) (p.map (exchange x y)) (q.map (exchange x y)) := by
  induction step with
  | largest na nb => exact .largest (by grind [exchange]) (by grind [exchange])
  | smaller _ ih => exact ih.smaller

theorem Route.exchanged (route : Route .classic pegs t p q) (hx : x < pegs) (hy : y < pegs) :
    Route .classic pegs t (p.map (exchange x y)) (q.map (exchange x y)) := by
  induction route with
  | nil => exact .nil
  | cons ha hb hne _ step _ ih =>
    exact .cons (by grind [exchange]) (by grind [exchange]) (by grind [exchange]) rfl
      (step.exchanged x y) ih

/-- From a placement that leaves two pegs empty, a tower on either is as near. -/
theorem Route.retarget (route : Route .classic pegs t p (replicate n x)) (hx : x < pegs)
    (hy : y < pegs) (nx : x ∉ p) (ny : y ∉ p) : Route .classic pegs t p (replicate n y) := by
  have same : p.map (exchange x y) = p :=
    (List.map_congr_left (g := id) (by grind [exchange])).trans p.map_id
  simpa [same, show exchange x y x = y by simp [exchange]] using route.exchanged hx hy

theorem anyOtherPegSavesNothing : Statement.AnyOtherPegSavesNothing := by
  intro n pegs a b length some ha hb hne fewest
  refine fewest.of_nearest ((mem_otherTowers some ha).mpr ⟨b, hb, hne, rfl⟩) fun goal mem => ?_
  obtain ⟨c, hc, ac, rfl⟩ := (mem_otherTowers some ha).mp mem
  refine ⟨length, Nat.le_refl _, ?_⟩
  simp only [← boardOf_tower] at fewest ⊢
  rw [fewest_iff_least (within_tower ha) (by simp)] at fewest ⊢
  exact ⟨fewest.1.retarget hb hc (by grind) (by grind),
    fun t route => fewest.2 t (route.retarget hc hb (by grind) (by grind))⟩

/-- Leave out each move of the largest disk, and exchange its two pegs from there on. -/
theorem Route.staying (route : Route .classic pegs t p q) (hp : p = a :: r)
    (hq : q = b :: replicate n b) : ∃ s ≤ t, Route .classic pegs s r (replicate n a) := by
  induction route generalizing a r with
  | nil => cases hp.symm.trans hq; exact ⟨0, by omega, .nil⟩
  | cons hx hy hne _ step _ ih =>
    subst hp
    cases step with
    | largest nx ny =>
      obtain ⟨s, _, route⟩ := ih rfl hq
      exact ⟨s, by omega, route.retarget hy hx ny nx⟩
    | smaller step =>
      obtain ⟨s, _, route⟩ := ih rfl hq
      exact ⟨s + 1, by omega, .cons hx hy hne rfl step route⟩

theorem largestDiskMayStay : Statement.LargestDiskMayStay := by
  intro n start peg moves some legal _ solves
  obtain ⟨n, rfl⟩ : ∃ m, n = m + 1 := ⟨n - 1, by omega⟩
  have route := route_of_plays (q := replicate (n + 1) peg) legal.within (by simp)
    (by rwa [legal.boardOf, boardOf_tower])
  obtain ⟨s, le, route⟩ := route.staying rfl rfl
  obtain ⟨other, plays, rfl⟩ := (route.above (start.findIdx (n + 1 ∈ ·))).plays
  rw [← placement, legal.boardOf, ← List.replicate_succ, boardOf_tower] at plays
  exact ⟨other, plays, le⟩

end Hanoi
