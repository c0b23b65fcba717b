use super::*;
use predicates::str::contains;
use std::fs;

fn read(sandbox: &Sandbox, path: &str) -> String {
    fs::read_to_string(sandbox.0.path().join(path)).unwrap()
}

fn feedback_files(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.0.path().join("out/feedback")).unwrap();
    let mut names: Vec<_> = entries
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn names_and_answers_stay_text_everywhere() {
    let form =
        "Name,order\n=1+1,=2+2\n<b>x</b>,<script>\n../x,a b c\nCON,a c b\n\x1b[31m,\x1b[2J\n";
    let sandbox = course().with("form.csv", form);
    let mut command =
        sandbox.looplings(&["class", "form.csv", "--course", "course", "--out", "out"]);
    assert!(
        !command
            .assert()
            .success()
            .get_output()
            .stdout
            .contains(&0x1b)
    );
    let files = feedback_files(&sandbox);
    assert_eq!(
        files,
        [
            "1-1.txt",
            "31m.txt",
            "b-x-b.txt",
            "learner-con.txt",
            "x.txt"
        ]
    );
    let (gradebook, report) = (
        read(&sandbox, "out/gradebook.csv"),
        read(&sandbox, "out/report.html"),
    );
    assert!(gradebook.contains("\n'=1+1,,,0,1,0,"), "{gradebook}");
    assert!(
        report.contains("&lt;b&gt;x") && !report.contains("<b>x") && !report.contains("&lt;code")
    );
    assert!(!(gradebook + &report + &read(&sandbox, "out/feedback/31m.txt")).contains('\x1b'));
    let feedback = read(&sandbox, "out/feedback/learner-con.txt");
    assert!(
        feedback.contains("✗ 2  c") && feedback.contains("03-microtask-queue"),
        "{feedback}"
    );
}

#[test]
fn a_teachers_files_are_never_replaced_unasked() {
    let sandbox = course()
        .with("ada.yaml", sheet("Ada", "a b c"))
        .with("bo.yaml", sheet("Bo", "a b c"))
        .with("out/gradebook.csv", "mine")
        .with("out/feedback/ada.txt", "mine");
    let mut again = sandbox.looplings(&["class", "ada.yaml", "--course", "course", "--out", "out"]);
    again.assert().code(2).stderr(contains("--force"));
    let mut own = sandbox.looplings(&["class", "out/gradebook.csv", "--out", "out", "--force"]);
    own.assert().code(2).stderr(contains("would be replaced"));
    assert_eq!(read(&sandbox, "out/gradebook.csv"), "mine");

    class(&sandbox, &["bo.yaml", "--out", "out", "--force"], 0);
    class(&sandbox, &["ada.yaml", "--out", "out", "--force"], 0);
    assert_eq!(feedback_files(&sandbox), ["ada-2.txt", "ada.txt"]);
    assert_eq!(read(&sandbox, "out/feedback/ada.txt"), "mine");
}
