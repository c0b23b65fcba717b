//! Draws the stack while `factorial(3)` runs: `cargo run --example nested_calls`.

use call_stack::{CallStack, Overflow};

fn factorial(n: u64, stack: &mut CallStack<String>) -> Result<u64, Overflow> {
    stack.push(format!("factorial({n})"))?;
    println!("call       {}", stack.frames().join(" > "));
    let result = if n <= 1 {
        1
    } else {
        n * factorial(n - 1, stack)?
    };
    stack.pop();
    println!("return {result}   {}", stack.frames().join(" > "));
    Ok(result)
}

fn main() -> Result<(), Overflow> {
    let mut stack = CallStack::new();
    stack.push("global".to_string())?;
    factorial(3, &mut stack)?;
    Ok(())
}
