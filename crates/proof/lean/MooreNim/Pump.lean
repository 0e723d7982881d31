import MooreNim.Simplify
import MooreNim.Stretch

/-!
# Guards that compare gaps

No automaton can compare two gaps. But if widening both at once changes no code, the recurrence need
be checked only where one of the two is small. There an automaton can read the rule: once the first
gap is *far* out, the second is small, and the comparison is settled.
-/

open List

/-- One of the two gaps of a pump. -/
structure Lever where
  index : Nat
  /-- How much the pump widens it. -/
  step : Nat
  /-- From this size on, the pump changes no code. -/
  base : Nat

/-- From this size on, the gap can be narrowed by a step, and every option keeps it at the base. -/
def Lever.limit (lever : Lever) (cap : Nat) : Nat := lever.base + cap + lever.step

structure Pump where
  lead : Lever
  partner : Lever
  /-- The size of the lead from which the comparison is taken as settled. -/
  far : Nat

namespace Pump

variable (pump : Pump) (cap : Nat)

/-- The position cannot be narrowed by this pump. -/
def Spent (g : List Nat) : Prop :=
  g.getD pump.lead.index 0 < pump.lead.limit cap ∨ g.getD pump.partner.index 0 < pump.partner.limit cap

def baseBox : Box where
  low i :=
    if i = pump.lead.index then pump.lead.base else if i = pump.partner.index then pump.partner.base else 0
  high _ := none

/-- The pump changes no value of the expression, on `least` heaps or more. -/
def keeps (least : Nat) (e : Expr) : Bool :=
  let once := e.widened pump.lead.index pump.lead.step 0
  decide (pump.lead.index < pump.partner.index ∧ pump.partner.index < least ∧
    0 < pump.lead.step ∧ 0 < pump.lead.base ∧ 0 < pump.partner.base) &&
  e.spares pump.lead.index && once.spares pump.partner.index &&
  (once.widened pump.partner.index pump.partner.step 0).simplify pump.baseBox == e.simplify pump.baseBox

/-- What is known near a position at which the `spent` pumps are spent, if the lead is far out. -/
def farBox (spent : List Pump) : Box where
  low i := if i = pump.lead.index then pump.far else 0
  high i :=
    (spent.find? fun other => decide (other.lead.index = pump.lead.index ∧ other.partner.index = i ∧
      other.lead.limit cap + cap ≤ pump.far)).map fun other => other.partner.limit cap + cap - 1

/-- The expression, with its comparisons settled where the lead is far out. -/
def settle (spent : List Pump) (e : Expr) : Expr :=
  .select (.binary .less (.gap pump.lead.index) (.const pump.far)) e (e.simplify (pump.farBox cap spent))

/-- Applies the pumps in turn, if each keeps the expression that the earlier ones leave. -/
def settleAll (least : Nat) (spent : List Pump) (e : Expr) : List Pump → Option Expr
  | [] => some (e.simplify .everything)
  | pump :: later =>
    bif pump.keeps least e then settleAll least (pump :: spent) (pump.settle cap (pump :: spent) e) later
    else none

/-- An expression whose code says something exactly where all the pumps are spent. -/
def domain : List Pump → Expr
  | [] => .const Code.loss
  | pump :: later =>
    -- A gap that is not there counts as small, so that a rise after the last heap changes nothing.
    let small (lever : Lever) := Expr.select (.binary .less (.const lever.index) .count)
      (.binary .less (.gap lever.index) (.const (lever.limit cap))) (.const 1)
    .select (.select (small pump.lead) (.const 1) (small pump.partner)) (domain later) (.const 0)

variable {pump cap} {game : Game} [game.Capped] {recurrence : Recurrence} {g h : List Nat} {e : Expr} {spent : List Pump}

theorem code_domain {pumps : List Pump} (all : ∀ pump ∈ pumps, pump.Spent cap g) :
    (domain cap pumps).code g = Code.loss := by
  induction pumps with
  | nil => rfl
  | cons pump later ih =>
    obtain ⟨first, rest⟩ := forall_mem_cons.1 all
    rw [← ih rest]
    simp only [domain, Expr.code, Expr.eval, Expr.eval_gap, Expr.eval_count, Op.apply]
    grind (splits := 40) [Spent]

theorem code_settle (all : ∀ other ∈ spent, other.Spent cap g) (near : Near cap g h) :
    (pump.settle cap spent e).code h = e.code h := by
  simp only [settle, Expr.code, Expr.eval, Expr.eval_gap, Op.apply]
  by_cases far : pump.far ≤ h.getD pump.lead.index 0
  · rw [Expr.eval_simplify fun i => ⟨by grind [farBox], fun high bounded => ?_⟩, ite_self]
    obtain ⟨other, found, rfl⟩ := Option.map_eq_some_iff.1 bounded
    have fits := find?_some found
    have := all other (mem_of_find?_eq_some found)
    have := near.2 i
    have := near.2 pump.lead.index
    grind [Spent]
  · grind

