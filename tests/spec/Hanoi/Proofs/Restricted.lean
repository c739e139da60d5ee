import Hanoi.Proofs.Distance
import Hanoi.Proofs.Route

/-!
The distance on three pegs under the adjacent and the cyclic rules. As under the classic ones, there
is a route of the formula's length, and no move lowers the formula by more than one.
-/

namespace Hanoi
open List (replicate)

variable {rules : Rules} {a b c n t : Nat} {p q goal : List Nat}

/-- Tries each of the three pegs for a variable, given a proof that it is below three. -/
local macro "each_peg" h:term:max : tactic =>
  `(tactic| (rcases three_cases $h with is | is | is <;> subst is))

theorem towerCost_self : towerCost rules n a a = 0 := by simp [towerCost]

theorem towerCost_succ (ha : a < 3) (hb : b < 3) (hne : a ≠ b) : towerCost rules (n + 1) a b =
    if rules.allows 3 a b then towerCost rules n a (third a b) + 1 + towerCost rules n (third a b) b
    else towerCost rules n a b + 1 + towerCost rules n b a + 1 + towerCost rules n a b := by
  cases rules <;> each_peg ha <;> each_peg hb <;>
    first | contradiction | (simp [towerCost, towerCosts, Rules.allows, third] <;> omega)

theorem route_largest (ha : a < 3) (hb : b < 3) (hne : a ≠ b) (allowed : rules.allows 3 a b)
    (hc : c ≠ a ∧ c ≠ b) : Route rules 3 1 (a :: replicate n c) (b :: replicate n c) :=
  .cons ha hb hne allowed (.largest (by grind) (by grind)) .nil

/-- The largest disk's way by the third peg, which is open whenever the straight one is not. -/
theorem route_stopping (ha : a < 3) (hb : b < 3) (hne : a ≠ b) (closed : ¬rules.allows 3 a b)
    (back : Route rules 3 t (replicate n b) (replicate n a)) :
    Route rules 3 (1 + t + 1) (a :: replicate n b) (b :: replicate n a) := by
  obtain ⟨hc, ca, cb, -⟩ := third_spec ha hb hne
  have ⟨there, onward⟩ : rules.allows 3 a (third a b) ∧ rules.allows 3 (third a b) b := by
    revert closed hne
    cases rules <;> each_peg ha <;> each_peg hb <;> decide
  exact (route_largest ha hc ca.symm there ⟨hne.symm, cb.symm⟩).trans (back.above _)
    |>.trans (route_largest hc hb cb onward ⟨ca.symm, hne⟩)

theorem route_tower (ha : a < 3) (hb : b < 3) :
    Route rules 3 (towerCost rules n a b) (replicate n a) (replicate n b) := by
  induction n generalizing a b with
  | zero => exact Route.nil.cast (by simp [towerCost, towerCosts])
  | succ n ih =>
    by_cases hne : a = b
    · exact hne ▸ Route.nil.cast towerCost_self.symm
    obtain ⟨hc, ca, cb, -⟩ := third_spec ha hb hne
    rw [towerCost_succ ha hb hne]
    split
    · exact ((ih ha hc).above a).trans (route_largest ha hb hne ‹_› ⟨ca, cb⟩)
        |>.trans ((ih hc hb).above b)
    · exact ((ih ha hb).above a).trans (route_stopping ha hb hne ‹_› (ih hb ha))
        |>.trans ((ih ha hb).above b) |>.cast (by omega)

theorem route_gather (hp : Within 3 p) (hb : b < 3) :
    Route rules 3 (gatherUnder rules p b) p (replicate p.length b) := by
  induction p generalizing b with
  | nil => exact .nil
  | cons a p ih =>
    obtain ⟨ha, hp⟩ := within_cons.mp hp
    by_cases hne : a = b
    · simpa [gatherUnder, hne, List.replicate_succ] using (ih hp hb).above b
    obtain ⟨hc, ca, cb, -⟩ := third_spec ha hb hne
    simp only [gatherUnder, hne, if_false]
    split
    · exact ((ih hp hc).above a).trans (route_largest ha hb hne ‹_› ⟨ca, cb⟩)
        |>.trans ((route_tower hc hb).above b)
    · exact ((ih hp hb).above a).trans (route_stopping ha hb hne ‹_› (route_tower hb ha))
        |>.trans ((route_tower ha hb).above b) |>.cast (by omega)

theorem route_scatter (hq : Within 3 q) (ha : a < 3) :
    Route rules 3 (scatterUnder rules a q) (replicate q.length a) q := by
  induction q generalizing a with
  | nil => exact .nil
  | cons b q ih =>
    obtain ⟨hb, hq⟩ := within_cons.mp hq
    by_cases hne : a = b
    · simpa [scatterUnder, hne, List.replicate_succ] using (ih hq hb).above b
    obtain ⟨hc, ca, cb, -⟩ := third_spec ha hb hne
    simp only [scatterUnder, hne, if_false]
    split
    · exact ((route_tower ha hc).above a).trans (route_largest ha hb hne ‹_› ⟨ca, cb⟩)
        |>.trans ((ih hq hc).above b)
    · exact ((route_tower ha hb).above a).trans (route_stopping ha hb hne ‹_› (route_tower hb ha))
        |>.trans ((ih hq ha).above b) |>.cast (by omega)

theorem route_between (hp : Within 3 p) (hq : Within 3 q) (length : q.length = p.length) :
    Route rules 3 (betweenUnder rules p q) p q := by
  induction p generalizing q with
  | nil => simp_all [betweenUnder, Route.nil]
  | cons a p ih =>
    obtain _ | ⟨b, q⟩ := q
    · simp at length
    replace length : q.length = p.length := by simpa using length
    obtain ⟨ha, hp⟩ := within_cons.mp hp
    obtain ⟨hb, hq⟩ := within_cons.mp hq
    by_cases hne : a = b
    · simpa [betweenUnder, hne] using (ih hp hq length).above b
    obtain ⟨hc, ca, cb, -⟩ := third_spec ha hb hne
    have scatter := fun c (hc : c < 3) => (length ▸ route_scatter (rules := rules) hq hc).above b
    simp only [betweenUnder, hne, if_false]
    split
    · exact ((route_gather hp hc).above a).trans (route_largest ha hb hne ‹_› ⟨ca, cb⟩)
        |>.trans (scatter _ hc)
    · exact ((route_gather hp hb).above a).trans (route_stopping ha hb hne ‹_› (route_tower hb ha))
        |>.trans (scatter _ ha) |>.cast (by omega)

theorem gatherUnder_tower (ha : a < 3) (hb : b < 3) :
    gatherUnder rules (replicate n a) b = towerCost rules n a b := by
  induction n generalizing b with
  | zero => simp [gatherUnder, towerCost, towerCosts]
  | succ n ih =>
    by_cases hne : a = b
    · simpa [List.replicate_succ, gatherUnder, hne, towerCost_self] using ih hb
    simp [List.replicate_succ, gatherUnder, hne, towerCost_succ ha hb hne, ih hb,
      ih (third_spec ha hb hne).1]

theorem scatterUnder_tower (ha : a < 3) (hb : b < 3) :
    scatterUnder rules a (replicate n b) = towerCost rules n a b := by
  induction n generalizing a with
  | zero => simp [scatterUnder, towerCost, towerCosts]
  | succ n ih =>
    by_cases hne : a = b
    · simpa [List.replicate_succ, scatterUnder, hne, towerCost_self] using ih ha
    simp [List.replicate_succ, scatterUnder, hne, towerCost_succ ha hb hne, ih ha,
      ih (third_spec ha hb hne).1]

theorem betweenUnder_from_tower (ha : a < 3) (hq : Within 3 q) :
    betweenUnder rules (replicate q.length a) q = scatterUnder rules a q := by
  induction q with
  | nil => rfl
  | cons b q ih =>
    obtain ⟨hb, hq⟩ := within_cons.mp hq
    by_cases hne : a = b
    · simpa [List.replicate_succ, betweenUnder, scatterUnder, hne] using ih hq
    simp [List.replicate_succ, betweenUnder, scatterUnder, hne, gatherUnder_tower, ha, hb,
      (third_spec ha hb hne).1]

theorem betweenUnder_to_tower (hp : Within 3 p) (hb : b < 3) :
    betweenUnder rules p (replicate p.length b) = gatherUnder rules p b := by
  induction p with
  | nil => rfl
  | cons a p ih =>
    obtain ⟨ha, hp⟩ := within_cons.mp hp
    by_cases hne : a = b
    · simpa [List.replicate_succ, betweenUnder, gatherUnder, hne] using ih hp
    simp [List.replicate_succ, betweenUnder, gatherUnder, hne, scatterUnder_tower, ha, hb,
      (third_spec ha hb hne).1]

theorem betweenUnder_self : betweenUnder rules p p = 0 := by
  induction p <;> simp [betweenUnder, *]

/-- No route between placements of `n` disks is shorter than the formula. -/
def IsBound (rules : Rules) (n : Nat) : Prop :=
  ∀ t p q, Route rules 3 t p q → Within 3 p → Within 3 q → p.length = n → q.length = n →
    betweenUnder rules p q ≤ t

/-- A move of the largest disk. If it leaves its goal, the smaller disks' detour gains nothing. -/
theorem betweenUnder_largest (restricted : rules ≠ .classic) (bound : IsBound rules goal.length)
    (ha : a < 3) (hb : b < 3) (hc : c < 3) (hne : a ≠ b) (allowed : rules.allows 3 a b)
    (hgoal : Within 3 goal) :
    betweenUnder rules (a :: replicate goal.length (third a b)) (c :: goal) ≤
      betweenUnder rules (b :: replicate goal.length (third a b)) (c :: goal) + 1 := by
  have hz := (third_spec ha hb hne).1
  have tower := fun z (h : z < 3) => betweenUnder_from_tower (rules := rules) h hgoal
  have detour := bound _ _ _
    ((route_tower hz ha).trans (route_tower ha hb) |>.trans (route_scatter hgoal hb))
    (within_tower hz) hgoal (by simp) rfl
  rw [tower _ hz] at detour
  cases rules <;> each_peg ha <;> each_peg hb <;> first
    | contradiction
    | (each_peg hc <;>
        simp [betweenUnder, third, Rules.allows, gatherUnder_tower, towerCost_self, tower]
          at detour ⊢ <;> omega)

theorem betweenUnder_step (restricted : rules ≠ .classic) (bound : IsBound rules n)
    (step : Step a b p q) (ha : a < 3) (hb : b < 3) (hne : a ≠ b) (allowed : rules.allows 3 a b)
    (hp : Within 3 p) (hgoal : Within 3 goal) (length : p.length = n + 1)
    (goalLength : goal.length = n + 1) :
    betweenUnder rules p goal ≤ betweenUnder rules q goal + 1 := by
  obtain _ | ⟨c, goal⟩ := goal
  · simp at goalLength
  obtain ⟨hc, hgoal⟩ := within_cons.mp hgoal
  obtain rfl : goal.length = n := by simpa using goalLength
  cases step with
  | largest na nb =>
    obtain ⟨m, z, sum, rfl⟩ := on_third (within_cons.mp hp).2 ha hb hne na nb
    obtain rfl : z = third a b := by unfold third; omega
    obtain rfl : m = goal.length := by simpa using length
    exact betweenUnder_largest restricted bound ha hb hc hne allowed hgoal
  | @smaller peg p q step =>
    obtain ⟨hpeg, hp⟩ := within_cons.mp hp
    replace length : p.length = goal.length := by simpa using length
    have hq := step.within hb hp
    have gather : ∀ z < 3, gatherUnder rules p z ≤ gatherUnder rules q z + 1 := fun z hz => by
      rw [← betweenUnder_to_tower hp hz, ← step.length]
      exact bound _ _ _ (.cons ha hb hne allowed step (route_gather hq hz)) hp (within_tower hz)
        length (by simp [step.length, length])
    simp only [betweenUnder, step.length]
    split
    · exact bound _ _ _ (.cons ha hb hne allowed step
        (route_between hq hgoal (by rw [step.length, length]))) hp hgoal length rfl
    · have := gather c hc
      have := gather _ (third_spec hpeg hc ‹_›).1
      split <;> omega

theorem isBound (restricted : rules ≠ .classic) (n : Nat) : IsBound rules n := by
  induction n with
  | zero => intro t p q _ _ _ none _; simp [List.eq_nil_of_length_eq_zero none, betweenUnder]
  | succ n smaller =>
    intro t p goal route hp hgoal length goalLength
    induction route with
    | nil => simp [betweenUnder_self]
    | cons ha hb hne allowed step _ ih =>
      have := betweenUnder_step restricted smaller step ha hb hne allowed hp hgoal length goalLength
      have := ih (step.within hb hp) hgoal (by rw [step.length, length]) goalLength
      omega

theorem fewest_between (restricted : rules ≠ .classic) (hp : Within 3 p) (hq : Within 3 q)
    (length : q.length = p.length) :
    Fewest rules (boardOf 3 p) [boardOf 3 q] (betweenUnder rules p q) :=
  (fewest_iff_least hp length).mpr
    ⟨route_between hp hq length, fun t route => isBound restricted _ t p q route hp hq rfl length⟩

theorem Shortest.fewest {start goal : Board} {moves : List Move} (h : Shortest start goal moves) :
    Fewest .classic start [goal] moves.length :=
  fewest_one.mpr ⟨⟨moves, h.1, rfl⟩, h.2⟩

theorem towerCosts_classic (n : Nat) : (towerCosts .classic n).1 = 2 ^ n - 1 := by
  induction n with
  | zero => rfl
  | succ n ih => have := Nat.two_pow_pos n; simp [towerCosts, ih]; omega

theorem towerCostIsExact : Statement.TowerCostIsExact := by
  intro rules n a b ha hb
  by_cases same : a = b
  · exact fewest_one.mpr ⟨⟨[], same ▸ rfl, by simp [same, towerCost_self]⟩,
      by simp [same, towerCost_self]⟩
  by_cases restricted : rules = .classic
  · obtain ⟨shortest, length⟩ := recursionIsShortest n a (third a b) b
      (by revert same; each_peg ha <;> each_peg hb <;> decide)
    simpa [restricted, towerCost, same, Rules.allows, towerCosts_classic, length]
      using shortest.fewest
  have formula := betweenUnder_to_tower (rules := rules) (within_tower (n := n) ha) hb
  rw [List.length_replicate, gatherUnder_tower ha hb] at formula
  simpa only [formula, boardOf_tower] using
    fewest_between restricted (within_tower (n := n) ha) (within_tower (n := n) hb) (by simp)

theorem adjacentCostsArePowers : Statement.AdjacentCostsArePowers := by
  intro n
  suffices 2 * (towerCosts .adjacent n).1 + 1 = 3 ^ n ∧ (towerCosts .adjacent n).2 + 1 = 3 ^ n from
    Prod.ext (by dsimp only; omega) (by dsimp only; omega)
  induction n with
  | zero => decide
  | succ n ih => simp only [towerCosts]; omega

theorem fewest_distance {start goal : Board} (hstart : Legal n start ∧ start.length = 3)
    (hgoal : Legal n goal ∧ goal.length = 3) :
    Fewest rules start [goal] (distanceUnder rules n start goal) := by
  by_cases restricted : rules = .classic
  · obtain ⟨_, shortest, length⟩ := distanceIsExact n start goal hstart.1 hgoal.1 hstart.2 hgoal.2
    simpa only [restricted, distanceUnder, length] using shortest.fewest
  have :=
    fewest_between restricted (hstart.2 ▸ hstart.1.within) (hgoal.2 ▸ hgoal.1.within) (by simp)
  have startIs := hstart.2 ▸ hstart.1.boardOf
  have goalIs := hgoal.2 ▸ hgoal.1.boardOf
  rw [startIs, goalIs] at this
  cases rules <;> first | contradiction | exact this

theorem nearestIsExact : Statement.NearestIsExact := by
  intro rules n start goals some legal
  obtain ⟨hstart, hgoals⟩ := List.forall_mem_cons.mp legal
  unfold nearest
  cases found : (goals.map (distanceUnder rules n start)).min?
  · simp [some] at found
  obtain ⟨reached, least⟩ := List.min?_eq_some_iff.mp found
  obtain ⟨goal, mem, rfl⟩ := List.mem_map.mp reached
  exact (fewest_distance hstart (hgoals goal mem)).of_nearest mem fun other mem =>
    ⟨_, least _ (List.mem_map_of_mem mem), fewest_distance hstart (hgoals other mem)⟩

end Hanoi
