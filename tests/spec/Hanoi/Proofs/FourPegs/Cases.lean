import Hanoi.Proofs.FourPegs.Bound
import Hanoi.Proofs.FourPegs.UnusedPeg

/-!
The cases of the induction step. The largest disk, `n`, starts on the peg `home` and ends on `goal`.
The other disks end on `goal` or `side`. Of the disks that start on `home`, the largest one that
ever stands on `side` is the visitor. Those that are larger still have only three pegs.
-/

namespace Hanoi.FourPegs

/-- The largest disk's way from `home` to `goal`, between the times `start` and `stop`. -/
structure Crossing (H : History) (n : Nat) where
  (home spare goal side : Fin 4)
  /-- The largest disk first moves just after `first`, and last moves just after `last`. -/
  (start first last stop : Nat)
  pegs : [home, spare, goal, side].Nodup
  order : start ≤ first ∧ first ≤ last ∧ last < stop
  waits : ∀ i, start ≤ i → i ≤ first → H.peg i n = home
  leaves : H.peg (first + 1) n ≠ home
  away : H.peg last n ≠ goal
  arrives : H.peg (last + 1) n = goal
  ends : ∀ k < n + 1, H.peg stop k ≠ home ∧ H.peg stop k ≠ spare

/-- Of the two pegs that are neither `side` nor `empty`, one is `goal` or `source`, and the other
is `home` or `spare`. -/
theorem two_pegs_left {home spare goal side source empty : Fin 4}
    (pegs : [home, spare, goal, side].Nodup) (away : source ≠ goal) (off : source ≠ side)
    (second : empty ≠ side) : ∃ a b, (a = goal ∨ a = source) ∧ (b = home ∨ b = spare) ∧
      ∀ x, x ≠ side → x ≠ empty → x = a ∨ x = b := by
  have all := four_pegs pegs
  obtain rfl | rfl | rfl | rfl := all empty
  · exact ⟨goal, spare, by simp, by simp, fun x => by have := all x; grind⟩
  · exact ⟨goal, home, by simp, by simp, fun x => by have := all x; grind⟩
  · obtain rfl | rfl | rfl | rfl := all source
    · exact ⟨source, spare, by simp, by simp, fun x => by have := all x; grind⟩
    · exact ⟨source, home, by simp, by simp, fun x => by have := all x; grind⟩
    all_goals contradiction
  · contradiction

namespace Crossing

variable {H : History} {i n tier tiers visitor : Nat} (C : Crossing H n)

def StartsHome (k : Nat) : Prop := H.peg C.start k = C.home

def AvoidsSide (k : Nat) : Prop := ∀ i, C.start ≤ i → i ≤ C.stop → H.peg i k ≠ C.side

/-- What each case has to show. -/
def IsLong (tiers : Nat) : Prop :=
  psi tiers C.StartsHome (n + 1) ≤ H.cost (· < n + 1) C.start C.stop

/-- The disks that start on `home` and are larger than the visitor. -/
def Larger (visitor k : Nat) : Prop := C.StartsHome k ∧ visitor < k

theorem apart : C.home ≠ C.spare ∧ C.home ≠ C.goal ∧ C.home ≠ C.side ∧ C.spare ≠ C.goal ∧
    C.spare ≠ C.side ∧ C.goal ≠ C.side := by
  simpa [and_assoc] using C.pegs

theorem largest_home : C.StartsHome n := C.waits _ (Nat.le_refl _) C.order.1

theorem clear_at_first : H.Clear C.first n C.home :=
  H.clear_source (C.waits _ C.order.1 (Nat.le_refl _)) C.leaves

theorem clear_at_stop {b : Fin 4} (is : b = C.home ∨ b = C.spare) : H.Clear C.stop n b := by
  have := C.ends
  have := C.apart
  obtain rfl | rfl := is
  · exact ⟨C.spare, by grind⟩
  · exact ⟨C.home, by grind⟩

