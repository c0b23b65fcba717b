//! Runs on one thread share the compiled code of our scripts, and nothing else.

use crate::check;
use looplings_engine::on_engine_thread;

#[test]
fn each_run_has_its_own_objects() {
    let program = "
        const { signal } = new AbortController();
        console.log(signal instanceof Object, AbortController instanceof Function, signal.seen);
        Object.prototype.seen = AbortSignal.prototype.seen = 'before';";
    on_engine_thread(|| (0..3).for_each(|_| check(program, &["true true undefined"])));
}

#[test]
fn a_programs_own_names_do_not_reach_our_scripts() {
    check(
        "const Map = 1, Proxy = 2; requestAnimationFrame(() => console.log(new Event('a').type))",
        &["a"],
    );
}
