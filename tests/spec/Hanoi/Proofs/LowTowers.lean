import Hanoi.Proofs.Count
import Hanoi.Proofs.Distance

/-!
Before the largest disk can move, each of the others has moved, and only the bottom disk of a peg
can have moved just once. The same holds backwards from the goal.
-/

namespace Hanoi
open List (replicate)

/-- One move for a disk that is the first on its peg, and two for any other. -/
def effort (taken : List Nat) : (placed : List Nat) → Nat
  | [] => 0
  | peg :: rest => (if peg ∈ taken then 2 else 1) + effort (peg :: taken) rest

/-- At least so many moves lead to the placement from a tower on `home`. -/
def spent (home : Nat) : (placed : List Nat) → Nat
  | [] => 0
  | peg :: rest => if peg = home then spent home rest else effort [home] (peg :: rest)

variable {a b home n pegs : Nat} {p q r s : List Nat} {moves : List Move}

theorem effort_congr {taken other : List Nat} (same : ∀ peg ∈ p, peg ∈ taken ↔ peg ∈ other) :
    effort taken p = effort other p := by
  induction p generalizing taken other with
  | nil => rfl
  | cons peg p ih =>
    rw [effort, effort, ih (taken := peg :: taken) (other := peg :: other) (by grind)]
    grind

theorem effort_step (h : Step a b p q) (taken : List Nat) : effort taken q ≤ effort taken p + 1 := by
  induction h generalizing taken with
  | @largest rest =>
    have := effort_congr (p := rest) (taken := a :: taken) (other := b :: taken) (by grind)
    grind [effort]
  | @smaller peg _ _ _ ih => have := ih (peg :: taken); simp only [effort]; omega

theorem spent_away (h : home ∉ p) : spent home p = effort [home] p := by
  cases p <;> grind [spent, effort]

theorem spent_step (h : Step a b p q) : spent home q ≤ spent home p + 1 := by
  induction h with
  | @largest rest ha hb =>
    have := effort_congr (p := rest) (taken := [a, home]) (other := [home]) (by grind)
    have := effort_congr (p := rest) (taken := [b, home]) (other := [home]) (by grind)
    have := @spent_away home rest
    simp only [spent, effort]
    grind
  | @smaller peg _ _ step ih =>
    have := effort_step (step.smaller (peg := peg)) [home]
    simp only [spent]
    split <;> assumption

theorem spent_tower : spent home (replicate n home) = 0 := by
  induction n <;> simp [List.replicate_succ, spent, *]

theorem effort_ge (taken unused : List Nat) (all : ∀ peg ∈ p, peg ∈ taken ∨ peg ∈ unused) :
    p.length + (p.length - unused.length) ≤ effort taken p := by
  induction p generalizing taken unused with
  | nil => simp
  | cons peg p ih =>
    by_cases h : peg ∈ taken
    · have := ih (peg :: taken) unused (by grind)
      simp [effort, h]; omega
    · have mem : peg ∈ unused := by grind
      have := ih (peg :: taken) (unused.erase peg) (by grind)
      have := List.length_pos_of_mem mem
      have := List.length_erase_of_mem mem
      simp [effort, h]; omega

/-- The fewest moves that can take `n` disks off two pegs. -/
def clearing (pegs n : Nat) : Nat := n + (n - (pegs - 2))

theorem spent_cleared (hp : Within pegs p) (ha : a < pegs) (hb : b < pegs) (hne : a ≠ b)
    (na : a ∉ p) (nb : b ∉ p) : clearing pegs p.length ≤ spent a p := by
  have := effort_ge (p := p) [a] (((List.range pegs).erase a).erase b) fun peg h => .inr <| by
    rw [List.mem_erase_of_ne (by grind), List.mem_erase_of_ne (by grind)]
    exact List.mem_range.mpr (hp peg h)
  rw [List.length_erase_of_mem ((List.mem_erase_of_ne hne.symm).mpr (by simpa)),
    List.length_erase_of_mem (by simpa), List.length_range] at this
  rw [spent_away na, clearing]
  omega

/-- A walk that frees the largest disk, or ends with it freed, has cleared two pegs on the way. -/
theorem walk_to_cleared (walk : Walk (· < pegs) p moves q) (hp : p = a :: r) (hq : q = b :: s)
    (inside : Within pegs r) (cleared : b = a → clearing pegs s.length ≤ spent a s) :
    clearing pegs r.length ≤ spent a r + moves.length := by
  induction walk generalizing r with
  | nil => grind
  | cons ha hb hne step _ ih =>
    subst hp
    cases step with
    | largest na nb => have := spent_cleared inside ha hb hne na nb; omega
    | smaller step =>
      have := ih rfl hq (step.within hb inside)
      have := spent_step (home := a) step
      simp only [step.length, List.length_cons] at *
      omega

theorem walk_to_tower (walk : Walk (· < pegs) p moves q) (hp : p = a :: r)
    (hq : q = b :: replicate r.length b) (inside : Within pegs r) (hb : b < pegs) (hne : a ≠ b) :
    2 * clearing pegs r.length + 1 ≤ spent a r + moves.length := by
  induction walk generalizing r with
  | nil => grind
  | cons hx hy hxy step rest ih =>
    subst hp
    cases step with
    | largest na nb =>
      have := spent_cleared inside hx hy hxy na nb
      obtain ⟨back, walk, length⟩ := Reach.symm ⟨_, rest, rfl⟩
      have := walk_to_cleared walk hq rfl (within_tower hb)
        (by rintro rfl; exact spent_cleared inside hy hx hxy.symm nb na)
      simp [spent_tower] at this ⊢
      omega
    | smaller step =>
      have := ih rfl (by rw [hq, step.length]) (step.within hy inside)
      have := spent_step (home := a) step
      simp only [step.length, List.length_cons] at *
      omega

theorem room_one (s : Nat) : room s 1 = s + 1 := by
  induction s with
  | zero => rfl
  | succ s ih => rw [room_succ, room_zero]; simp [ih]; omega

theorem room_two (s : Nat) : 2 * room s 2 = (s + 2) * (s + 1) := by
  induction s with
  | zero => rfl
  | succ s ih => rw [room_succ, room_one]; grind only

theorem lowTowersNeedTheCount : Statement.LowTowersNeedTheCount := by
  intro n pegs a b moves three low ha hb hne solves
  obtain _ | n := n
  · simp [count]
  obtain ⟨s, rfl⟩ : ∃ s, pegs = s + 1 + 2 := ⟨pegs - 3, by omega⟩
  simp only [← boardOf_tower] at solves
  obtain ⟨_, walk, length⟩ := reach_of_solves (within_tower ha) (by simp) solves
  have bound := walk_to_tower (r := replicate n a) walk rfl (by simp [List.replicate_succ])
    (within_tower ha) hb hne
  have fits : n + 1 ≤ room (s + 1) 2 := by
    rw [show s + 1 + 2 - 1 = s + 1 + 1 by omega, ← room_two] at low
    omega
  rw [Nat.add_sub_cancel, count_of_room fits]
  simp [upTo, room_zero, room_one, clearing, spent_tower] at bound ⊢
  omega

end Hanoi
