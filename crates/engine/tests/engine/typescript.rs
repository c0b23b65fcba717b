//! TypeScript. What each program prints, or that it is refused, is as in Node 24.

use super::check;
use looplings_engine::syntax::Fault;
use looplings_engine::{Options, Program, ProgramError, run};

#[track_caller]
fn fault_of(source: &str) -> Fault {
    match Program::parse("test.ts", source) {
        Err(ProgramError::Syntax(error)) => error.fault,
        other => panic!("{other:?}"),
    }
}

const EVERY_KIND: &str = r#"import type { A } from "./nowhere";
import { type EventEmitter, once } from "node:events";
export interface Shape<T = "é"> { area(): T }
namespace Types { export type Id = number }
declare const outside: number;
abstract class Base<T> implements Shape<T>, A {
  [key: string]: unknown
  protected abstract name: string;
  declare hidden: T
  private static readonly count?: number = 1
  size!: number
  public ["computed"]?<U>(this: Base<T>, u?: U): void { console.log(typeof u, Base.count); }
  area(): T;
  area(...rest: any[]) { return rest.length as unknown as T; }
}
class Square extends Base<number> { override name = "square" satisfies string; }
let later!: string
const first = async <
  T,
>(items: T[]): Promise<
  T
> => items[0]!;
const same = first<number> as any
(later as any) = "set";
try { throw 1; } catch (error: unknown) { console.log(Object.keys(new Square()), later); }
new Square().computed();
same([7]).then(console.log);"#;

#[test]
fn every_kind_of_type_is_erased_in_place() {
    check(EVERY_KIND, &["[ 'size', 'name' ] set", "undefined 1", "7"]);
    let program = Program::parse("test.ts", EVERY_KIND).unwrap();
    let widths = |code: &str| code.lines().map(str::len).collect::<Vec<_>>();
    assert_eq!(widths(&program.code), widths(EVERY_KIND));
    assert_eq!(program.question_code(), EVERY_KIND);
}

#[test]
fn a_fence_or_a_label_may_say_typescript() {
    let code = "const n: number = 1; console.log(n);";
    check(&format!("See:\n```ts\n{code}\n```\n```\nf(1)\n```"), &["1"]);
    check(&format!("TypeScript\n{code}\nOutput:\n1"), &["1"]);
}

#[test]
fn type_arguments_are_comparisons_only_in_a_javascript_file() {
    let code = "const f = (n) => n, number = 0; console.log(f<number>(5));";
    check(code, &["false"]);
    let pasted = Program::parse("stdin", code).unwrap();
    assert_eq!(run(&pasted, &Options::default()).texts(), ["5"]);
}

#[test]
fn what_is_more_than_a_type_is_refused() {
    for source in [
        "enum Color { Red }",
        "namespace A { export const b = 1; }",
        "class A { constructor(private b: number) {} }",
        "import fs = require('fs');",
        "const a = <number>b;",
    ] {
        assert_eq!(fault_of(source), Fault::NotErasable, "{source}");
    }
    assert_eq!(fault_of("const a = (n: number) => <b>{n}</b>;"), Fault::Jsx);
}

#[test]
fn a_modifier_is_erased_even_where_there_is_no_other_type() {
    for member in [
        "private a = 1",
        "readonly a = 1",
        "public get a() { return 1 }",
    ] {
        crate::check(
            &format!("class A {{ {member} }} console.log(new A().a)"),
            &["1"],
        );
    }
}
