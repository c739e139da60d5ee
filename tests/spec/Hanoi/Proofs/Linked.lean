import Hanoi.Proofs.Legal

/-! The kernel's two tables against the plain stacks. -/

namespace Hanoi

theorem Linked.Follows.congr {a b : Linked} {stack : List Nat} (h : a.Follows stack)
    (floor : b.floor = a.floor) (same : ∀ disk ∈ stack, b.below disk = a.below disk) :
    b.Follows stack := by
  induction stack <;> simp_all [Linked.Follows]

/-- A stack whose disks are new can be linked in without a change for the others. -/
theorem link_stack (a : Linked) (stack : List Nat) (sorted : stack.Pairwise (· < ·)) :
    ∃ b : Linked, b.floor = a.floor ∧ b.Follows stack ∧
      ∀ disk, disk ∉ stack → b.below disk = a.below disk := by
  induction stack with
  | nil => exact ⟨a, rfl, trivial, by simp⟩
  | cons disk rest ih =>
    obtain ⟨b, floor, follows, same⟩ := ih sorted.tail
    have := (List.pairwise_cons.mp sorted).1
    refine ⟨{ b with below := fun d => if d = disk then rest.headD b.floor else b.below d },
      floor, ⟨by simp, follows.congr rfl (by grind)⟩, by grind⟩

theorem link_board (floor : Nat) (board : Board) (sorted : ∀ s ∈ board, s.Pairwise (· < ·))
    (apart : board.Pairwise fun a b => ∀ x ∈ a, ∀ y ∈ b, x ≠ y) :
    ∃ a : Linked, a.floor = floor ∧ ∀ stack ∈ board, a.Follows stack := by
  induction board with
  | nil => exact ⟨⟨floor, [], id⟩, rfl, by simp⟩
  | cons stack others ih =>
    obtain ⟨a, rfl, follow⟩ := ih (by grind) apart.tail
    obtain ⟨b, floor, follows, same⟩ := link_stack a stack (by grind)
    refine ⟨b, floor, List.forall_mem_cons.mpr ⟨follows, fun other h => ?_⟩⟩
    exact (follow other h).congr floor fun disk mem =>
      same disk fun twice => (List.pairwise_cons.mp apart).1 other h disk twice disk mem rfl

theorem everyBoardIsRepresented : Statement.EveryBoardIsRepresented := by
  intro n board floor legal
  obtain ⟨a, rfl, follow⟩ := link_board floor board legal.1 legal.apart
  exact ⟨{ a with top := board.map (·.headD a.floor) }, rfl, rfl,
    fun stack h => (follow stack h).congr rfl (by simp)⟩

theorem represents_after_move {n a b disk : Nat} {board : Board} {linked : Linked}
    {rest target : List Nat} (legal : Legal n board) (shown : linked.Represents board)
    (hs : board[a]? = some (disk :: rest)) (ht : board[b]? = some target) (hne : a ≠ b) :
    Linked.Represents
      { linked with
        top := (linked.top.set a (linked.below disk)).set b disk
        below := fun d => if d = disk then target.headD linked.floor else linked.below d }
      ((board.set a rest).set b (disk :: target)) := by
  have source := shown.2 _ (List.mem_of_getElem? hs)
  refine ⟨by simp [shown.1, source.1, List.map_set], fun stack h => ?_⟩
  have elsewhere : ∀ c s, board[c]? = some s → c ≠ a → disk ∉ s :=
    fun c s hc hne hmem => hne (legal.one_peg hc hs hmem (by simp))
  obtain ⟨c, hc⟩ := List.getElem?_of_mem h
  by_cases cb : c = b
  · obtain rfl : stack = disk :: target := by grind
    exact ⟨by simp, (shown.2 _ (List.mem_of_getElem? ht)).congr rfl (by grind)⟩
  by_cases ca : c = a
  · obtain rfl : stack = rest := by grind
    have := (List.pairwise_cons.mp (legal.1 _ (List.mem_of_getElem? hs))).1
    exact source.2.congr rfl (by grind)
  · have hc : board[c]? = some stack := by grind
    exact (shown.2 _ (List.mem_of_getElem? hc)).congr rfl (by grind)

