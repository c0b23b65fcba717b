//! What real Node 24 and Chromium 156 have. `cargo xtask globals` writes the lists in this folder.

use event_loop::Host;

/// Each line is `Name <tags>: members`: the own properties of that prototype in Chromium,
/// and for `MessagePort` those of Node as well.
pub(super) const INTERFACES: &str = include_str!("browser-interfaces.txt");

/// Whether the real host has a global with this name.
pub(super) fn is_global(host: Host, name: &str) -> bool {
    let globals = match host {
        Host::Node => include_str!("node-globals.txt"),
        Host::Browser | Host::Whiteboard => include_str!("browser-globals.txt"),
    };
    globals.lines().any(|real| real == name)
}

/// A member of a real object.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub name: &'a str,
    pub is_method: bool,
}

/// The members in a list that white space separates, and in which `()` follows a method.
pub(super) fn members_in(list: &str) -> impl Iterator<Item = Member<'_>> {
    list.split_ascii_whitespace().map(|word| Member {
        name: word.strip_suffix("()").unwrap_or(word),
        is_method: word.ends_with("()"),
    })
}

/// The real members of the object that `objects.js` calls `label`, but for its symbols.
pub(super) fn members(host: Host, label: &str) -> impl Iterator<Item = Member<'static>> {
    let lists = match host {
        Host::Node => include_str!("node-members.txt"),
        Host::Browser | Host::Whiteboard => include_str!("browser-members.txt"),
    };
    let list = lists
        .split('\n')
        .find_map(|line| line.strip_prefix(label)?.strip_prefix(':'));
    members_in(list.unwrap_or_default()).filter(|member| !member.name.starts_with("@@"))
}
