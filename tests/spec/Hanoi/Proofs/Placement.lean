import Hanoi.Proofs.Legal

/-!
A legal board is the same thing as a placement: each disk's peg, largest disk first. Induction on
the largest disk is easy there, so the proofs about lengths work on placements.
-/

namespace Hanoi

def stackOf : (placed : List Nat) → (peg : Nat) → List Nat
  | [], _ => []
  | largest :: rest, peg => stackOf rest peg ++ if largest = peg then [rest.length + 1] else []

def boardOf (pegs : Nat) (placed : List Nat) : Board := (List.range pegs).map (stackOf placed)

def Within (pegs : Nat) (placed : List Nat) : Prop := ∀ peg ∈ placed, peg < pegs

/-- One disk goes from `a` to `b`, where no smaller one is. -/
inductive Step (a b : Nat) : List Nat → List Nat → Prop
  | largest {rest} : a ∉ rest → b ∉ rest → Step a b (a :: rest) (b :: rest)
  | smaller {peg p q} : Step a b p q → Step a b (peg :: p) (peg :: q)

variable {a b n pegs : Nat} {p q : List Nat} {board : Board}

theorem Step.length (h : Step a b p q) : q.length = p.length := by
  induction h <;> simp [*]

theorem Step.symm (h : Step a b p q) : Step b a q p := by
  induction h with
  | largest ha hb => exact .largest hb ha
  | smaller _ ih => exact ih.smaller

theorem Step.within (h : Step a b p q) (hb : b < pegs) (hp : Within pegs p) : Within pegs q := by
  induction h <;> simp_all [Within]

theorem stackOf_le {disk : Nat} (h : disk ∈ stackOf p a) : disk ≤ p.length := by
  induction p <;> grind [stackOf]

theorem stackOf_nil : stackOf p a = [] ↔ a ∉ p := by
  induction p with
  | nil => simp [stackOf]
  | cons peg rest ih => simp [stackOf, ih]; grind

theorem Step.stacks (h : Step a b p q) (hne : a ≠ b) :
    ∃ disk, stackOf p a = disk :: stackOf q a ∧ stackOf q b = disk :: stackOf p b ∧
      (∀ under ∈ stackOf p b, disk < under) ∧ ∀ c, c ≠ a → c ≠ b → stackOf q c = stackOf p c := by
  induction h with
  | @largest rest ha hb =>
    refine ⟨rest.length + 1, ?_⟩
    simp [stackOf, stackOf_nil.mpr ha, stackOf_nil.mpr hb, hne, hne.symm]
    grind
  | @smaller peg p q step ih =>
    obtain ⟨disk, ha, hb, fits, others⟩ := ih
    have : disk ≤ p.length := stackOf_le (a := a) (by simp [ha])
    refine ⟨disk, ?_, ?_, ?_, ?_⟩
    · simp [stackOf, ha, step.length]
    · simp [stackOf, hb, step.length]
    · grind [stackOf]
    · intro c ca cb; simp [stackOf, others c ca cb, step.length]

theorem step_of_stacks {disk : Nat} {rest : List Nat} (top : stackOf p a = disk :: rest)
    (fits : ∀ under ∈ stackOf p b, disk < under) : ∃ q, Step a b p q := by
  induction p generalizing rest with
  | nil => simp [stackOf] at top
  | cons peg p ih =>
    have fits : ∀ under ∈ stackOf p b, disk < under := fun _ h => fits _ (by simp [stackOf, h])
    cases h : stackOf p a with
    | cons d r =>
      obtain ⟨q, step⟩ := ih (rest := r) (by grind [stackOf]) fits
      exact ⟨_, step.smaller⟩
    | nil =>
      obtain ⟨rfl, rfl⟩ : peg = a ∧ disk = p.length + 1 := by grind [stackOf]
      refine ⟨_, .largest (stackOf_nil.mp h) (stackOf_nil.mp ?_)⟩
      refine List.eq_nil_iff_forall_not_mem.mpr fun under h => ?_
      have := stackOf_le h
      grind

theorem boardOf_get : (boardOf pegs p)[a]? = if a < pegs then some (stackOf p a) else none := by
  grind [boardOf]

theorem Step.boardOf_eq (h : Step a b p q) (hne : a ≠ b) {disk : Nat} {rest : List Nat}
    (top : stackOf p a = disk :: rest) :
    boardOf pegs q = ((boardOf pegs p).set a rest).set b (disk :: stackOf p b) := by
  obtain ⟨d, ha, hb, -, others⟩ := h.stacks hne
  refine List.ext_getElem (by simp [boardOf]) fun c _ _ => ?_
  simp only [boardOf, List.getElem_set, List.getElem_map, List.getElem_range]
  grind

theorem Step.plays (h : Step a b p q) (hne : a ≠ b) (ha : a < pegs) (hb : b < pegs) :
    play .classic (boardOf pegs p) { source := a, target := b } = .ok (boardOf pegs q) := by
  obtain ⟨disk, top, -, fits, -⟩ := h.stacks hne
  exact play_ok.mpr ⟨disk, _, _, by simp [boardOf_get, ha, top], by simp [boardOf_get, hb],
    hne, rfl, rfl, fits, h.boardOf_eq hne top⟩

