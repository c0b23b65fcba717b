//! Insertions that steer Boa's compiler around its faults, in every run.
//!
//! Boa keeps a variable that no closure sees in a register, and is careless with it: it
//! reads `a + (a = 2)` too late, and lets `a = 1; let a` pass. Mentioning the variable in
//! a closure, which is never called, moves it to where the rules are kept.

use super::Edits;
use oxc_ast::ast::{
    ArrowFunctionExpression, BinaryExpression, BindingPattern, CatchClause, Expression,
    FormalParameters, Function, Program, SimpleAssignmentTarget, Statement, SwitchCase,
    UpdateExpression, VariableDeclaration, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;
use std::collections::{HashMap, HashSet};

pub(super) fn insert(program: &Program<'_>, edits: &mut Edits) {
    let mut corrections = Corrections {
        edits,
        last_written: HashMap::new(),
        not_numbers: HashSet::new(),
        parameters: Vec::new(),
        refusal: None,
    };
    corrections.visit_program(program);
    if let Some(refusal) = corrections.refusal {
        edits.insert(
            program.body[0].span().start,
            format!("$$refuse('{refusal}');"),
        );
    }
}

struct Corrections<'a, 'e> {
    edits: &'e mut Edits,
    /// Where each name was last assigned to, so far.
    last_written: HashMap<&'a str, u32>,
    /// The names that start out as a string, a boolean or `null`.
    not_numbers: HashSet<&'a str>,
    /// The parameters of the function that the walk is in, if any of them has a default.
    parameters: Vec<&'a str>,
    /// Something in the program that Boa would get wrong, and that we cannot put right.
    refusal: Option<&'static str>,
}

impl<'a> Corrections<'a, '_> {
    fn inside(&mut self, parameters: &FormalParameters<'a>, walk: impl FnOnce(&mut Self)) {
        let items = &parameters.items;
        let has_default = items
            .iter()
            .any(|parameter| parameter.initializer.is_some());
        let listed = items
            .iter()
            .filter(|_| has_default)
            .flat_map(|parameter| names(&parameter.pattern));
        let outer = std::mem::replace(&mut self.parameters, listed.collect());
        walk(self);
        self.parameters = outer;
    }

    /// Has Boa check that these variables are initialized whenever they are used.
    fn capture_declared(&mut self, statement: &Statement<'_>, always: bool) {
        let Statement::VariableDeclaration(declaration) = statement else {
            return;
        };
        let names = declaration
            .declarations
            .iter()
            .filter_map(|declarator| declarator.id.get_identifier_name());
        for name in names.filter(|_| declaration.kind.is_lexical()) {
            if always || self.last_written.contains_key(name.as_str()) {
                self.edits
                    .insert(declaration.span.end, format!(";()=>{name};"));
            }
        }
    }
}

impl<'a> Visit<'a> for Corrections<'a, '_> {
    fn visit_simple_assignment_target(&mut self, target: &SimpleAssignmentTarget<'a>) {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(name) = target {
            self.last_written
                .insert(name.name.as_str(), name.span.start);
        }
        walk::walk_simple_assignment_target(self, target);
    }

    fn visit_binary_expression(&mut self, binary: &BinaryExpression<'a>) {
        walk::walk_binary_expression(self, binary);
        if let Expression::Identifier(left) = binary.left.without_parentheses()
            && self
                .last_written
                .get(left.name.as_str())
                .is_some_and(|&at| at > left.span.start)
        {
            self.edits.wrap(left.span, "$$second(0,", ")");
        }
    }

    /// In a register, `text++` gives the old text, not the old number.
    fn visit_update_expression(&mut self, update: &UpdateExpression<'a>) {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(name) = &update.argument
            && self.not_numbers.contains(name.name.as_str())
        {
            self.edits
                .wrap(update.span, format!("$$second(()=>{},", name.name), ")");
        }
        walk::walk_update_expression(self, update);
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        if let (Some(name), Some(value)) = (declarator.id.get_identifier_name(), &declarator.init)
            && matches!(
                value,
                Expression::StringLiteral(_)
                    | Expression::BooleanLiteral(_)
                    | Expression::NullLiteral(_)
            )
        {
            self.not_numbers.insert(name.as_str());
        }
        walk::walk_variable_declarator(self, declarator);
    }

    fn visit_variable_declaration(&mut self, declaration: &VariableDeclaration<'a>) {
        let patterns = declaration
            .declarations
            .iter()
            .map(|declarator| &declarator.id);
        if declaration.kind.is_using() {
            // Boa accepts the syntax, and never disposes of anything.
            self.refusal = Some("a `using` declaration");
        } else if declaration.kind.is_var()
            && patterns
                .flat_map(names)
                .any(|name| self.parameters.contains(&name))
        {
            self.refusal =
                Some("a `var` named like a parameter, in a function with default values");
        }
        walk::walk_variable_declaration(self, declaration);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        self.inside(&function.params, |corrections| {
            walk::walk_function(corrections, function, flags)
        });
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        self.inside(&arrow.params, |corrections| {
            walk::walk_arrow_function_expression(corrections, arrow)
        });
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        self.capture_declared(statement, false);
        walk::walk_statement(self, statement);
    }

    fn visit_switch_case(&mut self, case: &SwitchCase<'a>) {
        for statement in &case.consequent {
            self.capture_declared(statement, true);
        }
        walk::walk_switch_case(self, case);
    }

    /// What is caught gets V8's words before the program sees it.
    fn visit_catch_clause(&mut self, clause: &CatchClause<'a>) {
        match clause.param.as_ref().map(|parameter| &parameter.pattern) {
            Some(BindingPattern::BindingIdentifier(name)) => {
                self.edits.insert(
                    clause.body.span.start + 1,
                    format!("$$caught({});", name.name),
                );
            }
            Some(pattern) => {
                let rest = Span::new(pattern.span().start, clause.span.end);
                self.edits.wrap(
                    rest,
                    "$$error){$$caught($$error);try{throw $$error}catch(",
                    "}",
                );
            }
            None => {}
        }
        walk::walk_catch_clause(self, clause);
    }
}

fn names<'a>(pattern: &BindingPattern<'a>) -> Vec<&'a str> {
    let bound = pattern.get_binding_identifiers();
    bound.iter().map(|name| name.name.as_str()).collect()
}
