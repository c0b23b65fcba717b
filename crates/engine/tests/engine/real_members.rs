//! Our built-in objects have the members that the real ones have, if only to refuse them.

use crate::check;

const OBJECTS: &str = include_str!("../../src/api/real/objects.js");

/// Prints each member that we lack, and each that only we have.
const COMPARE: &str = r#"
  // Every real error has a `stack` of its own, and only a terminal has the stream's members.
  const excused = /^(Error.prototype stack|process.stdout .*)$/;
  const all = objects();
  for (const [head, ...real] of lists.trim().split("\n").map((line) => line.split(" "))) {
    const label = head.slice(0, -1);
    const keyOf = (name) => (name.startsWith("@@") ? Symbol[name.slice(2)] : name);
    for (const name of real) {
      const isStreamSymbol = label === "process.stdout" && name.startsWith("@@");
      if (!(keyOf(name) in all[label]) && !isStreamSymbol) console.log("lacks", label, name);
    }
    for (const name of membersOf(all[label], Object.values(all))) {
      const isInherited = keyOf(name) in (parent(all[label]) ?? {});
      if (!real.includes(name) && !isInherited && !excused.test(`${label} ${name}`)) {
        console.log("invents", label, name);
      }
    }
  }
"#;

#[track_caller]
fn check_members(host: &str, lists: &str) {
    let lists = serde_json::Value::from(lists.replace("()", ""));
    let front = format!("/*---\nhost: {host}\n---*/");
    check(
        &format!("{front}\n{OBJECTS}const lists = {lists};{COMPARE}"),
        &[],
    );
}

#[test]
fn in_node() {
    check_members("node", include_str!("../../src/api/real/node-members.txt"));
}

#[test]
fn in_a_browser() {
    let lists = include_str!("../../src/api/real/browser-members.txt");
    check_members("browser", lists);
}
