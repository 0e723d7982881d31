import Lean.Elab.Term
import MooreNim.Digits.Network

/-!
# Large numbers from text

Lean reads a long numeral in quadratic time, so tables are written as strings. Nothing here is trusted:
the kernel sees only the numbers that come out.
-/

namespace Digits

open Lean Elab

/-- So many words of 8 bytes, the lowest first. -/
private partial def words (bytes : ByteArray) (start count : Nat) : Nat :=
  if count = 1 then (bytes.extract start (start + 8)).toUInt64LE!.toNat
  else if count = 0 then 0
  else
    let low := count / 2
    words bytes start low ||| words bytes (start + 8 * low) (count - low) <<< (64 * low)

/-- Each letter from `0` on has 6 bits. Three quarters of the text have the low bits of the number's
bytes, and the last quarter has the two high bits of each. -/
private def decode (text : String) : Nat :=
  let bytes := text.toUTF8
  let size := bytes.size / 4
  let unit := (1 <<< (8 * size) - 1) / 0xff
  let quarter i := words bytes (i * size) (size / 8) - unit * '0'.toNat
  let high := quarter 3
  let third i := (quarter i ||| (high >>> (2 * i) &&& unit * 3) <<< 6) <<< (8 * size * i)
  third 0 ||| third 1 ||| third 2

/-- The number that a string spells. -/
elab "table% " text:str : term => return mkRawNatLit (decode text.getString)

/-- Stages, the first first. Each has a letter for its kind, and one for the logarithm of its distance.
Every 20 stages share a table of hints. -/
elab "stages% " plan:str texts:str* : term => do
  let hints := texts.map fun text => mkRawNatLit (decode text.getString)
  let plan := plan.getString.toUTF8
  let mut stages := mkConst ``Stages.none
  for i in [:plan.size / 2] do
    let kind := match Char.ofNat plan[2 * i]!.toNat with
      | 'D' => ``Stages.copyDown
      | 'U' => ``Stages.copyUp
      | _ => ``Stages.swap
    let distance := 1 <<< (plan[2 * i + 1]!.toNat - 'a'.toNat)
    stages := mkApp4 (mkConst kind) (mkRawNatLit distance) (mkRawNatLit (i % 20)) hints[i / 20]! stages
  return stages

end Digits
