import MooreNim.Formula
import MooreNim.Invariant
import MooreNim.Pump

/-! # From the checks to the theorem -/

open List

/-- That the losses of a region are the positions at which a rule holds. -/
structure Statement where
  /-- The number of heaps, or the least number. -/
  heapCount : Nat
  orMore : Bool
  region : Condition
  rule : Condition

open Classical in
theorem Condition.eval_at {x : List Nat} (condition : Condition) (ascending : Ascending x)
    (enough : condition.needs ≤ x.length) :
    condition.compile.eval (gapsAbove 0 x) 0 = if condition.At x then 1 else 0 := by
  rw [eval_compile _ (by simpa), ← gaps_heapsAbove (gapsAbove 0 x),
    heapsAbove_gapsAbove ascending.with_floor]
  rfl

/-- A move lowers 1 to `n - spare` heaps, whatever `n` is. -/
theorem MoveRule.describes_allBut {spare cap n : Nat} {misere : Bool} :
    MoveRule.Describes ⟨0, cap, [spare]⟩ { touch := (· ≤ n - spare), take := (· ≤ cap), misere } n :=
  ⟨Nat.zero_le _, rfl, fun j _ _ => by simp [Fits]; omega⟩

/-- For one `n`, the description can be computed. -/
theorem MoveRule.describes_of_check {moveRule : MoveRule} {touch : Nat → Prop} [DecidablePred touch]
    {n : Nat} {misere : Bool} (check : moveRule.least ≤ 1 ∧ ∀ j < n + 1, 0 < j →
      (touch j ↔ ∃ spare ∈ moveRule.spares, spare + j ≤ n ∧ (moveRule.least = 0 ∨ spare + j = n))) :
    moveRule.Describes { touch, take := (· ≤ moveRule.cap), misere } n :=
  ⟨check.1, rfl, fun j positive most => check.2 j (by omega) positive⟩

namespace Statement

variable (statement : Statement)

def Covers (n : Nat) : Prop := if statement.orMore then statement.heapCount ≤ n else n = statement.heapCount

/-- The code of a position. -/
def expr : Expr :=
  let least := Term.number statement.heapCount
  let covered : Condition := bif statement.orMore then .le least .count else .eq .count least
  .select covered.compile
    (.select statement.region.compile
      (.select statement.rule.compile (.const Code.loss) (.const Code.win))
      (.const Code.outside))
    (.const Code.unread)

/-- Every heap that it names is there. -/
def wellFormed : Bool := statement.region.needs ≤ statement.heapCount && statement.rule.needs ≤ statement.heapCount

variable {statement} {x : List Nat}

theorem Covers.enough {n} (covers : statement.Covers n) : statement.heapCount ≤ n := by
  grind [Covers]

open Classical in
theorem code_expr (wellFormed : statement.wellFormed = true) (ascending : Ascending x)
    (covers : statement.Covers x.length) : statement.expr.code (gapsAbove 0 x) =
      if statement.region.At x then if statement.rule.At x then Code.loss else Code.win
      else Code.outside := by
  have := covers.enough
  simp only [Statement.wellFormed, Bool.and_eq_true, decide_eq_true_eq] at wellFormed
  simp only [expr, Expr.code, Expr.eval]
  rw [statement.region.eval_at ascending (by omega), statement.rule.eval_at ascending (by omega)]
  cases orMore : statement.orMore <;>
    simp only [cond, Condition.compile, Term.compile, Expr.not, Expr.eval, Op.apply, Expr.eval_count,
      length_gapsAbove] <;>
    grind [Covers]

/-- The theorem for a rule. -/
theorem losses {game : Game} [game.Capped] {invariant : Invariant} {pumps : List Pump} {settled : Expr}
    (valid : invariant.Valid)
    (wellFormed : statement.wellFormed = true)
    (settles : Pump.settleAll game.cap statement.heapCount [] statement.expr pumps = some settled)
    (readsRule : invariant.options.rule.read = Expr.machine.read settled)
    (readsDomain : invariant.domain.read = Expr.machine.read (Pump.domain game.cap pumps))
    (recurrence : invariant.options.recurrence = .outcomes game.misere)
    (describes : invariant.options.moveRule.Describes game x.length)
    (ascending : Ascending x) (covers : statement.Covers x.length) (inside : statement.region.At x) :
    game.Loss x ↔ statement.rule.At x := by
  rw [Expr.machine_read] at readsRule readsDomain
  refine Game.loss_iff_of_obeys (n := x.length)
    (fun y ascending length => code_expr wellFormed ascending (length ▸ covers))
    (fun g length => ?_) x ascending rfl inside
  refine Pump.obeys_of_settled covers.enough settles (fun g length spent => ?_) g length nofun
  rw [← readsRule, ← recurrence]
  exact valid.obeys (length ▸ describes) (by rw [readsDomain, Pump.code_domain spent]; decide)

end Statement
