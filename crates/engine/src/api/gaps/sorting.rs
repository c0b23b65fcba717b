//! Sorting with a comparison function, as V8 does it.
//!
//! Boa makes its comparisons in another order, which a program that logs them would show,
//! and panics on the inconsistent answers of `sort(() => Math.random() - 0.5)`.

use crate::api::stack;
use crate::env::Env;
use crate::natives::replace_method;
use crate::source::tree;
use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction, js_string};
use oxc_ast::AstKind;

/// From this length on V8 merges runs. We get the same result, from other comparisons.
const LONG: usize = 64;

/// Below this length, Chromium 156 does not look for a sorted run at the start. Node 24 does.
const SHORT_IN_CHROMIUM: usize = 16;

/// Whether the first value belongs before the second.
type Precedes<'p> = dyn FnMut(&JsValue, &JsValue) -> JsResult<bool> + 'p;

pub(super) fn install(in_node: bool, context: &mut Context) -> JsResult<()> {
    let prototype = context.intrinsics().constructors().array().prototype();
    for (name, in_place) in [("sort", true), ("toSorted", false)] {
        replace_method(&prototype, name, context, |original| {
            NativeFunction::from_copy_closure_with_captures(
                move |this, arguments, original: &JsObject, context| match arguments
                    .get_or_undefined(0)
                    .as_callable()
                {
                    Some(compare) => sort_array(
                        this.to_object(context)?,
                        &compare,
                        in_place,
                        in_node,
                        context,
                    ),
                    None => original.call(this, arguments, context),
                },
                original,
            )
        })?;
        let typed = context
            .intrinsics()
            .constructors()
            .typed_array()
            .prototype();
        replace_method(&typed, name, context, |original| {
            NativeFunction::from_copy_closure_with_captures(sort_typed_array, original)
        })?;
    }
    Ok(())
}

fn sort_typed_array(
    this: &JsValue,
    arguments: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let printed = lines_printed(context);
    if let Some((array, compare)) = this
        .as_object()
        .zip(arguments.get_or_undefined(0).as_callable())
    {
        let items = [array.get(0, context)?, array.get(1, context)?];
        if !items[1].is_undefined() {
            vary_comparisons(&compare, &items, context)?;
        }
    }
    let sorted = original.call(this, arguments, context)?;
    refuse_if_printed(printed, "a typed array", context).map(|()| sorted)
}

/// Runtimes differ in how often they compare. So if `compare` could keep count, each variation
/// of the run calls it some more times, and an answer key then takes any count.
fn vary_comparisons(compare: &JsObject, items: &[JsValue], context: &mut Context) -> JsResult<()> {
    let prototype = context.intrinsics().constructors().function().prototype();
    let to_string = prototype
        .get(js_string!("toString"), context)?
        .to_object(context)?;
    let source = to_string
        .call(&compare.clone().into(), &[], context)?
        .to_string(context)?;
    let only_computes = |code: &str| {
        tree::has_node(code, |node| node.is_function_like())
            && !tree::has_node(code, |node| {
                matches!(
                    node,
                    AstKind::UpdateExpression(_)
                        | AstKind::AssignmentExpression(_)
                        | AstKind::CallExpression(_)
                )
            })
    };
    if !only_computes(&format!("({})", source.to_std_string_lossy())) {
        for _ in 0..stack::variation(&Env::of(context)) {
            compare.call(&JsValue::undefined(), items, context)?;
        }
    }
    Ok(())
}

fn lines_printed(context: &Context) -> usize {
    Env::of(context).run().lines.len()
}

/// Refuses a comparison function that prints, in a sort whose comparisons are not V8's.
fn refuse_if_printed(before: usize, what: &str, context: &Context) -> JsResult<()> {
    if lines_printed(context) == before {
        return Ok(());
    }
    Err(Env::of(context).refuse(format!("a comparison function that prints, on {what}")))
}

fn sort_array(
    array: JsObject,
    compare: &JsObject,
    in_place: bool,
    in_node: bool,
    context: &mut Context,
) -> JsResult<JsValue> {
    let length = array
        .get(js_string!("length"), context)?
        .to_length(context)?;
    if length > u64::from(u32::MAX) {
        return Err(Env::of(context).refuse("a sort of more items than an array can hold"));
    }
    let mut values = Vec::new();
    for index in 0..length {
        if !in_place || array.has_property(index, context)? {
            values.push(array.get(index, context)?);
        }
    }
    let present = values.len();
    values.retain(|value| !value.is_undefined());
    let printed = lines_printed(context);
    let mut precedes = |first: &JsValue, second: &JsValue| {
        let order = compare.call(
            &JsValue::undefined(),
            &[first.clone(), second.clone()],
            context,
        )?;
        Ok(order.to_number(context)? < 0.0)
    };
    if !in_node && values.len() < SHORT_IN_CHROMIUM {
        insert_by_bisection(&mut values, 1, &mut precedes)?;
    } else {
        sort(&mut values, &mut precedes)?;
    }
    if values.len() >= LONG {
        vary_comparisons(compare, &values[..2], context)?;
        refuse_if_printed(printed, "64 items or more", context)?;
    }
    values.resize(present, JsValue::undefined());
    if !in_place {
        return Ok(JsArray::from_iter(values, context).into());
    }
    for (index, value) in values.into_iter().enumerate() {
        array.set(index, value, true, context)?;
    }
    for hole in present as u64..length {
        array.delete_property_or_throw(hole, context)?;
    }
    Ok(array.into())
}

fn sort(values: &mut [JsValue], precedes: &mut Precedes<'_>) -> JsResult<()> {
    if values.len() < LONG {
        return sort_short(values, precedes);
    }
    let middle = values.len() / 2;
    sort(&mut values[..middle], precedes)?;
    sort(&mut values[middle..], precedes)?;
    let mut right = middle;
    let mut next = 0;
    let first_half = values[..middle].to_vec();
    for left in first_half {
        while right < values.len() && precedes(&values[right], &left)? {
            values.swap(next, right);
            (next, right) = (next + 1, right + 1);
        }
        values[next] = left;
        next += 1;
    }
    Ok(())
}

/// Takes the ascending or descending run at the start, and inserts the rest by bisection.
fn sort_short(values: &mut [JsValue], precedes: &mut Precedes<'_>) -> JsResult<()> {
    let [first, second, ..] = &*values else {
        return Ok(());
    };
    let descends = precedes(second, first)?;
    let mut run = 2;
    while run < values.len() && precedes(&values[run], &values[run - 1])? == descends {
        run += 1;
    }
    if descends {
        values[..run].reverse();
    }
    insert_by_bisection(values, run, precedes)
}

/// The first `sorted` values are in order already.
fn insert_by_bisection(
    values: &mut [JsValue],
    sorted: usize,
    precedes: &mut Precedes<'_>,
) -> JsResult<()> {
    for next in sorted..values.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = low.midpoint(high);
            if precedes(&values[next], &values[middle])? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        values[low..=next].rotate_right(1);
    }
    Ok(())
}
