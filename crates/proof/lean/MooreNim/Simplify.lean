import MooreNim.Expr

/-!
# Simplifying an expression, and reading a position with one

To read a letter, substitute it in the expression and simplify. Constants under a modulus are reduced,
and a comparison is settled once the signs decide it. So a periodic rule has finitely many
remainders, which are the states of an automaton. No threshold or period has to be given.
-/

open List

namespace Expr

def ofLinear (form : Linear) : Expr := bif form.isConstant then const form.constant else linear form

def linear? : Expr → Option Linear
  | const value => some ⟨value, 0, 0, []⟩
  | linear form => some form
  | _ => none

/-- An expression that is congruent to this one, with its constants reduced. -/
def reduce (modulus : Int) : Expr → Expr
  | const value => const (value % modulus)
  | linear form => linear { form with constant := form.constant % modulus }
  | binary .add a b => binary .add (a.reduce modulus) (b.reduce modulus)
  | binary .mul a (const factor) => binary .mul (a.reduce modulus) (const factor)
  | binary .mul (const factor) b => binary .mul (const factor) (b.reduce modulus)
  | binary .div a (const divisor) => binary .div (a.reduce (modulus * divisor)) (const divisor)
  | select condition a b => select condition (a.reduce modulus) (b.reduce modulus)
  | fold .add items after start body => fold .add items after (start.reduce modulus) (body.reduce modulus)
  | e => e

/-- An operation on two linear forms. -/
def combineLinear (box : Box) (op : Op) (a b : Linear) : Expr :=
  let excess := a.add (b.scale (-1))
  let lack := excess.scale (-1)
  let unchanged := binary op (ofLinear a) (ofLinear b)
  match op with
  | .add => ofLinear (a.add b)
  | .mul =>
    bif a.isConstant then ofLinear (b.scale a.constant)
    else bif b.isConstant then ofLinear (a.scale b.constant) else unchanged
  | .less =>
    bif excess.atLeast box 0 then const 0
    else bif lack.atLeast box 1 then const 1 else binary .less (ofLinear excess) (const 0)
  | .equal =>
    bif excess.atLeast box 1 || lack.atLeast box 1 then const 0
    else binary .equal (ofLinear excess) (const 0)
  | .min => bif excess.atLeast box 0 then ofLinear b else bif lack.atLeast box 0 then ofLinear a else unchanged
  | .max => bif excess.atLeast box 0 then ofLinear a else bif lack.atLeast box 0 then ofLinear b else unchanged
  | _ => unchanged

/-- An operation on two expressions that are simplified already. -/
def combine (box : Box) : Op → Expr → Expr → Expr
  | op, const a, const b => const (op.apply a b)
  | .mod, a, const modulus => binary .mod (a.reduce modulus) (const modulus)
  | op, a, b =>
    match a.linear?, b.linear? with
    | some a, some b => combineLinear box op a b
    | _, _ => binary op a b

/-- A choice between two expressions that are simplified already. -/
def choose : Expr → Expr → Expr → Expr
  | const condition, a, b => bif condition == 0 then b else a
  | condition, const a, const b => bif a == b then const a else select condition (const a) (const b)
  | condition, a, b => select condition a b

/-- An expression with the same value throughout the box. -/
def simplify (box : Box) : Expr → Expr
  | const value => const value
  | linear form => ofLinear form
  | binary op a b => combine box op (a.simplify box) (b.simplify box)
  | select condition a b => choose (condition.simplify box) (a.simplify box) (b.simplify box)
  | fold op items after start body => fold op items after (start.simplify box) (body.simplify box)

/-- The machine whose state is what is left of an expression. -/
def machine : Machine Expr where
  step
    | .rise, e => (e.widened 0 1 0).simplify .everything
    | .heap, e => e.afterHeap.simplify .everything
  value e := e.code []

variable {g : List Nat} {item : Nat} {box : Box}

@[simp] theorem eval_ofLinear (form : Linear) : (ofLinear form).eval g item = form.eval g item := by
  cases constant : form.isConstant <;> simp [ofLinear, constant, eval, Linear.eval_constant]

theorem eval_linear? {e : Expr} {form} (found : e.linear? = some form) :
    e.eval g item = form.eval g item := by
  cases e <;> cases found <;> simp [eval, Linear.eval, Coefficients.dot]