theorem getD_widen {i j amount : Nat} (real : i < g.length) :
    (widen i amount g).getD j 0 = g.getD j 0 + if j = i then amount else 0 := by
  grind [widen]

/-- A gap that is wide enough comes from widening. -/
theorem exists_narrower {i amount : Nat} (wide : amount ≤ g.getD i 0) : ∃ h, widen i amount h = g :=
  ⟨g.modify i (· - amount), ext_getElem? fun j => by grind [widen]⟩

/-- The recurrence need be checked only where the pump is spent. -/
theorem obeys_of_spent {least n : Nat} (keeps : pump.keeps least e = true) (enough : least ≤ n)
    (checked : ∀ g, g.length = n → (∀ other ∈ pump :: spent, other.Spent game.cap g) →
      game.Obeys recurrence e.code g) (g : List Nat) :
    g.length = n → (∀ other ∈ spent, other.Spent game.cap g) → game.Obeys recurrence e.code g := by
  simp only [Pump.keeps, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at keeps
  obtain ⟨⟨⟨bounds, sparesLead⟩, sparesPartner⟩, unchanged⟩ := keeps
  induction size : g.getD pump.lead.index 0 using Nat.strongRecOn generalizing g with | ind _ ih =>
  intro length others
  by_cases done : pump.Spent game.cap g
  · exact checked g length (forall_mem_cons.2 ⟨done, others⟩)
  simp only [Spent, Lever.limit] at done
  obtain ⟨half, rfl⟩ := exists_narrower (g := g) (i := pump.lead.index) (amount := pump.lead.step) (by omega)
  rw [length_widen] at length
  have outer j := getD_widen (g := half) (i := pump.lead.index) (j := j) (amount := pump.lead.step) (by omega)
  obtain ⟨narrow, rfl⟩ :=
    exists_narrower (g := half) (i := pump.partner.index) (amount := pump.partner.step) (by grind)
  rw [length_widen] at length
  have inner j :=
    getD_widen (g := narrow) (i := pump.partner.index) (j := j) (amount := pump.partner.step) (by omega)
  have atLead := And.intro (outer pump.lead.index) (inner pump.lead.index)
  have atPartner := And.intro (outer pump.partner.index) (inner pump.partner.index)
  rw [if_pos rfl, if_neg (by omega)] at atLead atPartner
  have same h (near : Near game.cap narrow h) :
      e.code (widen pump.lead.index pump.lead.step (widen pump.partner.index pump.partner.step h)) =
        e.code h := by
    have := near.1
    have := near.2 pump.lead.index
    have := near.2 pump.partner.index
    have inBox : pump.baseBox.Contains h := fun i =>
      ⟨by simp only [baseBox]; (repeat' split) <;> subst_vars <;> omega, nofun⟩
    have values := congrArg (Expr.eval h 0) unchanged
    rw [Expr.eval_simplify inBox, Expr.eval_simplify inBox, Expr.eval_widened _ (by omega) sparesPartner,
      Expr.eval_widened _ (by rw [length_widen]; omega) sparesLead] at values
    exact congrArg Int.toNat values
  have narrower : ∀ other ∈ spent, other.Spent game.cap narrow := fun other mem =>
    (others other mem).imp (by rw [outer, inner]; omega) (by rw [outer, inner]; omega)
  refine (ih _ (by omega) narrow rfl length narrower).congr (same _ .refl) fun code => ?_
  rw [Game.sees_widen (by omega), Game.sees_widen (by omega), Game.sees_congr same]

/-- The expression obeys the recurrence if the settled one does so where all the pumps are spent. -/
theorem obeys_of_settled {least n : Nat} {pumps : List Pump} {settled : Expr} (enough : least ≤ n)
    (settles : settleAll game.cap least spent e pumps = some settled)
    (checked : ∀ g, g.length = n → (∀ pump ∈ pumps, pump.Spent game.cap g) →
      game.Obeys recurrence settled.code g) :
    ∀ g, g.length = n → (∀ pump ∈ spent, pump.Spent game.cap g) → game.Obeys recurrence e.code g := by
  replace checked : ∀ g, g.length = n → (∀ pump, pump ∈ pumps ∨ pump ∈ spent → pump.Spent game.cap g) →
      game.Obeys recurrence settled.code g :=
    fun g length all => checked g length fun pump mem => all pump (.inl mem)
  induction pumps generalizing spent e with
  | nil =>
    cases settles
    have same : (e.simplify .everything).code = e.code :=
      funext fun g => congrArg Int.toNat (Expr.eval_simplify (Box.everything_contains g) e)
    simpa [same] using checked
  | cons pump later ih =>
    simp only [settleAll, cond_eq_ite, Option.ite_none_right_eq_some] at settles
    refine obeys_of_spent settles.1 enough fun g length all => ?_
    have agree h (near : Near game.cap g h) := (code_settle (pump := pump) (e := e) all near).symm
    exact (ih settles.2 (fun g length all => checked g length (by grind)) g length all).congr
      (agree g .refl) fun _ => Game.sees_congr agree

end Pump
