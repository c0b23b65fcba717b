//! Programs that come in any size.

pub fn timers(count: usize) -> String {
    format!(
        "let fired = 0;
         for (let i = 0; i < {count}; i++) setTimeout(() => fired++, (i * 7919) % 1000);
         setTimeout(() => console.log(fired), 2000);"
    )
}

/// It prints nothing, since Boa alone has no `console`.
pub fn microtasks(count: usize) -> String {
    format!(
        "let left = {count}; (function next() {{ if (left--) Promise.resolve().then(next); }})();"
    )
}

pub fn lines(count: usize) -> String {
    format!("for (let i = 0; i < {count}; i++) queueMicrotask(() => console.log('line', i));")
}

/// Timeout against immediate, again and again.
pub fn races(count: usize) -> String {
    format!(
        "function round(n) {{
           setTimeout(() => console.log('timeout', n));
           setImmediate(() => console.log('immediate', n));
         }}
         for (let n = 0; n < {count}; n++) setTimeout(() => setImmediate(round, n), 100 * (n + 1));"
    )
}

pub const SUM: &str = "let sum = 0; for (let i = 0; i < 1e7; i++) sum += i; console.log(sum);";

pub const FIB: &str =
    "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)); console.log(fib(32));";