theorem largest_moves : 1 ≤ H.cost (· = n) C.start C.stop :=
  have := C.order
  H.cost_pos (by omega) (C.largest_home ▸ (C.ends n (by omega)).1.symm)

/-- Unless the largest disk comes from `side`, the others then stand there and on one more peg. -/
theorem pegs_at_last (off : H.peg C.last n ≠ C.side) : ∃ b, (b = C.home ∨ b = C.spare) ∧
    ∀ k < n, H.peg C.last k = C.side ∨ H.peg C.last k = b := by
  have free := H.free C.last n (C.arrives ▸ C.away)
  have all := four_pegs C.pegs
  have away := C.away
  rw [C.arrives] at free
  by_cases H.peg C.last n = C.home
  · exact ⟨C.spare, .inr rfl, fun k _ => by have := all (H.peg C.last k); grind⟩
  · have := all (H.peg C.last n)
    exact ⟨C.home, .inl rfl, fun k _ => by have := all (H.peg C.last k); grind⟩

/-- The induction pays for all but the largest disk before that moves. What it adds to Ψ is left. -/
theorem isLong_of_rest (bound : Bound tiers n) (few : fromTier C.StartsHome (n + 1) (i + 1) ≤ i + 1)
    (rest : 2 ^ i ≤ H.cost (· < n) C.first C.stop + 1) : C.IsLong tiers := by
  have := C.order
  have : psi tiers C.StartsHome n ≤ _ := bound H C.start C.first C.home (by omega) C.clear_at_first
  have := psi_succ_le tiers few
  have := C.largest_moves
  have := H.cost_split (· < n) C.start C.first C.stop
  have := H.cost_add_le (· < n) (· = n) (· < n + 1) C.start C.stop
  unfold IsLong
  omega

theorem fromTier_le (low : visitor < triangle i) :
    fromTier C.StartsHome (n + 1) i ≤ size (C.Larger visitor) n + 1 := by
  have : fromTier C.StartsHome n i ≤ size (C.Larger visitor) n := size_mono n (by grind [Larger])
  simp only [fromTier, size] at this ⊢
  split <;> omega

/-- There is no visitor. -/
theorem no_visitor (avoids : ∀ k < n + 1, C.StartsHome k → C.AvoidsSide k) : C.IsLong tiers := by
  have := C.order
  have := H.cost_of_unused_peg C.StartsHome (n + 1) C.start C.stop C.home C.goal C.side (by omega)
    C.apart.2.1 (fun k lt home => ⟨home, by
      have := avoids k lt home C.stop (by omega) (by omega)
      have := C.ends k lt
      have := four_pegs C.pegs (H.peg C.stop k)
      grind⟩) avoids
  have := psi_lt tiers C.StartsHome (n + 1)
  have := H.cost_mono (fun k => C.StartsHome k ∧ k < n + 1) (· < n + 1) C.start C.stop
  unfold IsLong
  omega

/-- The visitor is the largest disk. It reaches `side` just after `visit`. -/
theorem largest_visits {visit : Nat} (bound : Bound tiers n) (enough : n ≤ tiers)
    (order : C.first ≤ visit ∧ visit ≤ C.last) (clear : H.Clear visit n C.side) :
    C.IsLong tiers := by
  have := C.order
  obtain ⟨tier, high, low⟩ := exists_tier n
  have few : fromTier C.StartsHome (n + 1) (tier + 1) ≤ size (fun k => 0 ≤ k ∧ k < 0) (n + 1) :=
    size_mono _ (by grind)
  rw [size_interval] at few
  refine C.isLong_of_rest (i := tier) bound (by omega) ?_
  have := shared_ge (tiers := tiers) high (by have := le_triangle tier; omega)
  suffices shared tiers n ≤ H.cost (· < n) C.first C.stop by omega
  by_cases source : H.peg C.last n = C.side
  · refine bound.through (i := C.last) (by omega) C.clear_at_first (C.clear_at_stop (.inr rfl)) ?_
    intro k lt
    have := H.free C.last n (C.arrives ▸ C.away) k lt
    have := four_pegs C.pegs (H.peg C.last k)
    grind [C.arrives]
  · obtain ⟨b, is, between⟩ := C.pegs_at_last source
    have := bound.through (i := C.last) (by omega) clear (C.clear_at_stop is) between
    have := H.cost_split (· < n) C.first visit C.stop
    omega

