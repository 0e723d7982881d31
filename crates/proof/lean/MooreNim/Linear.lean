/-! # Linear forms in the gaps, and their least values on a box -/

/-- A linear form in the number of heaps, the item of a loop, and the gaps. -/
structure Linear where
  constant : Int
  count : Int
  item : Int
  /-- The coefficient of each gap. Trailing zeros are left out. -/
  gaps : List Int
  deriving BEq, ReflBEq, LawfulBEq

/-- Bounds on each gap. -/
structure Box where
  low : Nat → Nat
  high : Nat → Option Nat

def Box.everything : Box := ⟨fun _ => 0, fun _ => none⟩

def Box.tail (box : Box) : Box := ⟨fun i => box.low (i + 1), fun i => box.high (i + 1)⟩

def Box.Contains (box : Box) (g : List Nat) : Prop :=
  ∀ i, box.low i ≤ g.getD i 0 ∧ ∀ high, box.high i = some high → g.getD i 0 ≤ high

theorem Box.everything_contains (g : List Nat) : Box.everything.Contains g := by
  simp [Contains, everything]

theorem Box.Contains.tail {box : Box} {g} (contains : box.Contains g) : box.tail.Contains g.tail :=
  fun i => by simpa [Box.tail] using contains (i + 1)

namespace Coefficients

def dot : List Int → List Nat → Int
  | [], _ => 0
  | a :: rest, g => a * (g.getD 0 0 : Nat) + dot rest g.tail

/-- Puts a coefficient in front, unless it would be a trailing zero. -/
def cons (a : Int) : List Int → List Int
  | [] => bif a == 0 then [] else [a]
  | rest => a :: rest

def add : List Int → List Int → List Int
  | [], others => others
  | these, [] => these
  | a :: these, b :: others => cons (a + b) (add these others)

def scale (factor : Int) : List Int → List Int
  | [] => []
  | a :: rest => cons (factor * a) (scale factor rest)

/-- The least value on the box, if there is one. -/
def least (box : Box) : List Int → Option Int
  | [] => some 0
  | a :: rest =>
    (if 0 ≤ a then some (box.low 0) else box.high 0).bind fun (gap : Nat) =>
      (least box.tail rest).map (a * gap + ·)

variable {g : List Nat}

@[simp] theorem dot_cons (a rest) : dot (cons a rest) g = dot (a :: rest) g := by
  fun_cases cons a rest <;> simp_all [dot]

@[simp] theorem dot_add (these others) : dot (add these others) g = dot these g + dot others g := by
  fun_induction add these others generalizing g <;> simp [dot, *] <;> grind

@[simp] theorem dot_scale (factor these) : dot (scale factor these) g = factor * dot these g := by
  induction these generalizing g <;> simp [scale, dot, *] <;> grind

theorem least_le {box : Box} {these bound} (contains : box.Contains g)
    (found : least box these = some bound) : bound ≤ dot these g := by
  induction these generalizing box g bound with
  | nil => cases found; exact Int.le_refl _
  | cons a rest ih =>
    simp only [least, Option.bind_eq_some_iff, Option.map_eq_some_iff] at found
    obtain ⟨gap, corner, _, found, rfl⟩ := found
    refine Int.add_le_add ?_ (ih contains.tail found)
    split at corner
    · cases corner
      exact Int.mul_le_mul_of_nonneg_left (Int.ofNat_le.2 (contains 0).1) ‹_›
    · exact Int.mul_le_mul_of_nonpos_left (by omega) (Int.ofNat_le.2 ((contains 0).2 _ corner))

theorem dot_widen {i amount : Nat} (these) (real : i < g.length) :
    dot these (g.modify i (· + amount)) = dot these g + these.getD i 0 * amount := by
  induction these generalizing g i with
  | nil => simp [dot]
  | cons a rest ih =>
    obtain _ | ⟨gap, g⟩ := g
    · cases real
    cases i with
    | zero => simp [dot]; grind
    | succ i => simp [dot, ih (Nat.lt_of_succ_lt_succ real), Int.add_assoc]

theorem dot_zero (these) : dot these (0 :: g) = dot these.tail g := by
  cases these <;> simp [dot]

end Coefficients

namespace Linear

open Coefficients

def eval (form : Linear) (g : List Nat) (item : Nat) : Int :=
  form.constant + form.count * g.length + form.item * item + dot form.gaps g

def isConstant (form : Linear) : Bool := form.gaps.isEmpty && form.count == 0 && form.item == 0

def add (a b : Linear) : Linear :=
  ⟨a.constant + b.constant, a.count + b.count, a.item + b.item, Coefficients.add a.gaps b.gaps⟩

def scale (factor : Int) (a : Linear) : Linear :=
  ⟨factor * a.constant, factor * a.count, factor * a.item, Coefficients.scale factor a.gaps⟩

/-- Whether the form is at least `bound` throughout the box. -/
def atLeast (form : Linear) (box : Box) (bound : Int) : Bool :=
  0 ≤ form.count && 0 ≤ form.item && (least box form.gaps).any (bound ≤ form.constant + ·)

variable {g : List Nat} {item : Nat} {form : Linear}

theorem eval_constant (constant : form.isConstant = true) : form.eval g item = form.constant := by
  simp_all [isConstant, eval, dot]

@[simp] theorem eval_add (a b : Linear) : (a.add b).eval g item = a.eval g item + b.eval g item := by
  simp only [eval, add, dot_add]; grind

@[simp] theorem eval_scale (factor) : (form.scale factor).eval g item = factor * form.eval g item := by
  simp only [eval, scale, dot_scale]; grind

theorem le_eval {box : Box} {bound} (contains : box.Contains g) (item : Nat)
    (found : form.atLeast box bound = true) : bound ≤ form.eval g item := by
  simp only [atLeast, Bool.and_eq_true, decide_eq_true_eq, Option.any_eq_true] at found
  obtain ⟨⟨countSign, itemSign⟩, _, found, _⟩ := found
  have := least_le contains found
  have := Int.mul_nonneg countSign (Int.natCast_nonneg g.length)
  have := Int.mul_nonneg itemSign (Int.natCast_nonneg item)
  unfold eval; omega

end Linear