theorem linkedPlaysAlike : Statement.LinkedPlaysAlike := by
  intro rules n board move linked legal low shown
  have pegs : linked.top.length = board.length := by simp [shown.1]
  have top : ∀ peg : Nat, linked.top[peg]? = board[peg]?.map (·.headD linked.floor) := by
    simp [shown.1]
  unfold play Linked.referee Linked.play
  simp only [top, pegs]
  cases hs : board[move.source]? with
  | none => have : ¬ move.source < board.length := by grind
            simp [this]
  | some source =>
  cases ht : board[move.target]? with
  | none => have : ¬ move.target < board.length := by grind
            simp [this]
  | some target =>
  have hsl : move.source < board.length := by grind
  have htl : move.target < board.length := by grind
  by_cases hne : move.source = move.target
  · obtain rfl : source = target := by grind
    simp [hne]
  cases hroute : rules.allows board.length move.source move.target
  · simp [hne, hsl, htl]
  have onto : target.headD linked.floor ≤ linked.floor := by
    have := fun d h => (legal.mem (disk := d)).mp ⟨_, List.mem_of_getElem? ht, h⟩
    cases target <;> simp at this ⊢ <;> omega
  cases source with
  | nil => simp_all
  | cons disk rest =>
  have := (legal.mem (disk := disk)).mp ⟨_, List.mem_of_getElem? hs, by simp⟩
  have real : disk ≠ linked.floor := by omega
  have fits : target.all (disk < ·) = decide (disk < target.headD linked.floor) := by
    have := legal.1 _ (List.mem_of_getElem? ht)
    cases target
    · grind
    · have := (List.pairwise_cons.mp this).1; grind
  have after := represents_after_move legal shown hs ht hne
  simp only [Option.map_some, List.headD_cons, fits]
  generalize target.headD linked.floor = under at after ⊢
  cases move.disk.any (· ≠ disk)
  · by_cases h : disk < under
    · simpa [hne, h, Nat.not_le.mpr h] using after
    · simp [hne, h, Nat.not_lt.mp h, real]
  · simp [hne, real]

theorem stack_of_links {a b : Linked} {s t : List Nat} (floor : b.floor = a.floor)
    (hs : a.Follows s) (ht : b.Follows t) (top : s.headD a.floor = t.headD a.floor)
    (lows : ∀ d ∈ s, d < a.floor) (lowt : ∀ d ∈ t, d < a.floor)
    (same : ∀ d ∈ s, a.below d = b.below d) : s = t := by
  induction s generalizing t with
  | nil => cases t <;> simp_all
  | cons d s ih => cases t with
    | nil => simp_all
    | cons e t =>
      have := ih hs.2 ht.2 (by have := hs.1; have := ht.1; grind) (by grind) (by grind) (by grind)
      grind

theorem links_of_stack {a b : Linked} {s : List Nat} (floor : b.floor = a.floor)
    (ha : a.Follows s) (hb : b.Follows s) : ∀ d ∈ s, a.below d = b.below d := by
  induction s <;> simp_all [Linked.Follows]

theorem linkedComparesAlike : Statement.LinkedComparesAlike := by
  intro n board goal a b legal legalGoal low floor ha hb
  constructor
  · rintro rfl
    refine ⟨by rw [ha.1, hb.1, floor], fun disk h1 hn => ?_⟩
    obtain ⟨stack, hstack, h⟩ := legal.mem.mpr ⟨h1, hn⟩
    exact links_of_stack floor (ha.2 _ hstack) (hb.2 _ hstack) disk h
  · rintro ⟨top, same⟩
    rw [ha.1, hb.1, floor] at top
    refine List.ext_getElem (by simpa using congrArg List.length top) fun peg h1 h2 => ?_
    have inBoard := fun d h => (legal.mem (disk := d)).mp ⟨_, List.getElem_mem h1, h⟩
    have inGoal := fun d h => (legalGoal.mem (disk := d)).mp ⟨_, List.getElem_mem h2, h⟩
    exact stack_of_links floor (ha.2 _ (List.getElem_mem h1)) (hb.2 _ (List.getElem_mem h2))
      (by simpa [h1, h2] using congrArg (·[peg]?) top) (by grind) (by grind) (by grind)

end Hanoi