variable (avoids : ∀ k < n + 1, C.Larger visitor k → C.AvoidsSide k) (lt : visitor < n)
include avoids lt

theorem largest_avoids : C.AvoidsSide n := avoids n (by omega) ⟨C.largest_home, lt⟩

/-- So many disks are larger than the visitor that their way to `goal` is long enough. -/
theorem many_larger (bound : Bound tiers n)
    (many : visitor < triangle (size (C.Larger visitor) n + 1)) : C.IsLong tiers := by
  have := C.order
  refine C.isLong_of_rest bound (C.fromTier_le many) ?_
  obtain ⟨b, is, between⟩ :=
    C.pegs_at_last (C.largest_avoids avoids lt C.last (by omega) (by omega))
  have := H.cost_of_unused_peg (C.Larger visitor) n C.last C.stop b C.goal C.side (by omega)
    (by grind [C.apart])
    (fun k lt larger => by
      have := avoids k (by omega) larger C.last (by omega) (by omega)
      have := avoids k (by omega) larger C.stop (by omega) (by omega)
      have := C.ends k (by omega)
      have := four_pegs C.pegs (H.peg C.stop k)
      grind)
    (fun k _ larger i _ => avoids k (by omega) larger i (by omega))
  have := H.cost_mono (fun k => C.Larger visitor k ∧ k < n) (· < n) C.last C.stop
  have := H.cost_split (· < n) C.first C.last C.stop
  omega

/-- Few are larger, and the visitor reaches `side` after the largest disk's last move. -/
theorem late_visit {visit : Nat} (bounds : ∀ m ≤ n, Bound tiers m) (enough : n ≤ tiers)
    (high : triangle tier ≤ visitor) (low : visitor < triangle (tier + 1))
    (few : size (C.Larger visitor) n < tier) (order : C.last ≤ visit ∧ visit ≤ C.stop)
    (clear : H.Clear visit visitor C.side) : C.IsLong tiers := by
  have := C.order
  refine C.isLong_of_rest (i := tier) (bounds n (by omega))
    (by have := C.fromTier_le low; omega) ?_
  have := shared_ge (tiers := tiers) high (by have := le_triangle tier; omega)
  have := H.cost_split (· < n) C.first C.last C.stop
  have := H.cost_mono (· < visitor) (· < n) C.last C.stop
  suffices shared tiers visitor ≤ H.cost (· < visitor) C.last C.stop by omega
  have off := C.largest_avoids avoids lt C.last (by omega) (by omega)
  have goalClear := H.clear_target C.away C.arrives
  have sourceClear := H.clear_source rfl (C.arrives ▸ C.away.symm)
  obtain ⟨empty, _, between⟩ := clear
  obtain ⟨a, b, first, second, cover⟩ := two_pegs_left C.pegs C.away off ‹empty ≠ C.side›
  exact (bounds visitor (by omega)).through (a := a) order
    (.mono (n := n) (by obtain rfl | rfl := first <;> assumption) (by omega))
    ((C.clear_at_stop second).mono (by omega))
    fun k lt => cover _ (between k lt).1 (between k lt).2

/-- Before the largest disk first moves, those between it and the visitor move on three pegs. -/
theorem cost_of_larger :
    2 ^ size (C.Larger visitor) n ≤
      H.cost (fun k => C.Larger visitor k ∧ k < n) C.start C.first + 1 := by
  have := C.order
  have off := C.largest_avoids avoids lt
  have waits := C.waits C.first (by omega) (by omega)
  obtain ⟨c, ⟨ne, -⟩, third⟩ := H.on_third_peg (waits ▸ C.leaves.symm)
    (off C.first (by omega) (by omega)) (off _ (by omega) (by omega))
  exact H.cost_of_unused_peg (C.Larger visitor) n C.start C.first C.home c C.side (by omega)
    (waits ▸ ne.symm)
    (fun k lt larger =>
      ⟨larger.1, third k lt (avoids k (by omega) larger _ (by omega) (by omega))⟩)
    (fun k _ larger i after _ => avoids k (by omega) larger i after (by omega))

