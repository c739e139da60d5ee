import Hanoi.Proofs.Placement

/-! Lists of classic moves between placements. -/

namespace Hanoi

/-- The moves lead from one placement to the other, and touch only pegs that are `free`. -/
inductive Walk (free : Nat → Prop) : List Nat → List Move → List Nat → Prop
  | nil {p} : Walk free p [] p
  | cons {a b p q r moves} : free a → free b → a ≠ b → Step a b p q → Walk free q moves r →
      Walk free p ({ source := a, target := b } :: moves) r

variable {free more : Nat → Prop} {a b pegs s t : Nat} {p q r : List Nat} {moves others : List Move}

theorem Walk.append (h : Walk free p moves q) (next : Walk free q others r) :
    Walk free p (moves ++ others) r := by
  induction h with
  | nil => exact next
  | cons ha hb hne step _ ih => exact .cons ha hb hne step (ih next)

theorem Walk.mono (h : Walk free p moves q) (wider : ∀ peg, free peg → more peg) :
    Walk more p moves q := by
  induction h with
  | nil => exact .nil
  | cons ha hb hne step _ ih => exact .cons (wider _ ha) (wider _ hb) hne step ih

theorem Walk.above (h : Walk free p moves q) (larger : List Nat) :
    Walk free (larger ++ p) moves (larger ++ q) := by
  induction h with
  | nil => exact .nil
  | cons ha hb hne step _ ih =>
    refine .cons ha hb hne ?_ ih
    clear ih
    induction larger with
    | nil => exact step
    | cons _ _ ih => exact ih.smaller

theorem Step.beside (h : Step a b p q) (ha : a ∉ r) (hb : b ∉ r) : Step a b (p ++ r) (q ++ r) := by
  induction h with
  | largest => exact .largest (by simp [*]) (by simp [*])
  | smaller _ ih => exact ih.smaller

theorem Walk.beside (h : Walk free p moves q) (smaller : List Nat)
    (aside : ∀ peg, free peg → peg ∉ smaller) : Walk free (p ++ smaller) moves (q ++ smaller) := by
  induction h with
  | nil => exact .nil
  | cons ha hb hne step _ ih => exact .cons ha hb hne (step.beside (aside _ ha) (aside _ hb)) ih

theorem Walk.solves (h : Walk (· < pegs) p moves q) :
    Solves (boardOf pegs p) (boardOf pegs q) moves := by
  induction h with
  | nil => rfl
  | cons ha hb hne step _ ih => exact playAll_cons.mpr ⟨_, step.plays hne ha hb, ih⟩

/-- Some walk has this length. -/
def Reach (pegs length : Nat) (p q : List Nat) : Prop :=
  ∃ moves, Walk (· < pegs) p moves q ∧ moves.length = length

theorem Reach.refl : Reach pegs 0 p p := ⟨[], .nil, rfl⟩

theorem Step.reach (h : Step a b p q) (ha : a < pegs) (hb : b < pegs) (hne : a ≠ b) :
    Reach pegs 1 p q := ⟨_, .cons ha hb hne h .nil, rfl⟩

theorem Reach.trans : Reach pegs s p q → Reach pegs t q r → Reach pegs (s + t) p r
  | ⟨_, first, hs⟩, ⟨_, second, ht⟩ => ⟨_, first.append second, by simp [hs, ht]⟩

theorem Reach.above (largest : Nat) : Reach pegs t p q → Reach pegs t (largest :: p) (largest :: q)
  | ⟨_, walk, h⟩ => ⟨_, walk.above [largest], h⟩

theorem Reach.symm (h : Reach pegs t p q) : Reach pegs t q p := by
  obtain ⟨moves, walk, rfl⟩ := h
  induction walk with
  | nil => exact .refl
  | cons ha hb hne step _ ih => exact ih.trans (step.symm.reach hb ha hne.symm)

theorem reach_of_solves (hp : Within pegs p) (length : q.length = p.length)
    (h : Solves (boardOf pegs p) (boardOf pegs q) moves) : Reach pegs moves.length p q := by
  induction moves generalizing p with
  | nil => exact boardOf_injective hp length (Except.ok.inj h) ▸ .refl
  | cons move moves ih =>
    obtain ⟨next, played, rest⟩ := playAll_cons.mp h
    obtain ⟨ha, hb, hne, r, step, rfl⟩ := step_of_play played
    obtain ⟨_, walk, same⟩ := ih (step.within hb hp) (by rw [length, step.length]) rest
    exact ⟨_, .cons ha hb hne step walk, by simp [same]⟩

end Hanoi
