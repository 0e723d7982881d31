import MooreNim.Linear
import MooreNim.Syntax
import MooreNim.Words

/-! # Expressions in the gaps, and what is left of one when a gap is widened or a heap is read -/

open List

def Items.of : Items → List Nat → List Nat
  | .heaps, g => heapsAbove 0 g
  | .gaps, g => g
  | .butLast items, g => (items.of g).dropLast

/-- How many items are left out at the end. -/
def Items.short : Items → Nat
  | .heaps | .gaps => 0
  | .butLast items => items.short + 1

theorem Items.length_of (items : Items) (g : List Nat) :
    (items.of g).length = g.length - items.short := by
  induction items <;> simp [of, short, Nat.sub_sub, *]

theorem drop_of_dropLast (items : List Nat) (i : Nat) :
    items.dropLast.drop i = (items.drop i).dropLast := by
  simp only [dropLast_eq_take, drop_take, length_drop, Nat.sub_right_comm]

inductive Expr
  | const (value : Int)
  | linear (form : Linear)
  | binary (op : Op) (a b : Expr)
  /-- `a` where the condition is not 0, and else `b`. -/
  | select (condition a b : Expr)
  /-- Combines `start` with `body` at each item whose index is above `after`. -/
  | fold (op : Op) (items : Items) (after : Nat) (start body : Expr)
  deriving BEq, ReflBEq, LawfulBEq

/-- The gaps with gap `i` made wider. -/
def widen (i amount : Nat) (g : List Nat) : List Nat := g.modify i (· + amount)

@[simp] theorem length_widen {i amount g} : (widen i amount g).length = g.length := length_modify ..

/-- How much each later item grows when a gap does. -/
def Items.growth : Items → Nat → Nat
  | .heaps, amount => amount
  | .gaps, _ => 0
  | .butLast items, amount => items.growth amount

theorem Items.drop_widen (items : Items) {i after amount : Nat} (earlier : i ≤ after) (g : List Nat) :
    (items.of (widen i amount g)).drop (after + 1) =
      ((items.of g).drop (after + 1)).map (· + items.growth amount) := by
  induction items with
  | butLast items ih => simp only [of, growth, drop_of_dropLast, ih, map_dropLast]
  | gaps => simpa [of, growth, widen] using drop_modify_of_lt _ _ _ _ (by omega)
  | heaps =>
    simp only [of, growth, widen]
    generalize 0 = floor
    induction g generalizing i after floor with
    | nil => simp [heapsAbove]
    | cons gap g ih =>
      obtain _ | i := i
      · simp [heapsAbove, ← Nat.add_assoc, heapsAbove_add amount]
      obtain _ | after := after
      · omega
      · simpa [heapsAbove] using ih (Nat.le_of_succ_le_succ earlier) (floor + gap)

theorem Items.drop_zero (items : Items) (g : List Nat) (i : Nat) :
    (items.of (0 :: g)).drop (i + 1) = (items.of g).drop i := by
  induction items with
  | butLast items ih => simp only [of, drop_of_dropLast, ih]
  | _ => rfl

theorem Items.of_cons (items : Items) {gap : Nat} {g : List Nat} (some : items.short ≤ g.length) :
    items.of (gap :: g) = gap :: (items.of (gap :: g)).drop 1 := by
  induction items with
  | butLast items ih =>
    simp only [short] at some
    have more : (items.of (gap :: g)).drop 1 ≠ [] := by
      apply ne_nil_of_length_pos
      rw [length_drop, length_of, length_cons]
      omega
    simp only [of, drop_of_dropLast]
    rw [← dropLast_cons_of_ne_nil more, ← ih (by omega)]
  | _ => simp [of, heapsAbove]

namespace Expr

def eval (g : List Nat) (item : Nat) : Expr → Int
  | const value => value
  | linear form => form.eval g item
  | binary op a b => op.apply (a.eval g item) (b.eval g item)
  | select condition a b => if condition.eval g item = 0 then b.eval g item else a.eval g item
  | fold op items after start body =>
    ((items.of g).drop (after + 1)).foldl (fun total next => op.apply total (body.eval g next))
      (start.eval g item)

/-- The value as a code. -/
def code (e : Expr) (g : List Nat) : Nat := (e.eval g 0).toNat

/-- The number of heaps. -/
def count : Expr := linear ⟨0, 1, 0, []⟩

def gap (i : Nat) : Expr := linear ⟨0, 0, 0, replicate i 0 ++ [1]⟩

/-- No loop runs over the item with index `i`, or an earlier one. -/
def spares (i : Nat) : Expr → Bool
  | const _ | linear _ => true
  | binary _ a b => a.spares i && b.spares i
  | select condition a b => condition.spares i && a.spares i && b.spares i
  | fold _ _ after start body => i ≤ after && start.spares i && body.spares i

