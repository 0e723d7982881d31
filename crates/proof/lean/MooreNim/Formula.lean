import MooreNim.Expr

/-! # A rule compiles to an expression that the kernel can work with -/

open List

namespace Expr

def neg (a : Expr) : Expr := binary .mul (const (-1)) a

def not (a : Expr) : Expr := select a (const 0) (const 1)

/-- A loop over the items from index `first` on. -/
def foldFrom (op : Op) (items : Items) (start : Int) (body : Expr) : Nat → Expr
  | 0 => foldAll op items (const start) body
  | after + 1 => fold op items after (const start) body

end Expr

mutual
def Term.compile : Term → Expr
  | .number value => .const value
  | .count => .count
  | .heap i => .linear ⟨0, 0, 0, replicate (i + 1) 1⟩
  | .gap i => .gap i
  | .last later => .foldFrom .add (.gapsBut later) 0 (.linear ⟨0, 0, 1, []⟩) 0
  | .item => .linear ⟨0, 0, 1, []⟩
  | .neg a => a.compile.neg
  | .sub a b => .binary .add a.compile b.compile.neg
  | .binary op a b => .binary op a.compile b.compile
  | .choice condition a b => .select condition.compile a.compile b.compile
  | .sum items first body => .foldFrom .add items 0 body.compile first

/-- An expression that is 1 where the condition holds, and 0 elsewhere. -/
def Condition.compile : Condition → Expr
  | .true => .const 1
  | .false => .const 0
  | .eq a b => .binary .equal a.compile b.compile
  | .ne a b => .not (.binary .equal a.compile b.compile)
  | .lt a b => .binary .less a.compile b.compile
  | .le a b => .not (.binary .less b.compile a.compile)
  | .gt a b => .binary .less b.compile a.compile
  | .ge a b => .not (.binary .less a.compile b.compile)
  | .not a => a.compile.not
  | .and a b => .select a.compile b.compile (.const 0)
  | .or a b => .select a.compile (.const 1) b.compile
  | .choice condition a b => .select condition.compile a.compile b.compile
  | .all items first body => .foldFrom .mul items 1 body.compile first
  | .any items first body => .not (.foldFrom .mul items 1 body.compile.not first)
end

mutual
/-- The least number of heaps that has every `x[i]` and `g[i]` that is named. -/
def Term.needs : Term → Nat
  | .number _ | .count | .item => 0
  | .heap i | .gap i | .last i => i + 1
  | .neg a | .sum _ _ a => a.needs
  | .sub a b | .binary _ a b => max a.needs b.needs
  | .choice condition a b => max condition.needs (max a.needs b.needs)

def Condition.needs : Condition → Nat
  | .true | .false => 0
  | .eq a b | .ne a b | .lt a b | .le a b | .gt a b | .ge a b => max a.needs b.needs
  | .not a | .all _ _ a | .any _ _ a => a.needs
  | .and a b | .or a b => max a.needs b.needs
  | .choice condition a b => max condition.needs (max a.needs b.needs)
end

variable {g : List Nat}

theorem gaps_heapsAbove (g : List Nat) : gaps (heapsAbove 0 g) = heaps g := by
  suffices ∀ floor : Nat, zipWith (· - ·) (heaps (heapsAbove floor g))
      ((floor : Int) :: heaps (heapsAbove floor g)) = heaps g from this 0
  induction g with intro floor
  | nil => rfl
  | cons gap g ih => exact cons_eq_cons.2 ⟨by simp; omega, ih (floor + gap)⟩

/-- A heap is the sum of the gaps up to it. -/
theorem dot_ones {i : Nat} (real : i < g.length) (floor : Nat) :
    floor + Coefficients.dot (replicate (i + 1) 1) g = ((heapsAbove floor g).getD i 0 : Nat) := by
  induction g generalizing i floor with
  | nil => cases real
  | cons gap g ih =>
    cases i with
    | zero => simp [Coefficients.dot, heapsAbove]
    | succ i =>
      rw [heapsAbove, getD_cons_succ, ← ih (Nat.lt_of_succ_lt_succ real), replicate_succ, Coefficients.dot]
      simp [Int.add_assoc]

theorem sum_take {i : Nat} (real : i < g.length) :
    ((g.take (i + 1)).map Int.ofNat).sum = Coefficients.dot (replicate (i + 1) 1) g := by
  induction g generalizing i with
  | nil => cases real
  | cons gap g ih =>
    cases i with
    | zero => simp [Coefficients.dot]
    | succ i =>
      rw [take_succ_cons, map_cons, sum_cons, ih (Nat.lt_of_succ_lt_succ real),
        replicate_succ (n := i + 1), Coefficients.dot]
      simp

theorem Items.of_gapsBut (later : Nat) : (gapsBut later).of g = g.take (g.length - later) := by
  induction later with
  | zero => simp [gapsBut, of]
  | succ later ih =>
    simp only [gapsBut, of, ih, dropLast_eq_take, take_take, length_take]
    congr 1
    omega

