import MooreNim.Exchange
import MooreNim.Expr
import MooreNim.Recurrence

/-!
# Moves change the gaps little, and do not notice how wide a wide gap is

No heap can cross a gap that is wider than the cap. So widening that gap widens it in every option.
-/

open List

variable {game : Game} [game.Capped] {cap j floor i level amount code : Nat} {g x y z : List Nat}

theorem getD_gapsAbove : (gapsAbove floor x).getD i 0 = x.getD i 0 - (floor :: x).getD i 0 := by
  induction x generalizing floor i with
  | nil => simp [gapsAbove]
  | cons a x ih =>
    cases i with
    | zero => rfl
    | succ i => exact ih

/-- No gap of `h` is further than `cap` from that of `g`. -/
def Near (cap : Nat) (g h : List Nat) : Prop :=
  h.length = g.length ∧ ∀ i, h.getD i 0 ≤ g.getD i 0 + cap ∧ g.getD i 0 ≤ h.getD i 0 + cap

theorem Near.refl : Near cap g g := ⟨rfl, fun _ => by omega⟩

theorem Game.Reaches.floor_bounds (reaches : game.Reaches x z) (ascending : Ascending x) : ∀ i,
    (0 :: z).getD i 0 ≤ (0 :: x).getD i 0 ∧ (0 :: x).getD i 0 ≤ (0 :: z).getD i 0 + game.cap
  | 0 => by simp
  | i + 1 => reaches.heap_bounds ascending i

theorem Game.Reaches.near (reaches : game.Reaches x z) (ascending : Ascending x) :
    Near game.cap (gapsAbove 0 x) (gapsAbove 0 z) := by
  refine ⟨by simpa using reaches.length_eq, fun i => ?_⟩
  have := reaches.heap_bounds ascending i
  have := reaches.floor_bounds ascending i
  simp only [getD_gapsAbove]
  omega

/-- Only the codes near a position matter to its options. -/
theorem Game.sees_congr {rule rule' : List Nat → Nat} (agree : ∀ h, Near game.cap g h → rule h = rule' h) :
    game.Sees rule g code ↔ game.Sees rule' g code :=
  exists_congr fun _ => and_congr_right fun reaches => by
    rw [agree _ (by simpa using reaches.near (heapsAbove_ascending 0 g).of_cons)]

/-- The function moves everything within `cap` below a heap of `x` as it moves that heap. -/
def Rigid (cap : Nat) (f : Nat → Nat) (x : List Nat) : Prop :=
  ∀ a ∈ x, ∀ b, b ≤ a → a ≤ b + cap → f b + a = f a + b

theorem Take.map {f} (take : Take (· ≤ cap) j x y) (rigid : Rigid cap f x) :
    Take (· ≤ cap) j (x.map f) (y.map f) := by
  induction take with
  | nil => exact .nil
  | keep _ ih => exact (ih (forall_mem_cons.1 rigid).2).keep
  | lower less capped _ ih =>
    have := (forall_mem_cons.1 rigid).1 _ (Nat.le_of_lt less) (by omega)
    exact (ih (forall_mem_cons.1 rigid).2).lower (by omega) (by omega)

theorem Game.Reaches.map {f} (monotone : ∀ a b, a ≤ b → f a ≤ f b) (rigid : Rigid game.cap f x) :
    game.Reaches x z → game.Reaches (x.map f) (z.map f)
  | ⟨ascending, _, move, same⟩ =>
    have ⟨j, positive, allowed, take⟩ := move_iff.1 move
    ⟨ascending.map f monotone, _, move_iff.2 ⟨j, positive, allowed, take.map rigid⟩, same.map f⟩

theorem Game.Reaches.origin : game.Reaches x z → ∀ b ∈ z, ∃ a ∈ x, b ≤ a ∧ a ≤ b + game.cap := by
  rintro ⟨-, y, move, same⟩ b mem
  obtain ⟨j, -, -, take⟩ := move_iff.1 move
  replace mem := same.mem_iff.1 mem
  clear same move
  induction take <;> simp only [mem_cons, exists_eq_or_imp, not_mem_nil] at mem ⊢ <;> grind

/-- Raises everything above a level. -/
def stretch (level amount a : Nat) : Nat := if a ≤ level then a else a + amount

/-- Undoes that. -/
def shrink (level amount a : Nat) : Nat := if a ≤ level then a else max level (a - amount)

