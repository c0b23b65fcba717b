//! The parts of the language that are refused by name. What runs is held to `tests/corpus/`.

use crate::{check, check_refused};
use looplings_engine::Program;

#[test]
fn a_member_is_refused_under_a_computed_name_too() {
    check_refused("Math['f16' + 'round'](1)", "`Math.f16round`");
    check_refused("/a/.test('a'); RegExp['$' + '&']", "`RegExp.$&`");
    check_refused("performance['to' + 'JSON']()", "`performance.toJSON`");
    check_refused("require('fs')['F_' + 'OK']", "`fs.F_OK`");
}

#[test]
fn a_language_with_its_own_letter_case_is_refused() {
    check_refused("'izmir'.toLocaleUpperCase('tr')", "the locale tr");
    check_refused("'I'.toLocaleLowerCase(['lt'])", "the locale lt");
}

#[test]
fn what_is_refused_in_a_file_is_refused_in_built_code() {
    check_refused("eval('{ using a = null; }')", "`using`");
    check_refused("Function('a = 1', 'var a')", "named like a parameter");
    check_refused("Function('return typeof anonymous')", "`anonymous`");
    check_refused("eval('('.repeat(20_000))", "deeply nested");
}

#[test]
fn syntax_that_boa_cannot_read_is_refused_and_not_called_an_error() {
    check_refused("for (await using a of [null]);", "`using`");
    check_refused("import.source('./a.js')", "`import.source`");
}

#[test]
fn old_syntax_is_never_taken_for_the_error_that_a_program_prints() {
    check_refused("try { eval('f()++') } catch {}", "assignment to a call");
    check_refused(
        "try { Function('for (f() in {});') } catch {}",
        "assignment to a call",
    );
    check_refused("try { eval('let : 1') } catch {}", "label called `let`");
    check_refused(r"l\u0065t: 1", "label called `let`");
    check(
        "try { eval('1 = 2') } catch (error) { console.log(error.name) }",
        &["SyntaxError"],
    );
    for code in ["f() = 1", "let: for (;;) break let;"] {
        assert!(
            Program::parse_for_prediction("old.js", code).is_err(),
            "{code}"
        );
    }
}

#[test]
fn a_list_of_all_the_globals_is_refused() {
    for code in [
        "Object.keys(globalThis)",
        "Object.entries(window)",
        "Reflect.ownKeys(global)",
        "Object.getOwnPropertyNames(this)",
        "for (const name in globalThis);",
    ] {
        check_refused(code, "all the globals");
    }
}

#[test]
fn rare_scopes_that_boa_gets_wrong_are_refused() {
    check_refused("{ f(); a: function f() {} }", "label");
    check_refused(
        "{ function f() {} } { let f; { function f() {} } }",
        "named like a `let`",
    );
    check_refused("with ({}) eval('function f() {}')", "inside `with`");
    check_refused("eval('var a; delete a')", "`delete`");
    check_refused(
        "({ next() {} }); function* g(a) { return [a, a = yield] = a }",
        "`yield`",
    );
    check_refused("class A extends (a.b = Object) {}", "`extends`");
}

#[test]
fn rare_searches_that_boa_gets_wrong_are_refused() {
    check_refused(r"/\u017F/i.test('s')", "`i` flag");
    check_refused(r"'\u212A'.replace(/\W/giu, '')", "`i` flag");
    check_refused(r"/(.)a\1/u.exec('\uD834a\uD834\uDC00')", "back-reference");
    check_refused("/(?<𝑓>a)/", "group name");
    check_refused("RegExp({ [Symbol.match]: true })", "`Symbol.match`");
    check(r"console.log(/(?<ü>Ж)\1/iu.test('жЖ'))", &["true"]);
}

#[test]
fn comparisons_that_are_not_v8s_may_not_show() {
    let items = "Array.from({ length: 64 }, (_, index) => index)";
    check(
        &format!("console.log({items}.sort((a, b) => b - a)[0])"),
        &["63"],
    );
    check_refused(&format!("{items}.sort(console.log)"), "64 items");
    check_refused("new Int8Array(3).sort(console.log)", "typed array");
}

#[test]
fn an_uncaught_error_of_nodes_own_shows_its_code() {
    check(
        "/*---\nhost: node\n---*/\nsetTimeout(undefined, 100);",
        &["Uncaught TypeError [ERR_INVALID_ARG_TYPE]: \
           The \"callback\" argument must be of type function. Received undefined"],
    );
}