theorem eval_reduce (modulus : Int) (e : Expr) :
    ∃ times, (e.reduce modulus).eval g item = e.eval g item + modulus * times := by
  fun_induction reduce modulus e generalizing item with
  | case1 modulus value => exact ⟨-(value / modulus), by simp only [eval, Int.emod_def]; grind⟩
  | case2 modulus form =>
    exact ⟨-(form.constant / modulus), by simp only [eval, Linear.eval, Int.emod_def]; grind⟩
  | case3 _ _ _ first second =>
    obtain ⟨s, first⟩ := @first item
    obtain ⟨t, second⟩ := @second item
    exact ⟨s + t, by simp only [eval, Op.apply, first, second]; grind⟩
  | case4 _ _ factor ih =>
    obtain ⟨t, ih⟩ := @ih item
    exact ⟨t * factor, by simp only [eval, Op.apply, ih]; grind⟩
  | case5 _ factor _ _ ih =>
    obtain ⟨t, ih⟩ := @ih item
    exact ⟨t * factor, by simp only [eval, Op.apply, ih]; grind⟩
  | case6 modulus _ divisor ih =>
    obtain ⟨t, ih⟩ := @ih item
    by_cases zero : divisor = 0
    · exact ⟨0, by simp [eval, Op.apply, zero]⟩
    · refine ⟨t, ?_⟩
      simp only [eval, Op.apply, ih]
      rw [Int.mul_right_comm, Int.add_mul_ediv_right _ _ zero]
  | case7 _ _ _ _ first second =>
    simp only [eval]
    split
    · exact second
    · exact first
  | case8 modulus items after start body first each =>
    replace first := @first item
    simp only [eval]
    generalize (start.reduce modulus).eval g item = reduced, start.eval g item = total at first ⊢
    induction (items.of g).drop (after + 1) generalizing reduced total with
    | nil => exact first
    | cons next _ ih =>
      obtain ⟨s, first⟩ := first
      obtain ⟨t, each⟩ := @each next
      exact ih _ _ ⟨s + t, by simp only [Op.apply, first, each]; grind⟩
  | case9 => exact ⟨0, by simp⟩

theorem eval_combineLinear (contains : box.Contains g) (op : Op) (a b : Linear) :
    (combineLinear box op a b).eval g item = op.apply (a.eval g item) (b.eval g item) := by
  have excess bound := Linear.le_eval (form := a.add (b.scale (-1))) (bound := bound) contains item
  have lack bound :=
    Linear.le_eval (form := (a.add (b.scale (-1))).scale (-1)) (bound := bound) contains item
  have first := Linear.eval_constant (form := a) (g := g) (item := item)
  have second := Linear.eval_constant (form := b) (g := g) (item := item)
  simp only [Linear.eval_add, Linear.eval_scale] at excess lack
  cases op <;>
    simp only [combineLinear, cond_eq_ite, apply_ite (eval g item), eval, eval_ofLinear, Op.apply,
      Linear.eval_add, Linear.eval_scale] <;>
    grind

theorem eval_combine (contains : box.Contains g) (op : Op) (a b : Expr) :
    (combine box op a b).eval g item = op.apply (a.eval g item) (b.eval g item) := by
  unfold combine
  split
  · rfl
  · next modulus _ =>
    obtain ⟨times, congruent⟩ := eval_reduce (g := g) (item := item) modulus a
    simp [eval, Op.apply, congruent]
  · split
    · next first second => rw [eval_combineLinear contains, eval_linear? first, eval_linear? second]
    · rfl

theorem eval_choose (condition a b : Expr) :
    (choose condition a b).eval g item = (select condition a b).eval g item := by
  fun_cases choose condition a b <;> simp only [eval] <;> grind

theorem eval_simplify (contains : box.Contains g) (e : Expr) :
    (e.simplify box).eval g item = e.eval g item := by
  induction e generalizing item <;> simp [simplify, eval, eval_combine contains, eval_choose, *]

/-- The machine computes the expression. -/
theorem machine_read (e : Expr) : machine.read e = e.code := by
  funext g
  induction g generalizing e with
  | nil => rfl
  | cons gap g later =>
    induction gap generalizing e with
    | zero =>
      rw [Machine.read_zero, later]
      simp only [machine, code, eval_simplify (Box.everything_contains _), eval_afterHeap]
    | succ gap ih =>
      rw [Machine.read_succ, ih]
      simp only [machine, code, eval_simplify (Box.everything_contains _)]
      rw [eval_widened _ (by simp) (spares_zero e)]
      rfl

end Expr