/-- The expression with gap `i` wider by `amount`, and the item larger by `growth`. -/
def widened (i amount growth : Nat) : Expr → Expr
  | const value => const value
  | linear form =>
    linear { form with constant := form.constant + form.gaps.getD i 0 * amount + form.item * growth }
  | binary op a b => binary op (a.widened i amount growth) (b.widened i amount growth)
  | select condition a b =>
    select (condition.widened i amount growth) (a.widened i amount growth) (b.widened i amount growth)
  | fold op items after start body =>
    fold op items after (start.widened i amount growth) (body.widened i amount (items.growth amount))

/-- The expression at the first item, which is `g[0]` whether the loop is over heaps or gaps. -/
def atFirst : Expr → Expr
  | const value => const value
  | linear form =>
    linear { form with item := 0, gaps := Coefficients.add form.gaps (Coefficients.cons form.item []) }
  | binary op a b => binary op a.atFirst b.atFirst
  | select condition a b => select condition.atFirst a.atFirst b.atFirst
  | fold op items after start body => fold op items after start.atFirst body

/-- A loop over every item, if there is one. -/
def foldAll (op : Op) (items : Items) (start body : Expr) : Expr :=
  select (binary .less (const items.short) count)
    (fold op items 0 (binary op start body.atFirst) body) start

/-- The expression for the other heaps, once the first is known to be empty. -/
def afterHeap : Expr → Expr
  | const value => const value
  | linear form => linear { form with constant := form.constant + form.count, gaps := form.gaps.tail }
  | binary op a b => binary op a.afterHeap b.afterHeap
  | select condition a b => select condition.afterHeap a.afterHeap b.afterHeap
  | fold op items 0 start body => foldAll op items start.afterHeap body.afterHeap
  | fold op items (after + 1) start body => fold op items after start.afterHeap body.afterHeap

variable {g : List Nat} {item : Nat}

@[simp] theorem eval_count : count.eval g item = g.length := by
  simp [count, eval, Linear.eval, Coefficients.dot]

@[simp] theorem eval_gap (i : Nat) : (gap i).eval g item = (g.getD i 0 : Nat) := by
  suffices Coefficients.dot (replicate i 0 ++ [1]) g = (g.getD i 0 : Nat) by
    simpa [gap, eval, Linear.eval]
  induction i generalizing g <;> simp [Coefficients.dot, replicate_succ, *]

theorem spares_zero (e : Expr) : e.spares 0 = true := by
  induction e <;> simp [spares, *]

theorem eval_widened {i amount growth : Nat} (e : Expr) (real : i < g.length)
    (spared : e.spares i = true) :
    (e.widened i amount growth).eval g item = e.eval (widen i amount g) (item + growth) := by
  induction e generalizing item growth with
  | linear form =>
    simp only [widened, eval, Linear.eval, widen, length_modify, Coefficients.dot_widen _ real]
    grind
  | _ => simp_all [widened, eval, spares, Items.drop_widen, foldl_map, -map_drop]

theorem eval_atFirst (e : Expr) : e.atFirst.eval g item = e.eval g (g.getD 0 0) := by
  induction e with
  | linear form => simp [atFirst, eval, Linear.eval, Coefficients.dot]; grind
  | _ => simp_all [atFirst, eval]

theorem eval_foldAll (op items start body) : (foldAll op items start body).eval g item =
    (items.of g).foldl (fun total next => op.apply total (body.eval g next)) (start.eval g item) := by
  by_cases some : items.short < g.length
  · obtain _ | ⟨gap, g⟩ := g
    · cases some
    have holds : Op.less.apply items.short (gap :: g).length ≠ 0 := by
      simp only [Op.apply, Int.ofNat_lt, if_pos some]; decide
    rw [items.of_cons (Nat.le_of_lt_succ some)]
    simp only [foldAll, eval, eval_count, eval_atFirst, if_neg holds]
    rfl
  · have none : items.of g = [] := eq_nil_of_length_eq_zero (by rw [Items.length_of]; omega)
    simp [foldAll, eval, Op.apply, none, some]

theorem eval_afterHeap (e : Expr) : e.afterHeap.eval g item = e.eval (0 :: g) item := by
  induction e generalizing item with
  | linear form => simp [afterHeap, eval, Linear.eval, Coefficients.dot_zero]; grind
  | fold op items after => cases after <;> simp [afterHeap, eval, eval_foldAll, Items.drop_zero, -drop_one, *]
  | _ => simp_all [afterHeap, eval]

end Expr
