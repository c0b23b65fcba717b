//! The walk over a value and everything that it holds.

use super::layout::Block;
use super::options::{Options, inspect_natively};
use super::shape::{self, Kind, Name};
use super::{hidden_state, text};
use crate::env::Env;
use crate::natives::{define, function, inherited_property, own_property, own_string};
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsError, JsObject, JsResult, JsString, JsValue, js_string};

/// Node gives up near this depth too, when its stack is full.
const MAX_LEVELS: usize = 1000;

/// What showing one object costs, in proportion to the real time it takes.
const STEPS_PER_OBJECT: u64 = 200;

/// How the names of the host's classes end, if their instances are printed without their fields.
const SHOWN_SHORT: [&str; 12] = [
    "HTMLCollection",
    "NodeList",
    "Timeout",
    "Immediate",
    "Event",
    "EventEmitter",
    "Text",
    "Comment",
    "Document",
    "DocumentFragment",
    "Response",
    "XMLHttpRequest",
];

pub(super) fn with_options(
    value: &JsValue,
    options: Options,
    context: &mut Context,
) -> JsResult<String> {
    let mut inspector = Inspector {
        options,
        context,
        open: Vec::new(),
        circular: Vec::new(),
        indent: 0,
        last_level: 0,
        stand_ins: 0,
    };
    inspector.show(value)
}

pub(super) struct Inspector<'c> {
    pub options: Options,
    pub context: &'c mut Context,
    /// The objects that the walk is inside, outermost first.
    open: Vec<JsObject>,
    /// Those that were met inside themselves.
    circular: Vec<JsObject>,
    pub indent: usize,
    /// The level of the object that was opened last.
    last_level: usize,
    /// How many values from custom methods the walk is inside.
    stand_ins: usize,
}

