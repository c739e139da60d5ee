import Hanoi.Proofs.FourPegs.Cases

/-!
The four-peg minimum. The mathematics is Thierry Bousch's (2014). The files of this folder, in the
order to read them: `Sums`, `Potential`, `History`, `UnusedPeg`, `Bound`, `Cases`, and this one.
-/

namespace Hanoi.FourPegs

variable {H : History} {n tiers : Nat}

/-- One of the cases applies. -/
theorem Crossing.isLong (C : Crossing H n) (bounds : ∀ m ≤ n, Bound tiers m) (enough : n ≤ tiers)
    (stays : ∀ i, C.last < i → i ≤ C.stop → H.peg i n = C.goal) : C.IsLong tiers := by
  by_cases none : ∀ k < n + 1, C.StartsHome k → C.AvoidsSide k
  · exact C.no_visitor none
  obtain ⟨k, lt, some⟩ : ∃ k < n + 1, C.StartsHome k ∧ ¬C.AvoidsSide k := by simpa using none
  obtain ⟨visitor, -, le, ⟨home, visits⟩, greatest⟩ :=
    exists_greatest (fun k => C.StartsHome k ∧ ¬C.AvoidsSide k) lt some
  obtain ⟨time, after, before, there⟩ :
      ∃ i, C.start ≤ i ∧ i ≤ C.stop ∧ H.peg i visitor = C.side := by
    simpa [Crossing.AvoidsSide] using visits
  have apart := C.apart
  obtain ⟨visit, _, _, arrives, away⟩ :=
    first_change (H.peg · visitor ≠ C.side) after (home ▸ apart.2.2.1) (by simpa)
  replace arrives : H.peg (visit + 1) visitor = C.side := by simpa using arrives
  have clear := H.clear_target (away visit (by omega) (by omega)) arrives
  by_cases largest : visitor = n
  · subst largest
    have := C.waits (visit + 1)
    have := stays (visit + 1)
    exact C.largest_visits (bounds _ (by omega)) enough (by grind) clear
  have avoids : ∀ k < n + 1, C.Larger visitor k → C.AvoidsSide k := by grind [Crossing.Larger]
  by_cases many : visitor < triangle (size (C.Larger visitor) n + 1)
  · exact C.many_larger avoids (by omega) (bounds n (by omega)) many
  by_cases late : C.last ≤ visit
  · obtain ⟨tier, high, low⟩ := exists_tier visitor
    have := @triangle_mono (tier + 1) (size (C.Larger visitor) n + 1)
    exact C.late_visit avoids (by omega) bounds enough high low (by omega) (by omega) clear
  obtain ⟨leave, _, _, leaves, waits⟩ := first_change (H.peg · visitor = C.home)
    (s := C.start) (t := visit + 1) (by omega) home (arrives ▸ apart.2.2.1.symm)
  exact C.early_visit avoids (by omega) bounds (by omega) (by omega)
    (H.clear_source (waits leave (by omega) (by omega)) leaves) clear home arrives

theorem bound_succ (bounds : ∀ m ≤ n, Bound tiers m) (enough : n ≤ tiers) :
    Bound tiers (n + 1) := by
  intro H start stop home le clear
  by_cases starts : H.peg start n = home
  case neg =>
    rw [psi_succ_of_absent (E := (H.peg start · = home)) starts]
    exact Nat.le_trans (bounds n (by omega) H start stop home le (clear.mono (by omega)))
      (H.cost_mono (· < n) (· < n + 1) start stop)
  obtain ⟨spare, ne, ends⟩ := clear
  obtain ⟨notHome, notSpare⟩ := ends n (by omega)
  obtain ⟨side, pegs⟩ := last_peg ne.symm notHome.symm notSpare.symm
  obtain ⟨first, last, _, _, _, waits, leaves, away, stays⟩ :=
    H.leaves_and_arrives le starts rfl notHome.symm
  exact Crossing.isLong
    { home, spare, goal := H.peg stop n, side, start, first, last, stop, pegs, order := by omega,
      waits, leaves, away, arrives := stays _ (by omega) (by omega), ends } bounds enough stays

theorem bound (enough : n ≤ tiers) : Bound tiers n := by
  induction n using Nat.strongRecOn with
  | ind n ih =>
    obtain _ | n := n
    · intro H s t a _ _
      have := psi_lt tiers (H.peg s · = a) 0
      simp only [size] at this
      omega
    · exact bound_succ (fun m _ => ih m (by omega) (by omega)) (by omega)

/-- Before the largest disk first moves, and after it last moves, two pegs are clear. -/
theorem tower_cost {a b : Fin 4} {t : Nat} (ne : a ≠ b) (start : ∀ k < n + 1, H.peg 0 k = a)
    (stop : ∀ k < n + 1, H.peg t k = b) : 2 * whole n n + 1 ≤ t := by
  obtain ⟨first, last, _, _, _, waits, leaves, away, stays⟩ :=
    H.leaves_and_arrives (Nat.zero_le t) (start n (by omega)) (stop n (by omega)) ne
  have parking := bound (Nat.le_refl n) H 0 first a (by omega)
    (H.clear_source (waits _ (by omega) (by omega)) leaves)
  have restacking := (bound (Nat.le_refl n)).backwards (t := t) (by omega)
    (H.clear_target away (stays _ (by omega) (by omega)))
  rw [psi_whole (by grind)] at parking restacking
  have := H.cost_pos (k := n) (Nat.zero_le t) (by grind)
  have := H.cost_split (· < n) 0 first t
  have := H.cost_split (· < n) first last t
  have := H.cost_add_le (· < n) (· = n) (· < n + 1) 0 t
  have := H.cost_le (· < n + 1) t
  omega

theorem fourPegsNeedTheCount : Statement.FourPegsNeedTheCount := by
  intro n a b moves ha hb ne solves
  obtain _ | n := n
  · simp [count]
  simp only [← boardOf_tower] at solves
  obtain ⟨_, walk, length⟩ := reach_of_solves (within_tower ha) (by simp) solves
  obtain ⟨H, start, stop⟩ := exists_history walk (within_tower ha)
  rw [count_four_pegs, ← length]
  exact tower_cost (H := H) (ofNat_ne ha hb ne) (fun _ lt => start ▸ pegOf_tower lt)
    (fun _ lt => stop ▸ pegOf_tower lt)

end Hanoi.FourPegs
