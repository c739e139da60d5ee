import Hanoi.Proofs.Route

/-! A largest disk that starts where it is to end changes nothing: leave its moves out. -/

namespace Hanoi

variable {rules : Rules} {a m n pegs t : Nat} {p q : List Nat} {board : Board}

theorem Route.tail (route : Route rules pegs t p q) :
    ∃ s ≤ t, Route rules pegs s p.tail q.tail := by
  induction route with
  | nil => exact ⟨0, by omega, .nil⟩
  | cons ha hb hne allowed step _ ih =>
    obtain ⟨s, _, route⟩ := ih
    cases step with
    | largest => exact ⟨s, by omega, route⟩
    | smaller step => exact ⟨s + 1, by omega, .cons ha hb hne allowed step route⟩

theorem least_cons : Least rules pegs t (a :: p) (a :: q) ↔ Least rules pegs t p q := by
  constructor
  · intro ⟨route, least⟩
    obtain ⟨s, le, route⟩ := route.tail
    exact ⟨route.cast (Nat.le_antisymm le (least s (route.above a))),
      fun s route => least s (route.above a)⟩
  · refine fun ⟨route, least⟩ => ⟨route.above a, fun s route => ?_⟩
    obtain ⟨fewer, le, route⟩ := route.tail
    exact Nat.le_trans (least fewer route) le

theorem findIdx_large {disk : Nat} (lt : m < disk) :
    (large m board).findIdx (disk ∈ ·) = board.findIdx (disk ∈ ·) := by
  induction board <;> simp_all [large, List.findIdx_cons]

theorem small_boardOf (le : m ≤ n) :
    small m (boardOf pegs (placement board n)) = boardOf pegs (placement board m) := by
  simp only [small, boardOf, List.map_map]
  refine List.map_congr_left fun peg _ => ?_
  induction le with
  | refl => exact List.filter_eq_self.mpr fun disk mem => by simpa using stackOf_le mem
  | @step n le ih => rw [← ih]; simp [placement, stackOf]; exact fun _ => Nat.lt_succ_of_le le

theorem within_placement (le : m ≤ n) (inside : Within pegs (placement board n)) :
    Within pegs (placement board m) := by
  induction le with
  | refl => exact inside
  | step _ ih => exact ih (List.forall_mem_cons.mp inside).2

theorem settledDisksChangeNothing : Statement.SettledDisksChangeNothing := by
  intro rules n m start goal length hstart hgoal le same
  have pegs : goal.length = start.length := by simpa [large] using congrArg List.length same.symm
  have goalIs := pegs ▸ hgoal.boardOf
  have whole := fewest_iff_least (rules := rules) (t := length) (q := placement goal n)
    hstart.within (by simp)
  have part := fewest_iff_least (rules := rules) (t := length) (q := placement goal m)
    (within_placement le hstart.within) (by simp)
  rw [← small_boardOf (board := start) le, ← small_boardOf (board := goal) le] at part
  rw [hstart.boardOf, goalIs] at whole part
  rw [whole, part]
  clear whole part goalIs hstart hgoal
  induction le with
  | refl => rfl
  | @step n le ih =>
    have lt : m < n + 1 := Nat.lt_succ_of_le le
    rw [placement, placement, ← findIdx_large lt, same, findIdx_large lt, least_cons]
    exact ih

end Hanoi