impl Inspector<'_> {
    /// The text of a value that stands inside another.
    pub fn show_inner(&mut self, value: &JsValue) -> JsResult<String> {
        self.indent += 2;
        let text = self.show(value);
        self.indent -= 2;
        text
    }

    /// The value of an own property. A getter is named, never run.
    pub fn show_property(&mut self, object: &JsObject, key: &PropertyKey) -> JsResult<String> {
        let Some(accessor) =
            own_property(object, key.clone()).filter(|found| found.is_accessor_descriptor())
        else {
            let value = object.get(key.clone(), self.context)?;
            return self.show_inner(&value);
        };
        let is_there = |half: Option<&JsValue>| half.is_some_and(JsValue::is_callable);
        Ok(match (is_there(accessor.get()), is_there(accessor.set())) {
            (true, true) => "[Getter/Setter]",
            (true, false) => "[Getter]",
            (false, true) => "[Setter]",
            (false, false) => "undefined",
        }
        .into())
    }

    pub fn lay_out(&self, block: Block) -> String {
        let levels_inside = self.last_level.saturating_sub(self.open.len());
        block.lay_out(self.indent, levels_inside, &self.options)
    }

    pub fn refuse(&self, what: &str) -> JsError {
        Env::of(self.context).refuse(format!("the printed form of {what}"))
    }

    fn show(&mut self, value: &JsValue) -> JsResult<String> {
        let Some(outside) = value.as_object() else {
            return Ok(value.as_string().map_or_else(
                || text::primitive(value),
                |string| self.show_string(&string),
            ));
        };
        let env = Env::of(self.context);
        env.charge(STEPS_PER_OBJECT);
        env.enter_host(self.context)?;
        let Some(object) = hidden_state::behind_proxies(&outside, self.context) else {
            return Ok("<Revoked Proxy>".into());
        };
        if let Some(text) = self.show_custom(&object, value)? {
            return Ok(text);
        }
        if self.open.contains(&object) {
            if !self.circular.contains(&object) {
                self.circular.push(object.clone());
            }
            return Ok(format!(
                "[Circular *{}]",
                self.reference(&object).unwrap_or(1)
            ));
        }
        self.show_object(&object)
    }

    /// A long string is cut short, and broken after each line end.
    fn show_string(&self, string: &JsString) -> String {
        let units: Vec<u16> = string.iter().take(self.options.max_characters).collect();
        let is_long = units.len() > 16 && units.len() + self.indent + 4 > self.options.line_width;
        let mut text = if is_long {
            let lines: Vec<String> = units
                .split_inclusive(|&unit| unit == u16::from(b'\n'))
                .map(text::quote)
                .collect();
            text::indent(&lines.join(" +\n"), self.indent + 2)
        } else {
            text::quote(&units)
        };
        if string.len() > units.len() {
            text += &format!(
                "... {}",
                text::counted((string.len() - units.len()) as u64, "more character")
            );
        }
        text
    }

    /// Asks the object's `util.inspect.custom` method, if it has one.
    fn show_custom(&mut self, object: &JsObject, this: &JsValue) -> JsResult<Option<String>> {
        let key = hidden_state::registered_symbol("nodejs.util.inspect.custom", self.context)?;
        let is_prototype = own_property(object, js_string!("constructor")).is_some();
        if !self.options.custom || is_prototype || inherited_property(object, key.clone()).is_none()
        {
            return Ok(None);
        }
        let Some(method) = object.get(key, self.context)?.as_callable() else {
            return Ok(None);
        };
        let options = JsObject::with_object_proto(self.context.intrinsics());
        define(&options, "depth", self.options.depth);
        let unstyled = function(
            "stylize",
            |_, text, _| Ok(text.first().cloned().unwrap_or_default()),
            self.context,
        );
        define(&options, "stylize", unstyled);
        let arguments = [
            (self.options.depth - self.open.len() as f64).into(),
            options.into(),
            function("inspect", inspect_natively, self.context).into(),
        ];
        let result = method.call(this, &arguments, self.context)?;
        match result.as_string() {
            Some(text) => Ok(Some(text::indent(&text.to_std_string_lossy(), self.indent))),
            None if result.strict_equals(this) => Ok(None),
            None if self.stand_ins > MAX_LEVELS => Err(self.refuse("a value nested this deep")),
            None => {
                self.stand_ins += 1;
                let text = self.show(&result);
                self.stand_ins -= 1;
                text.map(Some)
            }
        }
    }

    fn show_object(&mut self, object: &JsObject) -> JsResult<String> {
        let name = Name::of(object, self.context);
        if shape::is_error(object, self.context) {
            return self.show_error(object, &name);
        }
        let kind = Kind::of(object);
        if let Some(title) = self.short_title(object, kind, &name) {
            return Ok(format!("{title} {{…}}"));
        }
        self.check_knowable(object, kind, &name)?;
        let keys = self.listed_keys(object, kind)?;
        let (mut block, is_hollow) = self.outline(object, kind, &name)?;
        if is_hollow && keys.is_empty() {
            let closing = if block.opening.ends_with('[') {
                ']'
            } else {
                '}'
            };
            return Ok(if block.base.is_empty() {
                format!("{}{closing}", block.opening)
            } else {
                block.base
            });
        }
        if self.open.len() as f64 > self.options.depth {
            let title = name.title(
                if kind == Kind::Array {
                    "Array"
                } else {
                    "Object"
                },
                None,
            );
            return Ok(if name.class.is_some() {
                format!("[{title}]")
            } else {
                title
            });
        }
        if self.open.len() > MAX_LEVELS {
            return Err(self.refuse("a value nested this deep"));
        }

        self.open.push(object.clone());
        self.last_level = self.open.len();
        self.fill(&mut block, object, kind)?;
        let contents = block.entries.len();
        for (key, is_hidden) in &keys {
            let (label, value) = (text::key(key), self.show_property(object, key)?);
            block.entries.push(if *is_hidden {
                format!("[{label}]: {value}")
            } else {
                format!("{label}: {value}")
            });
        }
        block.numeric &= keys.is_empty();
        if self.options.sorted {
            let unsorted = if block.opening.ends_with('[') {
                contents
            } else {
                0
            };
            block.entries[unsorted..].sort();
        }
        if let Some(number) = self.reference(object) {
            block.base = format!("<ref *{number}> {}", block.base).trim_end().into();
        }
        let text = self.lay_out(block);
        self.open.pop();
        Ok(text)
    }

    /// A subclass that sets no `name` of its own still goes by its class.
    fn show_error(&mut self, error: &JsObject, name: &Name) -> JsResult<String> {
        crate::wording::notice(&error.clone().into(), self.context);
        let given = text::of(&error.get(js_string!("name"), self.context)?, self.context)?;
        let class = name
            .class
            .as_ref()
            .filter(|class| given.ends_with("Error") && class.contains(&given));
        let line = shape::error_line(class.unwrap_or(&given), error, self.context)?;
        Ok(text::indent(&line, self.indent))
    }

    /// What to call one of the host's objects that people print just to see which it is. Every
    /// runtime lists other fields for it, so we list none.
    fn short_title(&self, object: &JsObject, kind: Kind, name: &Name) -> Option<String> {
        if *object == self.context.global_object() {
            let in_node = Env::of(self.context).host() == crate::Host::Node;
            return Some(if in_node { "Object [global]" } else { "Window" }.into());
        }
        if kind == Kind::Function {
            return None;
        }
        let class = match kind {
            Kind::Native => name.class.clone(),
            _ => shape::host_class(object),
        }?;
        let is_short = SHOWN_SHORT.iter().any(|ending| class.ends_with(ending));
        is_short.then(|| name.class.clone().unwrap_or(class))
    }

    /// Refuses an object whose real counterpart has other fields than ours.
    fn check_knowable(&self, object: &JsObject, kind: Kind, name: &Name) -> JsResult<()> {
        let global = self.context.global_object();
        for known in [
            "console",
            "performance",
            "process",
            "document",
            "navigator",
            "location",
        ] {
            let property = own_property(&global, JsString::from(known));
            // The program's own `var process` is enumerable, and ours is not.
            let ours = property.filter(|property| property.enumerable() == Some(false));
            if ours
                .and_then(|property| property.value()?.as_object())
                .as_ref()
                == Some(object)
            {
                return Err(self.refuse(&format!("`{known}`")));
            }
        }
        let is_plain = matches!(kind, Kind::Plain | Kind::Array);
        if self.options.show_hidden
            && !(is_plain && (name.is_just("Object") || name.is_just("Array")))
        {
            return Err(self.refuse("hidden properties (`%o` or `showHidden`)"));
        }
        let class = match kind {
            Kind::Proxy => Some("host".into()),
            Kind::Native => name.class.clone().or_else(|| Some("host".into())),
            Kind::Function => None,
            _ => shape::host_class(object),
        };
        class.map_or(Ok(()), |class| {
            Err(self.refuse(&format!("`{class}` objects")))
        })
    }

    /// The keys that are shown by name, and whether each is normally hidden.
    fn listed_keys(&mut self, object: &JsObject, kind: Kind) -> JsResult<Vec<(PropertyKey, bool)>> {
        let keys = match kind {
            // This leaves out the indexes, of which there may be millions.
            Kind::Array | Kind::TypedArray | Kind::Boxed => object.borrow().shape().keys(),
            _ => object.own_property_keys(self.context)?,
        };
        let listed = |key: PropertyKey| {
            let is_hidden = match own_property(object, key.clone()) {
                Some(property) => property.enumerable() != Some(true),
                None => matches!(key, PropertyKey::Symbol(_)),
            };
            (self.options.show_hidden || !is_hidden).then_some((key, is_hidden))
        };
        Ok(keys.into_iter().filter_map(listed).collect())
    }

    /// Such as `[Function: f]` or `[class B extends A]`.
    pub fn function_base(&mut self, function: &JsObject, name: &Name) -> JsResult<String> {
        let own_name = text::of(
            &function.get(js_string!("name"), self.context)?,
            self.context,
        )?;
        if hidden_state::is_class(function) {
            let own_name = if own_name.is_empty() {
                "(anonymous)"
            } else {
                &own_name
            };
            let parent = function
                .prototype()
                .and_then(|parent| own_string(&parent, "name"));
            let extends = parent
                .filter(|parent| !parent.is_empty())
                .map(|parent| format!(" extends {parent}"));
            return Ok(format!(
                "[class {own_name}{}{}]",
                name.tag_suffix(),
                extends.unwrap_or_default()
            ));
        }
        let class = name.class.as_deref().unwrap_or("Function (null prototype)");
        let (kind, subclass) = match class {
            "Function"
            | "Function (null prototype)"
            | "AsyncFunction"
            | "GeneratorFunction"
            | "AsyncGeneratorFunction" => (class, String::new()),
            _ => ("Function", format!(" {class}")),
        };
        let own_name = if own_name.is_empty() {
            " (anonymous)".into()
        } else {
            format!(": {own_name}")
        };
        Ok(format!("[{kind}{own_name}]{subclass}{}", name.tag_suffix()))
    }

    fn reference(&self, object: &JsObject) -> Option<usize> {
        Some(self.circular.iter().position(|known| known == object)? + 1)
    }
}