/-- From the visit on, the disks on `side` and on one more peg at the time `last` pay their Ψ. -/
theorem cost_after_visit {visit : Nat} (bounds : ∀ m ≤ n, Bound tiers m) (early : visit ≤ C.last)
    (clear : H.Clear visit visitor C.side) :
    shared tiers (visitor + size (C.Larger visitor) n) ≤
      H.cost (· < visitor) visit C.last + H.cost (· < n) C.last C.stop := by
  have := C.order
  obtain ⟨b, is, between⟩ :=
    C.pegs_at_last (C.largest_avoids avoids lt C.last (by omega) (by omega))
  have := (bounds visitor (by omega)).backwards early clear
  have := bounds n (by omega) H C.last C.stop b (by omega) (C.clear_at_stop is)
  have disks := size_add_le (A := fun k => 0 ≤ k ∧ k < visitor) (B := C.Larger visitor)
    (C := fun k => k < visitor ∨ C.Larger visitor k) n (by grind [Larger])
  rw [size_interval, Nat.min_eq_left (by omega), Nat.sub_zero] at disks
  have := shared_le_psi (A := (H.peg C.last · = C.side)) (B := (H.peg C.last · = b)) tiers
    (Nat.le_of_lt lt) disks fun k lt => by
      have := fun larger => avoids k (by omega) larger C.last (by omega) (by omega)
      grind
  omega

/-- Few are larger, and the visitor reaches `side` before the largest disk's last move. -/
theorem early_visit {leave visit : Nat} (bounds : ∀ m ≤ n, Bound tiers m)
    (few : triangle (size (C.Larger visitor) n + 1) ≤ visitor)
    (order : C.start ≤ leave ∧ leave ≤ visit ∧ visit < C.last)
    (leaves : H.Clear leave visitor C.home) (clear : H.Clear visit visitor C.side)
    (home : C.StartsHome visitor) (visits : H.peg (visit + 1) visitor = C.side) :
    C.IsLong tiers := by
  have := C.order
  have needed := psi_le_shared (E := C.StartsHome) (n := n + 1) tiers (by omega) few
    (by rw [size]; exact Nat.add_le_add (Nat.le_refl _) (by split <;> omega))
  have parking : psi tiers C.StartsHome visitor ≤ _ :=
    bounds visitor (by omega) H C.start leave C.home order.1 leaves
  have afterVisit := C.cost_after_visit avoids lt bounds (by omega) clear
  -- The moves that those two leave out: of the visitor, of the larger disks, and of the largest.
  have ofVisitor := H.cost_pos (k := visitor) (s := C.start) (t := visit + 1) (by omega)
    (by rw [home, visits]; exact C.apart.2.2.1)
  have ofLarger := C.cost_of_larger avoids lt
  have ofLargest := C.largest_moves
  have := H.cost_split (· < visitor) C.start leave C.last
  have := H.cost_split (· < visitor) leave visit C.last
  have := H.cost_split (· = visitor) C.start (visit + 1) C.last
  have := H.cost_split (fun k => C.Larger visitor k ∧ k < n) C.start C.first C.last
  have := H.cost_add_le (· < visitor) (· = visitor) (· ≤ visitor) C.start C.last
  have := H.cost_add_le (· ≤ visitor) (fun k => C.Larger visitor k ∧ k < n) (· < n) C.start C.last
    (by grind [Larger])
  have := H.cost_split (· < n) C.start C.last C.stop
  have := H.cost_add_le (· < n) (· = n) (· < n + 1) C.start C.stop
  unfold IsLong
  omega

end Crossing
end Hanoi.FourPegs
