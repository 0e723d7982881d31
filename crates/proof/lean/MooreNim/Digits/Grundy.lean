import MooreNim.Digits.Conclusion

/-!
# Grundy values

The positions of value `v` are found as the losses are, among those that have no smaller value.
-/

open List

namespace Rules

variable {game : Rules} {x x' : List Nat} {u v : Nat}

theorem Grundy.unique (first : game.Grundy x u) (second : game.Grundy x v) : u = v := by
  induction first generalizing v with
  | already won => cases second with
    | already => rfl
    | least _ notWon => exact absurd won notWon
  | @least x u value notWon _ missing smaller ih => cases second with
    | already won => exact absurd won notWon
    | least value' _ options missing' smaller' =>
      have same (y) (move : game.Move x y) := ih y move (options y move)
      have := smaller v
      have := smaller' u
      grind

theorem Grundy.perm (grundy : game.Grundy x v) (unlabelled : game.Unlabelled) (same : x ~ x') : game.Grundy x' v := by
  induction grundy generalizing x' with
  | already stuck => exact .already (unlabelled.alreadyWon same.symm stuck)
  | @least x v value notWon _ missing smaller ih =>
    let origin (y' : List Nat) := Classical.epsilon fun y => y' ~ y ∧ game.Move x y
    have found {y'} (move : game.Move x' y') : y' ~ origin y' ∧ game.Move x (origin y') :=
      Classical.epsilon_spec (unlabelled same.symm move)
    refine .least (value ∘ origin) (notWon ∘ unlabelled.alreadyWon same)
      (fun _ move => ih _ (found move).2 (found move).1.symm)
      (fun _ move => missing _ (found move).2) fun u less => ?_
    obtain ⟨y, move, rfl⟩ := smaller u less
    obtain ⟨y', moved, move'⟩ := unlabelled same move
    exact ⟨y', move', (ih _ (found move').2 (found move').1.symm).unique (ih y move moved)⟩

end Rules

namespace Digits

variable {n v : Nat} {order : Arrangement} {game : Rules} {region : List Nat → Prop}
  {has : Nat → List Nat → Prop} {A B C : Automaton}

theorem Arrangement.grundy [suits : order.Suits game] {y} (grundy : game.Grundy (order.arrange y) v) : game.Grundy y v := by
  obtain same | unlabelled := suits.either
  · rwa [same] at grundy
  · exact grundy.perm unlabelled (order.perm y)

/-- The position has none of the values below `v`. -/
def AtLeast (has : Nat → List Nat → Prop) (v : Nat) (x : List Nat) : Prop := ∀ u < v, ¬ has u x

theorem Selects.atLeast_zero (inside : Selects n order A region) :
    Selects n order A fun x => region x ∧ AtLeast has 0 x := inside.congr (by simp [AtLeast])

theorem Selects.atLeast_succ (left : Selects n order A fun x => region x ∧ AtLeast has v x)
    (these : Selects n order B fun x => region x ∧ has v x)
    (defines : Defines n n C [A, B] (.and (.atom 1) (.not (.atom 2)))) :
    Selects n order C fun x => region x ∧ AtLeast has (v + 1) x :=
  (left.without these defines).congr fun _ => by simp only [AtLeast, Nat.forall_lt_succ_right]; grind

/-- The values up to `last` obey the rules. -/
def Values (n : Nat) (order : Arrangement) (game : Rules) (region : List Nat → Prop)
    (has : Nat → List Nat → Prop) (last : Nat) : Prop :=
  Kernel n order game region (¬ game.AlreadyWon ·) (has 0) ∧
    ∀ v < last, Kernel n order game region (AtLeast has (v + 1)) (has (v + 1))

theorem Values.zero (kernel : Kernel n order game region (¬ game.AlreadyWon ·) (has 0)) :
    Values n order game region has 0 := ⟨kernel, nofun⟩

theorem Values.succ (earlier : Values n order game region has v)
    (kernel : Kernel n order game region (AtLeast has (v + 1)) (has (v + 1))) :
    Values n order game region has (v + 1) := ⟨earlier.1, Nat.forall_lt_succ_right.2 ⟨earlier.2, kernel⟩⟩

/-- The theorem for Grundy values. -/
theorem Values.grundy [game.Lowering] [order.Suits game] {last}
    (values : Values n order game region has last) (closed : Closed n order game region)
    (complete : Selects n order nothing fun x => region x ∧ AtLeast has (last + 1) x) (x : List Nat) :
    x.length = n → order.Holds x → region x → ∀ v, game.Grundy x v ↔ v ≤ last ∧ has v x := by
  induction x using total_induction with | step x ih =>
  intro length arranged inside
  have valued {x} (length : x.length = n) (arranged : order.Holds x) (inside : region x) : ∃ v, v ≤ last ∧ has v x := by
    simpa [arranged, inside, AtLeast, Nat.lt_succ_iff] using complete x length
  let value (y : List Nat) := Classical.epsilon fun v => v ≤ last ∧ has v (order.arrange y)
  have option {y} (move : game.Move x y) :
      game.Grundy y (value y) ∧ ∀ v ≤ last, (has v (order.arrange y) ↔ value y = v) := by
    have stays := closed x y length arranged inside move
    have ih := ih _ (sum_of_option move) (length_of_option length move) (order.holds_arrange y) stays
    have own : value y ≤ last ∧ has (value y) (order.arrange y) :=
      Classical.epsilon_spec (valued (length_of_option length move) (order.holds_arrange y) stays)
    exact ⟨order.grundy ((ih _).2 own),
      fun v small => ⟨fun holds => ((ih _).2 own).unique ((ih v).2 ⟨small, holds⟩), fun same => same ▸ own.2⟩⟩
  have obeys (v) (small : v ≤ last) : has v x ↔
      (AtLeast has v x ∧ (v = 0 → ¬ game.AlreadyWon x)) ∧ ∀ y, game.Move x y → value y ≠ v := by
    rw [← forall₂_congr fun y move => not_congr ((option (y := y) move).2 v small)]
    cases v with
    | zero => simpa [AtLeast] using values.1 x length arranged inside
    | succ v => simpa using values.2 v small x length arranged inside
  have right {v} (small : v ≤ last) (holds : has v x) : game.Grundy x v := by
    obtain ⟨⟨least, notWon⟩, missing⟩ := (obeys v small).1 holds
    have smaller (u) (less : u < v) (notWon : u = 0 → ¬ game.AlreadyWon x) : ∃ y, game.Move x y ∧ value y = u := by
      have earlier : AtLeast has u x := fun w _ => least w (by omega)
      have := (not_congr (obeys u (by omega))).1 (least u less)
      grind
    by_cases won : game.AlreadyWon x
    · obtain rfl : v = 1 := by have := smaller 1; have := won.2; grind
      exact .already won
    · exact .least value won (fun _ move => (option move).1) missing fun u less => smaller u less fun _ => won
  obtain ⟨u, small, holds⟩ := valued length arranged inside
  exact fun v => ⟨fun grundy => (right small holds).unique grundy ▸ ⟨small, holds⟩, fun ⟨small, holds⟩ => right small holds⟩

end Digits