theorem step_of_play {move : Move} (h : play .classic (boardOf pegs p) move = .ok board) :
    move.source < pegs ∧ move.target < pegs ∧ move.source ≠ move.target ∧
    ∃ q, Step move.source move.target p q ∧ board = boardOf pegs q := by
  obtain ⟨disk, rest, target, hs, ht, hne, -, -, fits, rfl⟩ := play_ok.mp h
  simp [boardOf_get] at hs ht
  obtain ⟨hb, rfl⟩ := ht
  obtain ⟨q, step⟩ := step_of_stacks hs.2 fits
  exact ⟨hs.1, hb, hne, q, step, (step.boardOf_eq hne hs.2).symm⟩

theorem boardOf_injective (hp : Within pegs p) (length : q.length = p.length)
    (h : boardOf pegs p = boardOf pegs q) : p = q := by
  have same : ∀ c < pegs, stackOf p c = stackOf q c := by simpa [boardOf] using h
  clear h
  induction p generalizing q with
  | nil => simp_all
  | cons a p ih =>
    obtain _ | ⟨b, q⟩ := q
    · simp at length
    replace length : q.length = p.length := by simpa using length
    obtain rfl : b = a := by
      have : p.length + 1 ∈ stackOf (b :: q) a := by
        rw [← same a (hp a (by simp))]; simp [stackOf]
      have := @stackOf_le a q (p.length + 1)
      grind [stackOf]
    rw [ih (q := q) (by grind [Within]) length (by simpa [stackOf, length] using same)]

theorem boardOf_tower : boardOf pegs (List.replicate n a) = tower n pegs a := by
  refine List.map_congr_left fun peg _ => ?_
  induction n with
  | zero => simp [stackOf]
  | succ n ih =>
    simp only [List.replicate_succ, stackOf, ih, List.range'_concat, List.length_replicate]
    grind

theorem within_tower (h : a < pegs) : Within pegs (List.replicate n a) := by
  grind [Within]

@[simp] theorem placement_length : (placement board n).length = n := by
  induction n <;> simp [placement, *]

theorem stackOf_placement : stackOf (placement board n) a =
    (List.range' 1 n).filter fun disk => board.findIdx (disk ∈ ·) = a := by
  induction n with
  | zero => simp [placement, stackOf]
  | succ n ih =>
    simp [placement, stackOf, ih, List.range'_concat, List.filter_cons, Nat.add_comm]

theorem sorted_ext (hp : p.Pairwise (· < ·)) (hq : q.Pairwise (· < ·))
    (same : ∀ x, x ∈ p ↔ x ∈ q) : p = q := by
  induction p generalizing q with
  | nil => exact (List.eq_nil_iff_forall_not_mem.mpr (by simpa using same)).symm
  | cons a p ih =>
    obtain _ | ⟨b, q⟩ := q
    · simpa using same a
    have := (List.pairwise_cons.mp hp).1
    have := (List.pairwise_cons.mp hq).1
    obtain rfl : a = b := by have := same a; have := same b; grind
    rw [ih (q := q) hp.tail hq.tail fun x => by have := same x; grind]

theorem Legal.found (legal : Legal n board) {disk : Nat} (h : 1 ≤ disk ∧ disk ≤ n) :
    ∃ stack, board[board.findIdx (disk ∈ ·)]? = some stack ∧ disk ∈ stack := by
  have inside : board.findIdx (disk ∈ ·) < board.length := by simpa using legal.mem.mpr h
  exact ⟨_, List.getElem?_eq_getElem inside, by simpa using List.findIdx_getElem (w := inside)⟩

theorem Legal.within (legal : Legal n board) : Within board.length (placement board n) := by
  suffices ∀ m ≤ n, Within board.length (placement board m) from this n (by simp)
  intro m
  induction m with
  | zero => simp [Within, placement]
  | succ m ih =>
    intro h
    obtain ⟨stack, found, -⟩ := legal.found (disk := m + 1) (by omega)
    exact List.forall_mem_cons.mpr ⟨(List.getElem?_eq_some_iff.mp found).1, ih (by omega)⟩

theorem Legal.boardOf (legal : Legal n board) :
    boardOf board.length (placement board n) = board := by
  refine List.ext_getElem (by simp [Hanoi.boardOf]) fun peg _ h => ?_
  simp only [Hanoi.boardOf, List.getElem_map, List.getElem_range, stackOf_placement]
  refine sorted_ext (.filter _ List.pairwise_lt_range') (legal.1 _ (by simp)) fun disk => ?_
  simp only [List.mem_filter, List.mem_range'_1, decide_eq_true_eq]
  constructor
  · rintro ⟨inside, rfl⟩
    obtain ⟨stack, found, mem⟩ := legal.found (disk := disk) (by omega)
    exact (List.getElem?_eq_some_iff.mp found).2 ▸ mem
  · intro mem
    have inside := legal.mem.mp ⟨_, List.getElem_mem h, mem⟩
    obtain ⟨stack, found, there⟩ := legal.found inside
    exact ⟨by omega, legal.one_peg found (List.getElem?_eq_getElem h) there mem⟩

end Hanoi