theorem Items.pick_heaps (items : Items) :
    items.pick (_root_.heaps (heapsAbove 0 g)) (_root_.heaps g) = (items.of g).map Int.ofNat := by
  induction items with
  | butLast items ih => simp only [pick, of, ih, map_dropLast]
  | _ => rfl

theorem Items.from_heaps (items : Items) (first : Nat) :
    items.from (_root_.heaps (heapsAbove 0 g)) (_root_.heaps g) first =
      ((items.of g).drop first).map Int.ofNat := by
  cases first <;> simp [Items.from, pick_heaps]

theorem Expr.eval_foldFrom {item} (op items start body first) :
    (foldFrom op items start body first).eval g item =
      ((items.of g).drop first).foldl (fun total next => op.apply total (body.eval g next)) start := by
  cases first
  · exact eval_foldAll ..
  · rfl

theorem foldl_sum (term : Nat → Int) (items : List Nat) (start : Int) :
    items.foldl (fun total next => total + term next) start = start + (items.map term).sum := by
  induction items generalizing start <;> simp [Int.add_assoc, *]

open Classical in
theorem foldl_all {test : Nat → Prop} {term : Nat → Int}
    (indicates : ∀ item, term item = if test item then 1 else 0) (items : List Nat) (start : Int) :
    items.foldl (fun total next => total * term next) start =
      if ∀ item ∈ items, test item then start else 0 := by
  induction items generalizing start with
  | nil => simp
  | cons item items ih => rw [foldl_cons, ih, indicates]; grind

open Classical in
mutual
theorem Term.eval_compile (term : Term) (enough : term.needs ≤ g.length) (item : Nat) :
    term.compile.eval g item = term.value (heaps (heapsAbove 0 g)) (heaps g) item := by
  cases term with simp only [Term.needs, Nat.max_le] at enough <;> simp only [Term.compile, Term.value]
  | number => rfl
  | count => simp [heaps]
  | heap i => rw [heaps_getElem!, ← dot_ones enough]; simp [Expr.eval, Linear.eval]
  | gap i => rw [heaps_getElem!, Expr.eval_gap]
  | last later =>
    have count : (heaps (heapsAbove 0 g)).length = g.length := by simp [heaps]
    have real : g.length - (later + 1) < g.length := by omega
    have taken : g.length - (later + 1) + 1 = g.length - later := by omega
    rw [count, heaps_getElem!, ← dot_ones real, ← sum_take real, taken]
    simp [Expr.eval_foldFrom, Op.apply, foldl_sum, Items.of_gapsBut, Expr.eval, Linear.eval,
      Coefficients.dot]
    rfl
  | item => simp [Expr.eval, Linear.eval, Coefficients.dot]
  | neg a => simp [Expr.neg, Expr.eval, Op.apply, a.eval_compile enough]
  | sub a b =>
    simp [Expr.neg, Expr.eval, Op.apply, a.eval_compile enough.1, b.eval_compile enough.2,
      Int.sub_eq_add_neg]
  | binary _ a b => rw [Expr.eval, a.eval_compile enough.1, b.eval_compile enough.2]
  | choice condition a b =>
    rw [Expr.eval, condition.eval_compile enough.1, a.eval_compile enough.2.1, b.eval_compile enough.2.2]
    grind
  | sum _ _ body =>
    simp [Expr.eval_foldFrom, Op.apply, foldl_sum, Items.from_heaps, body.eval_compile enough,
      Function.comp_def]

theorem Condition.eval_compile (condition : Condition) (enough : condition.needs ≤ g.length)
    (item : Nat) : condition.compile.eval g item =
      if condition.Holds (heaps (heapsAbove 0 g)) (heaps g) item then 1 else 0 := by
  cases condition with
    simp only [Condition.needs, Nat.max_le] at enough <;>
    simp only [Condition.compile, Condition.Holds, Expr.not, Expr.eval]
  | «true» | «false» => simp
  | eq a b | ne a b | lt a b | le a b | gt a b | ge a b =>
    simp only [a.eval_compile enough.1, b.eval_compile enough.2, Op.apply]; grind
  | not a => rw [a.eval_compile enough]; grind
  | and a b | or a b => rw [a.eval_compile enough.1, b.eval_compile enough.2]; grind
  | choice condition a b =>
    rw [condition.eval_compile enough.1, a.eval_compile enough.2.1, b.eval_compile enough.2.2]; grind
  | all _ _ body =>
    simp only [Expr.eval_foldFrom, Op.apply, Items.from_heaps, forall_mem_map]
    rw [foldl_all (body.eval_compile enough)]
    rfl
  | any _ _ body =>
    simp only [Expr.eval_foldFrom, Op.apply, Items.from_heaps, Expr.eval]
    rw [foldl_all (test := fun item => ¬ body.Holds (heaps (heapsAbove 0 g)) (heaps g) item)
      fun item => by rw [body.eval_compile enough]; grind]
    split <;> simp_all [-map_drop] <;> grind
end