/-- Stretching at a level within gap `i` widens that gap. -/
theorem gapsAbove_stretch (ascending : Ascending (floor :: z)) (below : (floor :: z).getD i 0 ≤ level)
    (above : level < z.getD i 0) :
    floor ≤ level ∧ gapsAbove floor (z.map (stretch level amount)) = widen i amount (gapsAbove floor z) := by
  induction z generalizing floor i with
  | nil => simp at above
  | cons a z ih =>
    obtain ⟨first, ascending⟩ := pairwise_cons.1 ascending
    have := first a mem_cons_self
    cases i with
    | zero =>
      have high : level < a := above
      have : (a :: z).map (stretch level amount) = (a :: z).map (· + amount) :=
        map_congr_left fun b mem => by have := (pairwise_cons.1 ascending).1 b; grind [stretch]
      rw [this]
      exact ⟨below, by simp [gapsAbove, widen, gapsAbove_add]; omega⟩
    | succ i =>
      obtain ⟨low, later⟩ := ih ascending below above
      exact ⟨by omega, by simp [gapsAbove, stretch, low, later, widen]⟩

/-- No heap lies inside a gap. -/
theorem outside_gap (ascending : Ascending (floor :: x)) (i : Nat) :
    ∀ a ∈ floor :: x, a ≤ (floor :: x).getD i 0 ∨ x.getD i 0 ≤ a := by
  induction x generalizing floor i with
  | nil => simp
  | cons b x ih =>
    obtain ⟨above, ascending⟩ := pairwise_cons.1 ascending
    cases i with
    | zero =>
      exact forall_mem_cons.2 ⟨.inl (Nat.le_refl _), forall_mem_cons.2
        ⟨.inr (Nat.le_refl _), fun a mem => .inr ((pairwise_cons.1 ascending).1 a mem)⟩⟩
    | succ i =>
      refine forall_mem_cons.2 ⟨?_, ih ascending i⟩
      by_cases real : i < x.length
      · exact .inl (above _ (by simp [getElem?_eq_getElem (show i < (b :: x).length by simp; omega)]))
      · simp [Nat.not_lt.1 real]

/-- Widening a gap that is wider than the cap does the same to every option. -/
theorem Game.sees_widen {rule : List Nat → Nat} (wide : game.cap < g.getD i 0) :
    game.Sees rule (widen i amount g) code ↔ game.Sees (fun h => rule (widen i amount h)) g code := by
  obtain ⟨x, ascending, rfl⟩ : ∃ x, Ascending x ∧ gapsAbove 0 x = g :=
    ⟨_, (heapsAbove_ascending 0 g).of_cons, gapsAbove_heapsAbove⟩
  rw [getD_gapsAbove] at wide
  generalize isLevel : (0 :: x).getD i 0 = level at wide
  have clear a (mem : a ∈ x) : a ≤ level ∨ level + game.cap < a := by
    have := outside_gap ascending.with_floor i a (mem_cons_of_mem _ mem)
    omega
  have monotone (a b) : a ≤ b → stretch level amount a ≤ stretch level amount b := by grind [stretch]
  have widens {z} (reaches : game.Reaches x z) :
      gapsAbove 0 (z.map (stretch level amount)) = widen i amount (gapsAbove 0 z) := by
    have := reaches.heap_bounds ascending i
    have := reaches.floor_bounds ascending i
    exact (gapsAbove_stretch reaches.1.with_floor (by omega) (by omega)).2
  simp only [Sees]
  rw [← (gapsAbove_stretch (level := level) ascending.with_floor (by omega) (by omega)).2,
    heapsAbove_gapsAbove ascending.with_floor,
    heapsAbove_gapsAbove (Ascending.with_floor (ascending.map _ monotone))]
  constructor
  · rintro ⟨z, reaches, rfl⟩
    have shrunk := reaches.map (f := shrink level amount) (by grind [shrink])
      (forall_mem_map.2 fun a mem => by have := clear a mem; grind [shrink, stretch])
    rw [map_map, (map_congr_left (g := id) (by grind [shrink, stretch])).trans (map_id x)] at shrunk
    refine ⟨_, shrunk, ?_⟩
    rw [← widens shrunk, map_map, (map_congr_left (g := id) fun b mem => ?_).trans (map_id z)]
    obtain ⟨_, mapped, _⟩ := reaches.origin b mem
    obtain ⟨a, mem, rfl⟩ := mem_map.1 mapped
    have := clear a mem
    grind [shrink, stretch]
  · rintro ⟨z, reaches, rfl⟩
    exact ⟨_, reaches.map monotone fun a mem => by have := clear a mem; grind [stretch],
      congrArg rule (widens reaches)⟩
